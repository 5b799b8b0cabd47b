"""Allegiances and tactics: dealing them, who knows them, and dealing again what a seat doesn't know."""

import turnwright as tw
from turnwright_warrior_owls.state import EVIL, GOOD, NOBODY, OWLS_A_TEAM, TACTIC_NAMES, TEAM_NAMES, Match, State
from turnwright_warrior_owls.tactics import door_name


def deal(match: Match) -> State:
    tables, seats = match.tables, match.seats
    teams = tuple(match.chance.shuffled([EVIL] * (seats - seats // 2) + [GOOD] * (seats // 2)))
    doors = list(range(len(tables.doors)))
    tactic_doors = (match.chance.draw(doors), match.chance.draw(doors))
    if match.telling:
        for seat, team in enumerate(teams):
            tactic = f"{TACTIC_NAMES[team]} is at the {door_name(match, tactic_doors[team])} door"
            match.tell(f"{tw.who(seat)} is secretly {TEAM_NAMES[team]}, whose {tactic}.", to=[seat])
    return State(
        teams=teams,
        tactic_doors=tactic_doors,
        owls=[0] * len(tables.names),
        holder=[NOBODY] * len(tables.names),
        specks=tables.opening_specks.copy(),
        scores=[0] * seats,
        alive=[OWLS_A_TEAM, OWLS_A_TEAM],
        tactic_played=[False, False],
        tokens=[None, None],
    )


def knows_tactic(state: State, seat: int | None, team: int) -> bool:
    return state.tactic_played[team] or (seat is not None and state.teams[seat] == team)


def deal_again(match: Match, seat: int | None) -> None:
    state = match.state
    if not state.revealed:
        others = match.chance.shuffled(sorted(team for other, team in enumerate(state.teams) if other != seat))
        state.teams = tuple([team if other == seat else others.pop() for other, team in enumerate(state.teams)])
    known = {team: door for team, door in enumerate(state.tactic_doors) if knows_tactic(state, seat, team)}
    free = [door for door in range(len(match.tables.doors)) if door not in known.values()]
    state.tactic_doors = tuple([known[team] if team in known else match.chance.draw(free) for team in (EVIL, GOOD)])
