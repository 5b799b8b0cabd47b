"""The spy and the net. A team may play its own in either phase of its turn, so both phases call on this."""

from turnwright_warrior_owls import narration, refusals
from turnwright_warrior_owls.holding import hand_over, lose_owls
from turnwright_warrior_owls.state import Match
from turnwright_warrior_owls.teams import NET, OPPONENT, TACTIC_NAMES
from turnwright_warrior_owls.turns import round_of_turn

USAGE = ("spy | net", "Play your team's tactic on the room inside its door.")


def first_round(match: Match, team: int) -> int:
    """The first round in which the team may play its tactic: that of its fourth turn, with the stock cards."""
    return round_of_turn(match.content.tactics[TACTIC_NAMES[team]].from_turn)


def why_not_play(match: Match, team: int) -> str | None:
    """What forbids the team its tactic now, if anything."""
    if match.state.tactic_played[team]:
        return refusals.TACTIC_SPENT
    if match.round < first_round(match, team):
        return refusals.TACTIC_TOO_SOON
    return None


def tactic_room(match: Match, team: int) -> int:
    """The room inside the team's secret door."""
    return match.tables.doors[match.state.tactic_doors[team]].room


def victims(match: Match, team: int) -> int:
    """The enemy owls in the team's tactic room."""
    room = tactic_room(match, team)
    return match.state.owls[room] if match.state.holder[room] == OPPONENT[team] else 0


def play(match: Match, seat: int) -> None:
    """Every enemy owl in the room dies, Specks stay, and the token holds the room. The net also shuts its door."""
    state = match.state
    team = state.teams[seat]
    room, slain = tactic_room(match, team), victims(match, team)
    lose_owls(state, OPPONENT[team], room, slain)
    hand_over(state, room, team)
    state.tokens[team] = room
    if TACTIC_NAMES[team] == NET:
        state.shut_door = state.tactic_doors[team]
    state.tactic_played[team] = True
    match.reveal()
    match.used(seat, TACTIC_NAMES[team])
    match.report(narration.tactic_played, seat, room, slain)


def describe(match: Match, team: int) -> str:
    return narration.tactic_note(match, tactic_room(match, team), victims(match, team))


def explain(match: Match, team: int, typed_name: str) -> str:
    name, first = TACTIC_NAMES[team], first_round(match, team)
    refusal = refusals.OTHER_TEAMS_TACTIC if typed_name != name else why_not_play(match, team)
    return refusals.about_tactic(refusal or refusals.TACTIC_TAKES_NO_WORDS, match, team, first)
