"""The secrets: dealing teams and tactic doors, who knows them, and dealing again what a seat doesn't know."""

import math

from turnwright_warrior_owls import narration
from turnwright_warrior_owls.state import Match, State
from turnwright_warrior_owls.teams import EVIL, GOOD, NOBODY, OWLS_A_TEAM, TEAMS


def deal(match: Match) -> State:
    """Half the players, rounded up, are Evil. Each team gets a different door for its tactic."""
    board = match.tables
    evil_players = math.ceil(match.seats / 2)
    good_players = match.seats - evil_players
    teams = tuple(match.chance.shuffled([EVIL] * evil_players + [GOOD] * good_players))
    undealt_doors = list(range(len(board.doors)))
    tactic_doors = tuple(match.chance.draw(undealt_doors) for _ in TEAMS)
    for seat, team in enumerate(teams):
        match.report(narration.dealt, seat, team, tactic_doors[team], to=[seat])
    return State(
        teams=teams,
        tactic_doors=tactic_doors,
        owls=[0] * len(board.spaces),
        holder=[NOBODY] * len(board.spaces),
        held=[[], []],
        specks=board.opening_specks.copy(),
        scores=[0] * match.seats,
        alive=[OWLS_A_TEAM, OWLS_A_TEAM],
        tactic_played=[False, False],
        tokens=[None, None],
    )


def knows_team(state: State, seat: int | None, player: int) -> bool:
    """Until the reveal, a seat knows only its own team. A spectator's seat is None."""
    return state.revealed or player == seat


def knows_tactic(state: State, seat: int | None, team: int) -> bool:
    """Until a tactic is played, only its team knows its door."""
    return state.tactic_played[team] or (seat is not None and state.teams[seat] == team)


def deal_again(match: Match, seat: int | None) -> None:
    """Shuffle all that the seat doesn't know, in the copy of a match on which a bot thinks."""
    state = match.state
    if not state.revealed:
        unknown = sorted(team for player, team in enumerate(state.teams) if player != seat)
        unknown = match.chance.shuffled(unknown)
        state.teams = tuple([team if player == seat else unknown.pop() for player, team in enumerate(state.teams)])
    known = {team: door for team, door in enumerate(state.tactic_doors) if knows_tactic(state, seat, team)}
    free = [door for door in range(len(match.tables.doors)) if door not in known.values()]
    state.tactic_doors = tuple([known[team] if team in known else match.chance.draw(free) for team in TEAMS])
