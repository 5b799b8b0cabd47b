"""Finding, creating and renaming players."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import models

from turnwright.host import NotFound, Refusal
from turnwright_web.common import log, names
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.lookalikes import lookalikes
from turnwright_web.common.permissions import can, require

from ..actors import By, require_self_or
from ..models import Alias, Enrolment, Player, Season


def find(name: str) -> Player | None:
    """The player with this name or alias, in any case."""
    player = holder_of(names.key_of(name))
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


def current(player: Player) -> Player:
    """Who this is now: since the row was read, they may have been merged into someone else, or deleted."""
    return current_all([player])[0]


def current_all(players: Iterable[Player]) -> list[Player]:
    """As `current`, for many at once."""
    players = list(players)
    fresh = Player.everything.in_bulk([player.pk for player in players])
    if deleted := [player for player in players if player.pk not in fresh]:
        raise NotFound(f"{deleted[0]} has been deleted.")
    return [fresh[player.pk].survivor for player in players]


def refresh_unmerged(player: Player) -> None:
    """Reloads the player, for a change that would harm whoever they have been merged into meanwhile."""
    if (now := current(player)) != player:
        raise Refusal(f"{player} has already been merged into {now}.")
    player.refresh_from_db()


def repeats(named: Iterable[Player]) -> list[str]:
    """A warning for each player whom a list of names has more than once."""
    return [
        f"{player} is in the list {'twice' if times == 2 else f'{times} times'}, and was taken as one player. "
        "If they are different people, add an initial."
        for player, times in Counter(named).items()
        if times > 1
    ]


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


@atomic_change()
def create(name: str, *, by: By, email: str = "", demo: bool = False) -> Player:
    if not can(by, "league.add_result"):  # Whoever records a result can add a newcomer who played in it.
        require(by, "league.add_player", "add a player")
    name = checked_name(name)
    _refuse_taken(name)
    # An unfinished import may hold this name already. The player is then the league's, whatever becomes of the import.
    player = Player.everything.filter(key=names.key_of(name)).first() or Player(name=name, demo=demo)
    player.batch, player.email = None, checked_email(email) or player.email
    player.save()
    adopt_logins([player])
    log.write(by, "add-player", f"Added {log.mention(player)}", player=player)
    return player


def adopt_logins(players: Iterable[Player]) -> None:
    """Gives each player the login of their name, if it belongs to nobody: they are one person."""
    free = {names.key_of(user.username): user for user in User.objects.filter(is_active=True, player=None)}
    for player in players:
        # A device would gain the login's roles, and nobody has checked that it is the same person's.
        if player.key in free and not player.user_id and not player.tokens.exists():
            player.user = free[player.key]
            player.save(update_fields=["user"])


def similar(typed: Sequence[str]) -> dict[str, list[Player]]:
    """For those of these new names that resemble a player's, the players."""
    known = {player.name: player for player in Player.objects.filter(name_removed=False)}
    found = {name: [known[one] for one in others if one in known] for name, others in lookalikes(typed, known).items()}
    return {name: others for name, others in found.items() if others}


@atomic_change()
def get_or_create(name: str, *, by: By) -> tuple[Player, bool]:
    """The player, and whether they are new."""
    player = find(name)
    return (player, False) if player else (create(name, by=by), True)


@atomic_change()
def update(player: Player, *, by: By, aliases: Iterable[str] | None = None, **changes: Any) -> Player:
    """Changes what is given of the aliases and `Player.PERSONAL_FIELDS`. An old name is kept as an alias."""
    require(by, "league.change_player", "change a player")
    refresh_unmerged(player)
    before = details(player)
    wanted = [alias.name for alias in player.aliases.all()] if aliases is None else list(map(checked_name, aliases))
    if (name := checked_name(changes.pop("name", player.name))) != player.name:
        _refuse_taken(name, player)
        if Player.everything.filter(key=names.key_of(name)).exclude(pk=player.pk).exists():
            raise Refusal(f"{name} is the name of a merged duplicate. Undo that merge, and merge the other way round.")
        if not player.name_removed:
            wanted.append(player.name)
        player.name, player.name_removed = name, False
    for field, value in changes.items():
        setattr(player, field, value)
    player.email = checked_email(player.email)
    player.save()
    player.aliases.all().delete()
    for key, alias in {names.key_of(alias): alias for alias in wanted}.items():
        if key != player.key:
            _refuse_taken(alias, player)
            Alias.objects.create(player=player, name=alias)
    if (after := details(player)) != before:
        log.write(by, "change-player", f"Changed {log.mention(player)}", before=before, after=after, player=player)
    return player


@atomic_change()
def set_mail(player: Player, email: str, *, wants_mail: bool, by: By) -> None:
    """Players give their own address."""
    refresh_unmerged(player)
    require_self_or(by, player, "league.change_player", "change another player's e-mail address")
    before, player.email = details(player), checked_email(email)
    if wants_mail and not player.email:
        raise Refusal("Give an address for the mail to go to.")
    player.wants_mail = wants_mail
    player.save(update_fields=["email", "wants_mail"])
    if (after := details(player)) != before:
        log.write(by, "change-player", f"Changed {log.mention(player)}", before=before, after=after, player=player)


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


def holder_of(key: str) -> Player | None:
    """Whoever has a name or an alias with this key, even in an import that isn't finished."""
    alias = Alias.objects.select_related("player").filter(key=key)
    player = Player.everything.filter(key=key).first() or next((found.player for found in alias), None)
    return player.survivor if player else None


def _refuse_taken(name: str, owner: Player | None = None) -> None:
    holder = find(name)
    if holder and holder != owner:
        same = holder.key == names.key_of(name)
        raise Refusal(f"There is already a player called {holder}." if same else f"{name} is another name of {holder}.")


def details(player: Player) -> dict[str, str]:
    """The personal fields and the aliases as text, by their labels."""
    fields = (field for field in Player._meta.fields if field.name in Player.PERSONAL_FIELDS)
    shown = {str(field.verbose_name): str(field.value_from_object(player) or "") for field in fields}
    return {**shown, "aliases": ", ".join(map(str, player.aliases.all()))}
