"""What bots make of a move or a position. Advice goes by the printed ratings, whatever house rules do to combat."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_tree_hunters.moves import Rearrange
from turnwright_tree_hunters.ratings import Ratings
from turnwright_tree_hunters.scoring import gain
from turnwright_tree_hunters.state import Match

SURE_LEAD = 0.35  # The share of the target that makes a lead worth odds of e to 1.
LINED_UP = 0.25  # The share of a seat's next gain that counts toward its chance of winning.

# What each of these is worth to a bot, in points.
NIMBLE = 2  # Having a strong offense one move away.
STANDING_STILL = 1  # Keeping the same ratings without the lead.

NEARLY = 1  # A strong offense is at most this far below the highest that there is.


def merits(match: Match, seat: int, moves: Sequence[Rearrange]) -> list[float]:
    """Many moves tie, on purpose: chance then varies the play."""
    outlook = Duel(match, seat) if match.seats == 2 else Ring(match, seat)
    ratings, reach = match.tables.ratings, match.tables.reach
    results = [(ratings[move.result], reach[move.result]) for move in moves]
    by_result = {result: outlook.merit(*result) for result in set(results)}
    return [by_result[result] for result in results]


class Duel:
    """With two players every threat can be parried, so the bot concedes nothing and waits for a slip."""

    def __init__(self, match: Match, seat: int) -> None:
        self.rival = match.tables.ratings[match.state.arrangements[match.tables.prey[seat]]]

    def merit(self, own: Ratings, reach: Ratings) -> float:
        margin, rival_margin = own.offense - self.rival.defense, self.rival.offense - own.defense
        if margin <= 0 < rival_margin:
            return -1.0 - rival_margin
        if own == Ratings(offense=0, defense=0):
            return -1.0  # Without a unit, the next threat may have no answer.
        return max(margin, 0) if rival_margin <= 0 else 0.0


class Ring:
    """With three or more, points come to whoever can switch to attack at once, so the bot keeps its pieces nimble."""

    def __init__(self, match: Match, seat: int) -> None:
        catalogue, arrangements, scores = match.tables, match.state.arrangements, match.scores
        table = [catalogue.ratings[number] for number in arrangements]
        prey, predator = catalogue.prey[seat], catalogue.predator[seat]
        self.now, self.target = table[seat], catalogue.target
        self.prey, self.prey_reach = table[prey], catalogue.reach[arrangements[prey]]
        self.predator, self.predator_reach = table[predator], catalogue.reach[arrangements[predator]]
        self.prey_margin = self.prey.offense - table[catalogue.prey[prey]].defense
        self.prey_score, self.predator_score = scores[prey], scores[predator]
        self.strong_offense = catalogue.highest_offense - NEARLY
        self.is_ahead = all(scores[seat] > score for other, score in enumerate(scores) if other != seat)

    def merit(self, own: Ratings, reach: Ratings) -> float:
        """`reach` has the highest offense, and the highest defense, that the seat's next move could give."""
        merit = self._sure_points(own) - self._cost(self.predator.offense - own.defense, self.predator_score)
        if own.offense <= self.prey.defense:  # Otherwise the prey is stopped.
            merit -= self._cost(self.prey_margin, self.prey_score)
        if reach.offense >= self.strong_offense:
            merit += NIMBLE
        if own == self.now and not self.is_ahead:
            merit -= STANDING_STILL
        return merit

    def _sure_points(self, own: Ratings) -> int:
        """The points that no move of the prey's can parry, if no move of the predator's can stop them."""
        if self.predator_reach.offense > own.defense:
            return 0
        return max(0, own.offense - self.prey_reach.defense)

    def _cost(self, points: int, rival_score: int) -> int:
        """Of letting a rival score these points."""
        if points <= 0:
            return 0
        return points + self.target if rival_score + points >= self.target else points


def chance_of_winning(match: Match, seat: int) -> float:
    prospects = [score + LINED_UP * gain(match, player) for player, score in enumerate(match.scores)]
    return tw.win_chances(prospects, SURE_LEAD * min(match.tables.target, 16))[seat]
