"""The spy and the net, which a team may play in either phase of its turn."""

import turnwright as tw
from turnwright_warrior_owls.state import GOOD, TACTIC_NAMES, TEAM_NAMES, Match

USAGE = ("spy | net", "Play your team's tactic on the room inside its door.")


def can_play_tactic(match: Match, team: int) -> bool:
    return match.round >= match.tables.tactic_round[team] and not match.state.tactic_played[team]


def tactic_room(match: Match, team: int) -> int:
    return match.tables.doors[match.state.tactic_doors[team]].room


def door_name(match: Match, door: int) -> str:
    return "-".join(match.tables.names[space] for space in match.tables.doors[door])


def victims(match: Match, team: int) -> int:
    room = tactic_room(match, team)
    return 0 if match.state.holder[room] == team else match.state.owls[room]


def play_tactic(match: Match, seat: int) -> None:
    state = match.state
    team = state.teams[seat]
    room, slain = tactic_room(match, team), victims(match, team)
    state.owls[room] -= slain
    state.alive[1 - team] -= slain
    state.hand_over(room, team)
    state.tokens[team] = room
    state.tactic_played[team] = True
    if team == GOOD:
        state.shut_door = state.tactic_doors[GOOD]
    match.reveal()
    match.used(seat, TACTIC_NAMES[team])
    if match.telling:
        door = door_name(match, state.tactic_doors[team])
        deed = f"shuts the {door} door with the net" if team == GOOD else f"sends the spy through the {door} door"
        losses = f" {TEAM_NAMES[1 - team]} loses {tw.plural(slain, 'owl')} there." if slain else ""
        match.tell(f"{tw.who(seat)} {deed}, and {TEAM_NAMES[team]} holds {match.tables.names[room]}.{losses}")


def describe_tactic(match: Match, team: int) -> str:
    return f"holds {match.tables.names[tactic_room(match, team)]}, kills {tw.plural(victims(match, team), 'owl')}"
