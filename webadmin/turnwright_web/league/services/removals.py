"""Removing a player's name, or the whole player. What others typed changes only as the organiser edits it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db import models

from turnwright.host import Refusal, plural
from turnwright_web.common import log, names
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.models import Action
from turnwright_web.common.parsing import checked_text
from turnwright_web.common.permissions import require

from .. import hooks
from ..actors import By
from ..models import Alias, Invitation, Participant, Player, Result, Season, SignUp, Token
from . import accounts, enrolments, groups, players, traces


@dataclass(frozen=True)
class Edits:
    """What the organiser chose to do about the name's traces."""

    notes: Mapping[str, str] = field(default_factory=dict)
    """The new text for each old one."""
    guests: Collection[traces.GuestSeat] = ()
    logins: Collection[User] = ()


@atomic_change()
def remove_name(player: Player, *, by: By, edits: Edits | None = None) -> list[str]:
    """Forgets who this was, for good. Their results stay, under a placeholder. Returns where the name may remain."""
    require(by, "league.change_player", "remove a name")
    players.refresh_unmerged(player)
    found = _forget(player, edits or Edits(), by)
    for season in Season.objects.filter(closed_at=None, enrolments__player=player):
        enrolments.withdraw_former_players(season, by=by)
    log.write(by, "remove-name", f"Removed the name of {log.mention(player)}", player=player)
    return found.remaining()


@atomic_change()
def delete(player: Player, *, by: By, edits: Edits | None = None) -> None:
    """Deletes a player who has taken part in nothing."""
    require(by, "league.delete_player", "delete a player")
    players.refresh_unmerged(player)
    if count := player.participations.count():
        raise Refusal(
            f"{player} has {plural(count, 'result')}, so can't be deleted. "
            "Remove their name instead, or merge them into another player."
        )
    if closed := Season.objects.filter(enrolments__player=player).exclude(closed_at=None).first():
        raise Refusal(f"{player} is in the table of {closed}, which is closed. Remove their name instead.")
    if seeded := player.enrolments.exclude(playoff_seed=None).first():
        raise Refusal(
            f"{player} is a seed in {seeded.season}. Reseed its play-off first, or remove their name instead."
        )
    if teamed := player.enrolments.exclude(team=None).first():
        raise Refusal(f"{player} is in a team of {teamed.season}. Remove its entry first, or their name instead.")
    entered = list(Season.objects.filter(enrolments__player=player))
    doomed = Player.everything.get(pk=player.pk)
    _forget(doomed, edits or Edits(), by)
    try:
        doomed.delete()
    except models.ProtectedError:
        raise Refusal(
            f"{player} has a seat, a bye or an adjustment, so can't be deleted. Withdraw them or remove their name."
        ) from None
    for season in entered:
        groups.drop_empty(season)
    log.write(by, "delete-player", "Deleted a player who had no results")


def _forget(player: Player, edits: Edits, by: By) -> traces.Traces:
    found = traces.Traces(player)
    _edit_notes(found, edits.notes)
    for guest in edits.guests:
        _make_anonymous(guest)
    for user in edits.logins:
        if user.is_active:
            accounts.remove_login(user, by=by)
        accounts.remove_login_name(user)
    hooks.removing_player.send(Player, player=player)
    for one in traces.selves(player):
        _wipe(one, by)
    return found


def _edit_notes(found: traces.Traces, new_texts: Mapping[str, str]) -> None:
    for note in found.notes() if new_texts else ():
        if (text := new_texts.get(note.text, note.text)) == note.text:
            continue
        for column, pk in note.rows:
            text = checked_text(text, "note")
            if (longest := getattr(column.model._meta.get_field(column.field), "max_length", None)) and text[longest:]:
                raise Refusal(f"{text[:40]!r} is too long for {note.places[0]}: {longest} characters at most.")
            # So that a form which is open on the old note can't put it back.
            version = {"version": models.F("version") + 1} if column.model is Result else {}
            column.model._base_manager.filter(pk=pk).update(**{column.field: text}, **version)


def _make_anonymous(guest: traces.GuestSeat) -> None:
    if Participant.objects.filter(result=guest.result, player=None, bot=False, label=guest.name).update(label=""):
        Result.everything.filter(pk=guest.result or 0).update(version=models.F("version") + 1)
    for action in Action.objects.filter(result=guest.result).exclude(after=None):
        for facts in filter(None, (action.before, action.after)):
            if "places" in facts:
                facts["places"] = traces.without_guest(facts["places"], guest.name)
                action.save(update_fields=["before", "after"])


def _wipe(player: Player, by: By) -> None:
    """The person's names, address and ways of signing in."""
    if player.user:
        accounts.remove_login(player.user, by=by)
    player.actions.filter(verb="change-player").update(before=None, after=None)
    for own in (Alias, Token, Invitation, SignUp):
        own.objects.filter(player=player).delete()
    for link in players.references():
        if link.model._meta.app_label != "league" and link.remote_field.on_delete is models.CASCADE:
            link.model._base_manager.filter(**{link.name: player}).delete()
    name = f"{traces.FORMER_PLAYER} {player.pk}"
    while names.key_of(name) != player.key and (holder := players.holder_of(names.key_of(name))):
        name = f"{name}.{holder.pk}"
    for personal in Player.PERSONAL_FIELDS:
        setattr(player, personal, getattr(Player(), personal))
    player.name, player.user, player.name_removed, player.wants_mail = name, None, True, False
    player.save()
