"""Finding, creating, renaming and removing players."""

import re
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, models, transaction

from turnwright.core.errors import NotFound, Refusal

from .. import names
from ..models import Action, Adjustment, Alias, Enrolment, Player, Playoff, Result, Season
from ..roles import By, Role, require
from . import accounts, log


def find(name: str) -> Player | None:
    """The player with this name or alias, in any case."""
    player = _holder(names.key_of(name))
    return None if player is None or (player.batch and not player.batch.shown) else player


def get(name: str, way_out: str = "") -> Player:
    if player := find(name):
        return player
    known = Player.objects.values_list("name", flat=True)
    near = names.suggestion(name, known)
    raise NotFound(f"There is no player called {names.tidy(name)[:100]!r}.{near} {way_out}".strip())


def enrolled(name: str, season: Season, way_out: str = "Enrol them first.") -> Player:
    """The season's player with this name or alias. Anyone else is refused with the nearest names."""
    player = find(name)
    entries = Enrolment.objects.filter(season=season)
    if player and entries.filter(player=player).exists():
        return player
    near = names.suggestion(name, entries.values_list("player__name", flat=True))
    raise NotFound(f"{names.tidy(name)[:100]!r} isn't enrolled in {season}.{near} {way_out}")


def directory() -> dict[str, Player]:
    """Every player, under the key of each of their names."""
    everyone = Player.everything.select_related("batch").in_bulk()

    def surviving(player: Player) -> Player:
        return surviving(everyone[player.merged_into_id]) if player.merged_into_id else player

    keys = [*((player.key, pk) for pk, player in everyone.items()), *Alias.objects.values_list("key", "player")]
    found = {key: surviving(everyone[pk]) for key, pk in keys if pk in everyone}
    return {key: player for key, player in found.items() if not player.batch or player.batch.shown}


def checked_name(name: str) -> str:
    name = names.checked(name, "player")
    if name.casefold().startswith("bot:"):
        raise Refusal(f"A player can't be called {name!r}: names that begin with 'bot:' are for bots.")
    return name


@transaction.atomic
def create(name: str, *, by: By, email: str = "", demo: bool = False) -> Player:
    require(by, Role.SCOREKEEPER, "add a player")
    name = checked_name(name)
    _refuse_taken(name)
    # An unfinished import may hold this name already. The player is then the league's, whatever becomes of the import.
    player = Player.everything.filter(key=names.key_of(name)).first() or Player(name=name, demo=demo)
    player.batch, player.email = None, checked_email(email) or player.email
    try:
        player.save()
    except IntegrityError:
        raise Refusal(f"There is already a player called {name}.") from None
    log.write(by, "add-player", f"Added {log.mention(player)}", player=player)
    return player


def get_or_create(name: str, *, by: By) -> tuple[Player, bool]:
    """The player, and whether they are new."""
    if player := find(name):
        return player, False
    try:
        return create(name, by=by), True
    except Refusal:
        # Someone else may have added the same name just now.
        if player := find(name):
            return player, False
        raise


@transaction.atomic
def update(
    player: Player, *, by: By, name: str | None = None, email: str | None = None, aliases: Iterable[str] | None = None
) -> Player:
    """Changes what is given. A renamed player keeps the old name as an alias."""
    require(by, Role.ORGANISER, "change a player")
    player.refresh_from_db()
    before = _details(player)
    wanted = [alias.name for alias in player.aliases.all()] if aliases is None else list(map(checked_name, aliases))
    if name is not None and (name := checked_name(name)) != player.name:
        _refuse_taken(name, player)
        if Player.everything.filter(key=names.key_of(name)).exclude(pk=player.pk).exists():
            raise Refusal(f"{name} is the name of a merged duplicate. Undo that merge, and merge the other way round.")
        if not player.name_removed:
            wanted.append(player.name)
        player.name, player.name_removed = name, False
    if email is not None:
        player.email = checked_email(email)
    player.save()
    player.aliases.all().delete()
    for key, alias in {names.key_of(alias): alias for alias in wanted}.items():
        if key != player.key:
            _refuse_taken(alias, player)
            Alias.objects.create(player=player, name=alias)
    if (after := _details(player)) != before:
        log.write(by, "change-player", f"Changed {log.mention(player)}", before=before, after=after, player=player)
    return player


@transaction.atomic
def delete(player: Player, *, by: By) -> None:
    require(by, Role.ORGANISER, "delete a player")
    if count := player.participations.count():
        raise Refusal(
            f"{player} has {count} result{'s' * (count > 1)}, so can't be deleted. "
            "Remove their name instead, or merge them into another player."
        )
    if closed := Season.objects.filter(enrolments__player=player).exclude(closed_at=None).first():
        raise Refusal(f"{player} is in the table of {closed}, which is closed. Remove their name instead.")
    _forget(player, "a deleted player", by)
    try:
        player.delete()
    except models.ProtectedError:
        raise Refusal(
            f"{player} has a seat, a bye or an adjustment, so can't be deleted. Withdraw them or remove their name."
        ) from None
    log.write(by, "delete-player", "Deleted a player who had no results")


@transaction.atomic
def remove_name(player: Player, *, by: By) -> Player:
    """Forgets who this was, for good. Their results stay, under a placeholder."""
    require(by, Role.ORGANISER, "remove a name")
    _forget(player, f"Former player {player.pk}", by)
    player.refresh_from_db()
    log.write(by, "remove-name", f"Removed the name of {log.mention(player)}", player=player)
    return player


def checked_email(email: str) -> str:
    if email := email.strip():
        try:
            validate_email(email)
        except ValidationError:
            raise Refusal(f"{email[:100]!r} isn't an e-mail address.") from None
    return email


def references() -> list["models.ForeignKey[Any, Any]"]:
    """Every foreign key to a player, in any app."""
    fields = Player._meta.get_fields(include_hidden=True)
    return [field.field for field in fields if isinstance(field, models.ManyToOneRel)]


def _holder(key: str) -> Player | None:
    alias = Alias.objects.select_related("player").filter(key=key)
    player = Player.everything.filter(key=key).first() or next((found.player for found in alias), None)
    while player and player.merged_into:
        player = player.merged_into
    return player


def _refuse_taken(name: str, owner: Player | None = None) -> None:
    holder = find(name)
    if holder and holder != owner:
        same = holder.key == names.key_of(name)
        raise Refusal(f"There is already a player called {holder}." if same else f"{name} is another name of {holder}.")


def _details(player: Player) -> dict[str, str]:
    return {"name": player.name, "e-mail": player.email, "aliases": ", ".join(map(str, player.aliases.all()))}


def _forget(player: Player, stand_in: str, by: By) -> None:
    """Wipes the person's names, address and ways of signing in, also from what others wrote about them."""
    for duplicate in player.duplicates.all():
        _forget(duplicate, stand_in, by)
    spellings = [player.name, player.email, *player.aliases.values_list("name", flat=True)]
    if player.user:
        spellings.append(player.user.username)
        accounts.remove_login(player.user, by=by)
    Action.objects.filter(player=player, verb="change-player").update(before=None, after=None)
    for spelling in sorted(filter(None, set(spellings)), key=len, reverse=True):
        _replace_in_texts(spelling, stand_in)
    player.aliases.all().delete()
    for field in references():
        if field.model._meta.app_label != "league" and field.remote_field.on_delete is models.CASCADE:
            field.model._base_manager.filter(**{field.name: player}).delete()
    player.name, player.email, player.user, player.name_removed = f"Former player {player.pk}", "", None, True
    while (holder := _holder(names.key_of(player.name))) and names.key_of(player.name) != player.key:
        player.name = f"{player.name}.{holder.pk}"
    player.save()


def _replace_in_texts(spelling: str, stand_in: str) -> None:
    # A short name in another case is likely to be an ordinary word.
    word = re.compile(rf"(?<![\w{{]){re.escape(spelling)}(?!\w)", re.IGNORECASE if len(spelling) > 3 else 0)
    texts: list[tuple[type[models.Model], str]] = [
        (Action, "reason"),
        (Result, "note"),
        (Result, "dispute"),
        (Adjustment, "reason"),
        (Playoff, "cut_decision"),
    ]
    for model, field in texts:
        for pk, text in model._base_manager.exclude(**{field: ""}).values_list("pk", field):
            if word.search(text):
                model._base_manager.filter(pk=pk).update(**{field: word.sub(stand_in, text)})
    for pk, text in Action.objects.filter(verb="login").values_list("pk", "text"):
        if word.search(text):
            Action.objects.filter(pk=pk).update(text=word.sub(stand_in, text))
