"""Corrects and moves results that are already here, as an import was told to, and takes that back."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db.models import F

from turnwright_web.league.actors import By
from turnwright_web.league.entries import Bot, Guest, ResultInput, SideInput
from turnwright_web.league.models import Participant, Player, Result, Season
from turnwright_web.league.services import ratings, results, seasons

_CHUNK = 900


def correct(pk: int, entry: ResultInput, *, by: By) -> dict[str, Any]:
    """Returns what `restore` needs, which names nobody."""
    result = results.get(pk)
    old = results.as_entry(result)
    before = {
        "result": pk,
        "fingerprint": result.fingerprint,
        "game": result.game,
        "played": result.played_at.isoformat(),
        "lowest_wins": result.lowest_wins,
        "sides": [
            [list(map(_reference, side.members)), side.place, side.score, side.faction, side.forfeit, side.resigned]
            for side in result.sides
        ],
    }
    new = replace(old, sides=entry.sides, game=entry.game, played=entry.played or old.played)
    new = replace(new, lowest_wins=entry.lowest_wins)
    corrected = results.correct(result, new, by=by, reason="It changed in an imported file")
    Result.objects.filter(pk=pk).update(fingerprint=entry.fingerprint)
    return before | {"version": corrected.version}


def _reference(member: Participant) -> int | str:
    return member.player_id or ("bot" if member.bot else "guest")


def restore(before: dict[str, Any], *, by: By) -> None:
    """A result that has been changed again since stays as it is."""
    result = Result.objects.filter(pk=before["result"], version=before["version"]).first()
    ids = {one for members, *_ in before["sides"] for one in members if isinstance(one, int)}
    people = {player.pk: player.survivor for player in Player.everything.filter(pk__in=ids)}
    if result is None or len(set(people.values())) < len(ids):
        return
    members: dict[Any, Any] = {**people, "guest": Guest(), "bot": Bot("Bot")}
    old = replace(
        results.as_entry(result),
        sides=[SideInput([members[one] for one in side], *facts) for side, *facts in before["sides"]],
        game=before["game"],
        played=datetime.fromisoformat(before["played"]),
        lowest_wins=before["lowest_wins"],
    )
    results.correct(result, old, by=by, reason="The import that changed it was undone")
    Result.objects.filter(pk=result.pk).update(fingerprint=before["fingerprint"])


def move(pks: list[int], source: Season | None, target: Season | None) -> None:
    """Between a season and none. Results that are elsewhere by now, or that settle a table, stay."""
    for season in filter(None, (source, target) if pks else ()):
        seasons.lock(season)
    for start in range(0, len(pks), _CHUNK):
        chunk = Result.objects.filter(pk__in=pks[start : start + _CHUNK], season=source, table=None)
        ratings.outdate_results(chunk)
        chunk.update(season=target, version=F("version") + 1)
