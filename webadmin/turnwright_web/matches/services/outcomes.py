"""How a finished match becomes a result of the league, and what has become of that result since."""

import re
from collections.abc import Iterable

from django.db import transaction

from turnwright.host import Json, Refusal
from turnwright_web.common import log
from turnwright_web.league import entries
from turnwright_web.league.models import Player, Result
from turnwright_web.league.services import results, score_order

from ..models import Match, Seat

ADJUDICATED = "adjudicated"


def settle(match: Match) -> None:
    """Records the result or notes why it can't, so that the league's refusal never takes back the last move."""
    try:
        record(match)
    except Refusal as refusal:
        match.no_result_reason = without_names(str(refusal), match)
        match.save(update_fields=["no_result_reason"])
        text = f"Match {match.pk} finished without a result. {match.no_result_reason}"
        log.write(None, "no-result", text, season=match.season)


@transaction.atomic
def record(match: Match) -> None:
    """Writes a finished match's result into the league."""
    match.seating = list(match.seats.select_related("player"))  # Players may have been merged meanwhile.
    sides = _sides(match)
    if len(sides) < 2:
        raise Refusal("Everyone was on one side, so there is nothing to rank.")
    if not any(side.place == 1 for side in sides) and not all(side.forfeit for side in sides):
        raise Refusal("Everyone lost, so there is nothing to rank.")
    entry = entries.ResultInput(
        sides,
        game=match.game,
        played=match.finished_at,
        season=match.season,
        table=match.table,
        lowest_wins=score_order.is_fixed_lowest(match.game, match.season) or score_order.is_declared_lowest(match.game),
        online=True,
        card_set=match.card_set,
    )
    match.result, match.no_result_reason = results.record(entry, by=None), ""
    match.save(update_fields=["result", "no_result_reason"])


def without_names(message: str, match: Match) -> str:
    """A refusal as it can be stored: with the players by id, so that their names can change or go."""
    mentions = {player.name: log.mention(player) for player in match.players}
    pattern = "|".join(map(re.escape, sorted(mentions, key=len, reverse=True))) or "(?!)"
    return re.sub(rf"(?<!\w)({pattern})(?!\w)", lambda name: mentions[name[0]], message)


def result_note(match: Match) -> str:
    """A note if the league lacks, has voided or has corrected a finished match's result."""
    if match.status != Match.Status.FINISHED:
        return ""
    if match.no_result_reason:
        return f"The league has no result of this match. {log.with_names(match.no_result_reason)}"
    if match.result is None:
        return "The league has no result of this match."
    if match.result.status == Result.Status.VOID:
        return "Its result has been voided, so it counts for nothing."
    if _finish(results.sides_of(match.result)) != _finish(entries.ranked(_sides(match), lowest_wins=False)):
        return f"Its result has been corrected to: {match.result.summary}."
    return ""


def _finish(sides: Iterable[entries.SideInput]) -> list[str]:
    """Who finished where with what score, in a form that can be compared."""
    return sorted(
        repr((side.place, None if side.forfeit else side.score, sorted(map(_identity, side.members)))) for side in sides
    )


def _identity(member: entries.Member) -> str:
    return f"player {member.pk}" if isinstance(member, Player) else member.name


def _sides(match: Match) -> list[entries.SideInput]:
    outcome = match.outcome
    assert outcome is not None
    by_side: dict[int, list[Seat]] = {}
    for seat in match.seating:
        by_side.setdefault(outcome["seats"][seat.number]["side"], []).append(seat)
    return [_side(seats, outcome) for seats in by_side.values()]


def _side(seats: list[Seat], outcome: Json) -> entries.SideInput:
    facts = [outcome["seats"][seat.number] for seat in seats]
    # A game without points gives every seat 0, which in a table of results would read as a tie.
    has_scores = any(fact["score"] for fact in outcome["seats"])
    scores = [fact["score"] for fact in facts if has_scores and fact["score"] is not None]
    # An organiser's places stand as they were given.
    ways_out = set() if outcome["reason"] == ADJUDICATED else {seat.left for seat in seats}
    forfeit = ways_out == {Seat.Left.FORFEITED}
    return entries.SideInput(
        [seat.player or entries.Bot(seat.bot) for seat in seats],
        place=facts[0]["rank"],
        # Some games give each team-mate the team's score, and others each their own.
        score=sum(scores) / len(scores) if scores else None,
        faction=" / ".join(dict.fromkeys(fact["role"] for fact in facts if fact["role"]))[:100],
        forfeit=forfeit,
        resigned=not forfeit and bool(ways_out) and ways_out <= {Seat.Left.RESIGNED, Seat.Left.FORFEITED},
    )
