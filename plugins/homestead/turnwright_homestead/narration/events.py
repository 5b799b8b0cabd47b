"""The sentences of the log. Each function is a narrator for `match.report`, and is given what a rule says happened."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_homestead.moves import Attack, Bring, Buy, Dismount, March, MountUp, PlaceRider
from turnwright_homestead.narration import phrases
from turnwright_homestead.state import Match, Piece, Sum, UnitInPlay
from turnwright_homestead.tables import leader_of


def _name(match: Match, space: int) -> str:
    return match.tables.ground.names[space]


def _standing_on(match: Match, seat: int, spaces: Sequence[int]) -> str:
    return phrases.standing_on(match.tables, match.state.armies[seat], spaces)


def _face(match: Match, seat: int) -> str:
    return phrases.face(match.tables, match.state.rolled(seat))


# The opening


def chose(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} chooses {leader_of(match, seat).name}."


def rolled_off(match: Match, rolls: Sequence[int]) -> str:
    return f"In the roll-off {tw.who(0)} rolls {rolls[0]} and {tw.who(1)} rolls {rolls[1]}."


def seated(match: Match) -> str:
    parts = [
        f"{tw.who(seat)} is {leader_of(match, seat).name} in {army.colour}"
        for seat, army in enumerate(match.state.armies)
    ]
    return f"{tw.listing(parts)}. {tw.who(match.state.first)} starts."


# Coins and new units


def collected(match: Match, seat: int, coins: int, due: int) -> str:
    short = f" of the {due} due, as the bank has no more" if coins < due else ""
    return f"{tw.who(seat)} collects {tw.plural(coins, 'coin')}{short}."


def placed(match: Match, seat: int, piece: Piece) -> str:
    return f"{tw.who(seat)} places {phrases.located(match.tables, piece)}."


def placed_rider(match: Match, seat: int, move: PlaceRider) -> str:
    rider, mount = phrases.title(match.tables, move.kind), phrases.title(match.tables, move.mount)
    return f"{tw.who(seat)} places {rider} on {mount}."


def stopped_placing(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} leaves the rest travelling."


def bought(match: Match, seat: int, move: Buy) -> str:
    return f"{tw.who(seat)} buys {phrases.title(match.tables, move.kind)} for {move.cost}."


def stopped_buying(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} keeps {tw.plural(match.state.armies[seat].coins, 'coin')}."


# Moves


def marched(match: Match, seat: int, move: March) -> str:
    piece = phrases.with_riders(match.tables, match.state.armies[seat], move.piece)
    return f"{tw.who(seat)} moves {piece} from {_name(match, move.piece.space)} to {_name(match, move.arrived.space)}."


def mounted(match: Match, seat: int, move: MountUp) -> str:
    rider, mount = phrases.title(match.tables, move.piece.name), phrases.title(match.tables, move.mount.name)
    return f"{tw.who(seat)} mounts {rider} from {_name(match, move.piece.space)} on {mount}."


def dismounted(match: Match, seat: int, move: Dismount) -> str:
    rider, mount = phrases.located(match.tables, move.arrived), phrases.title(match.tables, move.mount)
    return f"{tw.who(seat)} dismounts {rider} from {mount}."


def stopped_moving(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} leaves {tw.plural(match.state.moves_left, 'move')} unused."


# Rolls and combats


def ended_turn(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} ends the turn."


def made_action_roll(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} makes an action roll: {_face(match, seat)}."


def kept_roll(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} keeps that roll."


def clearing(match: Match, seat: int, space: int) -> str:
    return f"{tw.who(seat)} destroys the empty {_standing_on(match, 1 - seat, [space])} on {_name(match, space)}."


def attacked(match: Match, seat: int, move: Attack) -> str:
    return f"{tw.who(seat)} attacks {_name(match, move.target)} from {_name(match, move.origin)}."


def aided(match: Match, seat: int, square: int) -> str:
    return f"{tw.who(seat)} adds {_standing_on(match, seat, [square])} on {_name(match, square)} to the combat."


def stopped_aiding(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} adds nobody more to the combat."


def made_combat_rolls(match: Match, attacker: int) -> str:
    attack, defence = _face(match, attacker), _face(match, 1 - attacker)
    return f"{tw.who(attacker)} rolls {attack}, and {tw.who(1 - attacker)} rolls {defence}."


def combat_called_off(match: Match) -> str:
    return "The shot has emptied a line, so the combat ends there."


def totalled(match: Match, found: Sum) -> str:
    return f"{tw.who(found.seat)} has {phrases.spelled_out(match.tables, found)}."


def losing_line(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} loses {_standing_on(match, seat, match.state.fighting[seat])}."


def advanced(match: Match, seat: int, space: int) -> str:
    return f"{tw.who(seat)} advances to {_name(match, space)}."


def tied(match: Match) -> str:
    return "Neither side gives way."


# Snipers and Intels


def sniped(match: Match, seat: int, target: UnitInPlay) -> str:
    return f"{tw.who(seat)} snipes {phrases.located(match.tables, *target)}."


def held_fire(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} holds fire."


def landed(match: Match, seat: int, piece: Piece) -> str:
    return f"{tw.who(seat)} lands {phrases.located(match.tables, piece)}."


def lost_riders(match: Match, seat: int, riders: Sequence[str]) -> str:
    return f"{tw.who(seat)} loses {phrases.titles(match.tables, riders)}, with no room to dismount."


def brought(match: Match, seat: int, move: Bring) -> str:
    return f"{tw.who(seat)} brings {phrases.located(match.tables, *move.unit)} to {_name(match, move.to)}."


def stopped_bringing(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} brings nobody more."
