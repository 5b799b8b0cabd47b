"""The order of play: a round of placing, and then in each round a turn for Evil and one for Good."""

from functools import cache, lru_cache

from turnwright_warrior_owls.state import Match
from turnwright_warrior_owls.teams import EVIL, GOOD, OWLS_A_TEAM, members

PLACING_ROUND = 1

Schedule = tuple[tuple[str, int], ...]


def steps_of_round(match: Match) -> Schedule:
    """Each phase of the coming round, with the seat that plays it."""
    if match.round == PLACING_ROUND:
        return _placing_turns(match.seats)
    # Team-mates who agree on their turns leave them all to the first of them, so their rotation never moves on.
    rotations = 0 if match.options["teamwork"] == "agree" else match.round - round_of_turn(1)
    return _fighting_turns(match.state.teams, rotations)


def round_of_turn(turn: int) -> int:
    """The round in which each team has its first turn, its second, and so on."""
    return PLACING_ROUND + turn


@cache
def _placing_turns(seats: int) -> Schedule:
    """Fifteen turns, in seating order."""
    return tuple(("place", turn % seats) for turn in range(OWLS_A_TEAM))


@lru_cache(maxsize=4096)
def _fighting_turns(teams: tuple[int, ...], rotations: int) -> Schedule:
    """Evil attacks and moves, and then Good. Team-mates take their team's turns in rotation."""
    steps = []
    for team in (EVIL, GOOD):
        seats = members(teams, team)
        seat = seats[rotations % len(seats)]
        steps += [("attack", seat), ("movement", seat)]
    return tuple(steps)
