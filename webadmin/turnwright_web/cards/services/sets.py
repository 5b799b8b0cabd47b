"""Finding, drafting, editing and publishing card sets. Every stored set is one that its game accepts."""

import json

from django.db import IntegrityError, models
from django.utils import timezone

from turnwright.host import Json, NotFound, Refusal, cardfiles, content_data, digest, plugins, read_content
from turnwright_web.common import log, names
from turnwright_web.common.forms import EditConflict
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.common.permissions import Actor, require

from .. import differences
from ..models import CardSet


class InvalidContent(Refusal):
    """The game doesn't accept a set. Each line is `SOURCE: PLACE: REASON`, or lacks the place."""


def get(game: str, name: str) -> CardSet:
    """A draft or a published set of this game, by its name in any case."""
    card_set = CardSet.objects.filter(key=names.key_of(name)).first()
    if card_set is None:
        known = CardSet.objects.filter(game=game).values_list("name", flat=True)
        raise NotFound(plugins.no_such(f"{game} card set or file", name, known))
    if card_set.game != game:
        raise Refusal(f"{card_set} is a card set for {card_set.game}, not for {game}.")
    return card_set


def published(game: str, name: str) -> CardSet:
    card_set = get(game, name)
    if not card_set.is_published:
        raise Refusal(f"{card_set} is still a draft. Publish it in the admin, under Card sets, to play with it.")
    return card_set


def baseline(card_set: CardSet) -> tuple[str, Json]:
    """The name and content of what a set is compared with: the published set that it came from, or the stock cards."""
    if card_set.based_on:
        return card_set.based_on.name, card_set.based_on.data
    return "the stock cards", cardfiles.stock_data(plugins.find_game(card_set.game))


def checked(game: str, data: Json, source: str) -> Json:
    for section, entries in data.items():
        if len(entries) > cardfiles.MAX_ENTRIES_IN_A_SECTION:
            raise Refusal(f"{source}: {section}: a section holds at most {cardfiles.MAX_ENTRIES_IN_A_SECTION} entries.")
    found = plugins.find_game(game)
    try:
        return content_data(read_content(found, data, source)) or {}
    except Refusal as refusal:
        raise InvalidContent(str(refusal)) from None


def draft(game: str, name: str, *, by: Actor, copy_of: CardSet | None = None) -> CardSet:
    """A copy of another set, or of the stock cards."""
    if copy_of is None:
        found = plugins.find_game(game)
        return _create(found.id, name, cardfiles.stock_data(found), None, by)
    origin = copy_of if copy_of.is_published else copy_of.based_on
    return _create(copy_of.game, name, checked(copy_of.game, copy_of.data, copy_of.name), origin, by)


def import_file(game: str, name: str, text: str, source: str, *, by: Actor) -> CardSet:
    """A draft from the text of a card file."""
    found = plugins.find_game(game)
    return _create(found.id, name, cardfiles.parse_card_file(found, text, source), None, by)


def file_text(card_set: CardSet) -> str:
    game = plugins.find_game(card_set.game)
    known = cardfiles.stock_data(game)  # An upgrade of the game may have dropped a section.
    return cardfiles.card_file_text(game, {name: part for name, part in card_set.data.items() if name in known})


def _checked_name(name: str) -> str:
    name = names.checked(name, "card set")
    if name.lower().endswith(".toml"):
        raise Refusal("A card set's name can't end in .toml, because it would be taken for a file.")
    return name


@atomic_change()
def _create(game: str, name: str, data: Json, based_on: CardSet | None, by: Actor) -> CardSet:
    require(by, "cards.add_cardset", "add a card set")
    card_set = CardSet(game=game, name=_checked_name(name), based_on=based_on)
    _store(card_set, data)
    log.write(by, "draft-cards", f"Drafted the card set {card_set}")
    return card_set


def _store(card_set: CardSet, data: Json) -> None:
    card_set.content, card_set.digest = json.dumps(data), digest(data)
    try:
        card_set.save()
    except IntegrityError:
        raise Refusal(f"There is already a card set called {card_set}. Choose another name.") from None


def _reload_draft(card_set: CardSet, by: Actor) -> None:
    require(by, "cards.change_cardset", "change a card set")
    reload(card_set, f"{card_set} has been deleted.")
    if card_set.is_published:
        raise Refusal(f"{card_set} is published, so it can't change. Copy it to a new draft.")


@atomic_change()
def rename(card_set: CardSet, name: str, *, by: Actor) -> CardSet:
    _reload_draft(card_set, by)
    old, card_set.name = card_set.name, _checked_name(name)
    if card_set.name != old:
        _store(card_set, card_set.data)
        log.write(by, "change-cards", f"Renamed the card set {old} to {card_set}")
    return card_set


@atomic_change()
def put_entry(card_set: CardSet, section: str, name: str, entry: Json | None, *, by: Actor, was: str) -> CardSet:
    """Adds or changes an entry, or with None removes it. `was` is the digest of the entry as the editor saw it."""
    _reload_draft(card_set, by)
    before, data = card_set.data, card_set.data
    if section not in data:
        raise NotFound(plugins.no_such("section", section, data))
    old = data[section].get(name)
    if digest(old) != was:
        if was == digest(None):
            raise Refusal(f"There is already an entry called {name} in {section}. Choose another id.")
        raise EditConflict(f"Someone else changed {name} while you had it open.", digest(old))
    if entry is None:
        data[section].pop(name, None)
    elif cardfiles.ENTRY_ID.fullmatch(name) or old is not None:
        data[section][name] = entry
    else:
        raise Refusal("An id is up to 40 lower-case letters, digits and hyphens, such as iron-gate.")
    data = checked(card_set.game, data, card_set.name)
    if entry is not None:
        _credit(card_set.game, section, name, data[section][name])
    _store(card_set, data)
    if changes := differences.between(before, data):
        fields = changes[0].fields
        old_values, new_values = {f.label: f.before for f in fields}, {f.label: f.after for f in fields}
        text = f"{changes[0].kind.capitalize()} {section}.{name} in the card set {card_set}"
        log.write(by, "change-cards", text, before=old_values, after=new_values)
    return card_set


def _credit(game: str, section: str, name: str, entry: Json) -> None:
    """An entry is the designer's only while it is exactly as the plugin ships it."""
    stock = cardfiles.stock_data(plugins.find_game(game))[section].get(name)
    same = stock is not None and {**entry, "origin": stock["origin"]} == stock
    entry["origin"] = stock["origin"] if same else "house"


@atomic_change()
def publish(card_set: CardSet, *, by: Actor, seen: str | None = None) -> CardSet:
    """`seen` is the set's digest when its differences were read."""
    _reload_draft(card_set, by)
    if seen is not None and seen != card_set.digest:
        raise Refusal(f"{card_set} was changed while you had it open. Read its differences, then publish again.")
    card_set.published_at = timezone.now()
    _store(card_set, checked(card_set.game, card_set.data, card_set.name))
    log.write(by, "publish-cards", f"Published the card set {card_set}")
    return card_set


@atomic_change()
def delete(card_set: CardSet, *, by: Actor) -> None:
    require(by, "cards.delete_cardset", "delete a card set")
    try:
        CardSet.objects.filter(pk=card_set.pk).delete()
    except models.ProtectedError:
        raise Refusal(f"{card_set} is used by a season, a match, a result or another set, so it must stay.") from None
    log.write(by, "delete-cards", f"Deleted the card set {card_set}")
