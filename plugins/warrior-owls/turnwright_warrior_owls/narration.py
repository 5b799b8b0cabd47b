"""The wording of events, of the notes beside moves, and of the result. An event is worded after it has happened."""

import turnwright as tw
from turnwright_warrior_owls import versions
from turnwright_warrior_owls.ending import BEATEN_AT, Victory, WonBy
from turnwright_warrior_owls.moves import Advance, Carry, Fly, Place, Take
from turnwright_warrior_owls.state import Conquest, Match, Roll
from turnwright_warrior_owls.teams import EVIL, GOOD, NOBODY, OPPONENT, TACTIC_NAMES, TEAM_NAMES, TEAMS, members


def dealt(match: Match, seat: int, team: int, door: int) -> str:
    tactic = f"{TACTIC_NAMES[team]} is at the {match.tables.door_name(door)} door"
    return f"{tw.who(seat)} is secretly {TEAM_NAMES[team]}, whose {tactic}."


def placed(match: Match, seat: int, place: Place) -> str:
    names = match.tables.names
    return f"{tw.who(seat)} puts an Evil owl at {names[place.outside]} and a Good owl in {names[place.room]}."


def revealed(match: Match) -> str:
    sides = [f"{TEAM_NAMES[team]}: {tw.listing(map(tw.who, members(match.state.teams, team)))}." for team in TEAMS]
    return "Allegiances are revealed. " + " ".join(sides)


def roll_in_words(match: Match, roll: Roll) -> str:
    names = match.tables.names
    dice = f"{_highest_first(roll.attack_dice)} against {_highest_first(roll.defence_dice)}"
    return f"{names[roll.target]} from {names[roll.origin]}, rolling {dice}"


def _highest_first(dice: tuple[int, ...]) -> str:
    return " ".join(map(str, sorted(dice, reverse=True)))


def rolled(match: Match, seat: int, roll: Roll, attackers_lost: int, defenders_lost: int) -> str:
    team = match.state.teams[seat]
    tolls = {team: attackers_lost, OPPONENT[team]: defenders_lost}
    losses = [f"{TEAM_NAMES[side]} loses {tw.plural(owls, 'owl')}" for side, owls in tolls.items() if owls]
    return f"{tw.who(seat)} attacks {roll_in_words(match, roll)}. {tw.listing(losses or ['No owl falls'])}."


def taken(match: Match, seat: int, take: Take) -> str:
    return f"{tw.who(seat)} takes {match.tables.names[take.target]} unopposed."


def advanced(match: Match, seat: int, conquest: Conquest, advance: Advance) -> str:
    names = match.tables.names
    found = match.state.specks[conquest.target] - advance.specks
    carrying = f", carrying {tw.plural(advance.specks, 'Speck')}" if advance.specks else ""
    capture = f", and captures {tw.plural(found, 'Speck')}" if found else ""
    route = f"from {names[conquest.origin]} into {names[conquest.target]}"
    return f"{tw.who(seat)} moves {tw.plural(advance.owls, 'owl')} {route}{carrying}{capture}."


def stopped(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} makes no more attacks."


def flown(match: Match, seat: int, flight: Fly) -> str:
    origin, target = match.tables.names[flight.origin], match.tables.names[flight.target]
    vacated = f", giving up {origin}" if match.state.holder[flight.origin] == NOBODY else ""
    return f"{tw.who(seat)} flies {tw.plural(flight.owls, 'owl')} from {origin} to {target}{vacated}."


def carried(match: Match, seat: int, carry: Carry) -> str:
    names = match.tables.names
    return f"{tw.who(seat)} carries a Speck from {names[carry.origin]} to {names[carry.target]}."


def turn_ended(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} ends {TEAM_NAMES[match.state.teams[seat]]}'s turn."


def tactic_played(match: Match, seat: int, room: int, slain: int) -> str:
    team = match.state.teams[seat]
    door = match.tables.door_name(match.state.tactic_doors[team])
    deed = f"shuts the {door} door with the net" if team == GOOD else f"sends the spy through the {door} door"
    losses = f" {TEAM_NAMES[OPPONENT[team]]} loses {tw.plural(slain, 'owl')} there." if slain else ""
    return f"{tw.who(seat)} {deed}, and {TEAM_NAMES[team]} holds {match.tables.names[room]}.{losses}"


def tactic_note(match: Match, room: int, victims: int) -> str:
    return f"holds {match.tables.names[room]}, kills {tw.plural(victims, 'owl')}"


def odds_note(attackers: int, defenders: int, odds: float) -> str:
    chance = "under 1%" if odds < 0.01 else f"{min(odds, 0.99):.0%}"
    return f"{tw.plural(attackers, 'owl')} against {defenders}: a battle wins {chance}"


def tie_broken(match: Match, victory: Victory) -> str | None:
    """What decided a match with level scores. This is told at the round limit too, where the host words the result."""
    alive = match.state.alive
    if victory.won_by is WonBy.MORE_OWLS:
        owls = f"{alive[victory.team]} to {alive[OPPONENT[victory.team]]}"
        return f"The Specks are level, so {TEAM_NAMES[victory.team]} wins with more owls, {owls}."
    if victory.won_by is WonBy.BEING_GOOD:
        return "The Specks are level and so are the owls, so Good wins."
    return None


_TIE_BREAKS = {
    WonBy.MORE_SPECKS: "",
    WonBy.MORE_OWLS: "; Specks level, so more owls win",
    WonBy.BEING_GOOD: "; Specks and owls level, so Good wins",
}


def reason_for_result(match: Match, victory: Victory) -> str:
    evil_owls, good_owls = match.state.alive
    beaten = EVIL if evil_owls <= good_owls else GOOD
    tie_break = _TIE_BREAKS[victory.won_by] if versions.result_names_the_tie_break(match) else ""
    return f"{TEAM_NAMES[beaten]} down to {BEATEN_AT} owls or fewer{tie_break}"
