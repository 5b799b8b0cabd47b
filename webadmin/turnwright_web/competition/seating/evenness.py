"""Say how a schedule falls short of even."""

from collections.abc import Sequence
from itertools import combinations

from turnwright.league import Draft, PairingRequest, Round
from turnwright_web.competition.seating.drafts import players_at
from turnwright_web.competition.seating.history import History, Tally, kept_apart
from turnwright_web.competition.seating.pairing import in_draw_order

_MOST_CYCLES = 2


def unevenness(request: PairingRequest, drafts: Sequence[Draft]) -> list[str]:
    """Sentences on the season as it will stand after `drafts`, or none if it is as even as arithmetic allows."""
    history, apart = History(request.rounds, request.results), request.apart
    for number, draft in enumerate(drafts, len(request.rounds) + 1):
        history.add(Round(number, draft.tables, draft.byes))
    tables = [table for draft in drafts for table in draft.tables]
    if not tables:
        return []
    players = in_draw_order(request)
    notes = []
    together = sum(kept_apart(apart, *pair) for table in tables for pair in combinations(players_at(table), 2))
    if together:
        notes.append(f"Two players who are meant to be kept apart share a table {_times(together)}.")

    # A round robin means its repeats. Heats, which fill the planned rounds and keep nobody waiting, don't.
    fills_the_plan = request.planned_rounds == len(request.rounds) + len(drafts)
    are_heats = fills_the_plan and request.games_each is None and not any(draft.waiting for draft in drafts)
    for tally, verb in (history.partnered, "are partners"), (history.opposed, "meet as opponents"):
        fewest, most = _range_of_meetings(request, players, tally)
        if most - fewest > 1 or (most > fewest > 0 and are_heats):
            notes.append(f"Any two players {verb} between {fewest} and {most} times.")
        elif most > _MOST_CYCLES and are_heats:
            notes.append(f"Any two players {verb} {most} times.")
    games = [history.games(player) + history.byes[player] for player in players]
    if min(games) < max(games):
        played = [history.games(player) for player in players]
        notes.append(f"Players have between {min(played)} and {max(played)} games each.")
    seats = range(max(map(len, tables)))
    taken = [[history.seats[player][seat] for seat in seats] for player in players]
    slack = 2 * request.team_size - 1  # partners can't choose their seats independently
    stale = sum(max(times) - min(times) > slack for times in taken)
    # Short tables lack the last seat, so there may be too few of it to go round.
    if stale and (are_heats or any(max(times) - min(times) > 1 for times in zip(*taken, strict=True))):
        who = "1 player has" if stale == 1 else f"{stale} players have"
        notes.append(f"{who} the same seat again while another is due.")
    return notes


def _range_of_meetings(request: PairingRequest, players: Sequence[int], tally: Tally) -> tuple[int, int]:
    times = {tally[a].get(b, 0) for a, b in combinations(players, 2) if not kept_apart(request.apart, a, b)}
    return min(times, default=0), max(times, default=0)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
