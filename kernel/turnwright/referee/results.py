"""A real match's result, from the game's outcome and from who has left the table."""

from collections.abc import Sequence

from turnwright.core import records
from turnwright.core.host_match import HostMatch
from turnwright.core.values import Json, teams_of

ABANDONED = "every player left"


def result_now(match: HostMatch, resigned: list[int], reason: str, *, as_first_released: bool = False) -> Json | None:
    """None while play goes on. `reason` is for a match that ends because seats have resigned.

    Records of the first release took all seats without a team for one side, and always had a winner.
    """
    if match.outcome is None and not resigned:
        return None
    roles = match.roles
    declared = [role.team for role in roles]
    teams = [declared.index(team) for team in declared] if as_first_released else teams_of(roles)
    if match.outcome:
        reason, merits = match.outcome.reason, [-rank for rank in match.outcome.ranks]
    else:
        playing = {team for seat, team in enumerate(teams) if seat not in (*resigned, *match.eliminated)}
        is_against_the_game = match.rules.game.everyone_can_lose and len(set(teams)) == 1
        if len(playing) > 1 or (playing and is_against_the_game):
            return None
        order_out = {teams[seat]: order for order, seat in enumerate(match.eliminated)}
        merits = [match.seats if team in playing else order_out.get(team, -1) for team in teams]
    all_resigned = len(resigned) == match.seats and not as_first_released
    standing = [(0, 0)] * match.seats if all_resigned else _with_resigners_last(merits, teams, resigned)
    names = [role.name for role in roles]
    return records.result_of(
        reason, standing, match.scores, teams, names, nobody_wins=all_resigned or match.everyone_lost
    )


def _with_resigners_last(merits: Sequence[int], teams: Sequence[int], resigned: list[int]) -> list[tuple[int, int]]:
    """The first to go is last of all. A team that conceded stays one side."""
    stayed = {team for seat, team in enumerate(teams) if seat not in resigned}
    conceded = {teams[seat]: order for order, seat in enumerate(resigned)}
    standing = [(1, merit) for merit in merits]
    for order, seat in enumerate(resigned):
        standing[seat] = (0, order if teams[seat] in stayed else conceded[teams[seat]])
    return standing


def abandoned_result(match: HostMatch, resigned: list[int]) -> Json:
    """The bots that remain share the best place, and of those who left, the first to go is last."""
    order_out = [*resigned, *(seat for seat in match.eliminated if seat not in resigned)]
    merits = [order_out.index(seat) if seat in order_out else match.seats for seat in range(match.seats)]
    teams, names = teams_of(match.roles), [role.name for role in match.roles]
    return records.result_of(
        ABANDONED, merits, match.scores, teams, names, nobody_wins=match.rules.game.everyone_can_lose
    )
