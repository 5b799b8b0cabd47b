"""What bots make of a move or a position. They go by the printed ratings, whatever house rules do to combat."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_tree_hunters.moves import Rearrange
from turnwright_tree_hunters.ratings import Ratings
from turnwright_tree_hunters.state import Match

OWN_GAIN = 0.5  # Everyone else moves before a seat scores again, so what it lines up may well be parried.
SURE_LEAD = 0.35  # The share of the target that makes a lead worth odds of e to 1.


def merits(match: Match, seat: int, moves: Sequence[Rearrange]) -> list[float]:
    """Line up points and deny them to others, but risk a single point for more offense.

    Two players who take no risk never score. Many moves tie, on purpose: chance then varies the play.
    """
    tables, scores, ratings = match.tables, match.scores, match.tables.ratings
    table = [ratings[number] for number in match.state.arrangements]
    prey, predator = tables.prey[seat], tables.predator[seat]
    offense_now, prey_defense, (threat, predator_defense) = table[seat].offense, table[prey].defense, table[predator]
    is_duel = prey == predator
    is_predator_stopped = table[tables.predator[predator]].offense > predator_defense
    prey_margin = 0 if is_duel else table[prey].offense - table[tables.prey[prey]].defense

    def cost(rival: int, gain: int, offense: int) -> float:
        if scores[rival] + gain >= tables.target:
            return tables.target
        return 0 if gain == 1 and offense > offense_now else gain / (match.seats - 1)

    def merit(offense: int, defense: int) -> float:
        gets_through = offense > prey_defense
        total = OWN_GAIN * (offense - prey_defense) if gets_through and threat <= defense else 0.0
        if threat > defense and not (gets_through if is_duel else is_predator_stopped):
            total -= cost(predator, threat - defense, offense)
        if prey_margin > 0 and not gets_through:
            total -= cost(prey, prey_margin, offense)
        return total

    results = [ratings[move.result] for move in moves]
    by_result = {result: merit(*result) for result in set(results)}
    return [by_result[result] for result in results]


def chance_of_winning(match: Match, seat: int) -> float:
    tables = match.tables
    gains = _gains([tables.ratings[number] for number in match.state.arrangements])
    prospects = [score + 0.25 * gain for score, gain in zip(match.scores, gains, strict=True)]
    return tw.win_chances(prospects, SURE_LEAD * min(tables.target, 16))[seat]


def _gains(table: Sequence[Ratings]) -> list[int]:
    """What each seat would score if nobody moved."""
    seats = len(table)
    return [
        0 if table[seat - 1].offense > defense else max(0, offense - table[seat + 1 - seats].defense)
        for seat, (offense, defense) in enumerate(table)
    ]
