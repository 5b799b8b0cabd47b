"""The wording of events. An event is worded after it has happened."""

import turnwright as tw
from turnwright_tree_hunters.combat import hunt
from turnwright_tree_hunters.moves import PASS, Rearrange
from turnwright_tree_hunters.state import Match


def first_player(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} goes first."


def scored(match: Match, seat: int, points: int) -> str | None:
    """Nothing is told of a hunt that the prey held off."""
    prey, predator = match.tables.prey[seat], match.tables.predator[seat]
    attack, defense = hunt(match, seat)
    if points:
        return (
            f"{tw.who(seat)} scores {points} from {tw.who(prey)}, offense {attack.total} against defense "
            f"{defense.total}, and has {tw.plural(match.state.points[seat], 'point')}."
        )
    if defense.losses > 0:
        threat, guard = hunt(match, predator)
        return (
            f"{tw.who(seat)} would score {defense.losses}, but {tw.who(predator)} stops that with offense "
            f"{threat.total} against defense {guard.total}."
        )
    return None


def moved(match: Match, seat: int, move: Rearrange) -> str:
    did = "passes" if move.text == PASS else f"plays {move}"
    return f"{tw.who(seat)} {did}: {ratings_after(match, move)}."


def ratings_after(match: Match, move: Rearrange) -> str:
    offense, defense = match.tables.ratings[move.result]
    return f"offense {offense}, defense {defense}"
