"""Simple ways to play Tree Hunters."""

from collections import defaultdict
from functools import cache

import turnwright as tw
from turnwright_tree_hunters.arrangements import Pose


class Turn:
    """A decision, with the ratings that bear on it."""

    def __init__(self, decision):
        self.match, self.decision = decision.imagine(), decision
        self.catalogue, seat = self.match.tables, decision.seat
        table = [self.catalogue.ratings[number] for number in self.match.state.arrangements]
        self.prey, self.predator = table[self.catalogue.prey[seat]], table[self.catalogue.predator[seat]]
        self.score, *self.rival_scores = (self.match.scores[at] for at in tw.clockwise(seat, self.match.seats))

    def best(self, key):
        """The move whose arrangement has the greatest `key(number, ratings)`, with ties drawn by lot."""
        moves = self.decision.random.sample(self.decision.moves, len(self.decision.moves))
        return max(moves, key=lambda move: key(move.result, self.catalogue.ratings[move.result]))

    def head_for(self, rating):
        """The move that is fewest turns from the highest offense, or defense, that there is."""
        turns = _turns_to_highest(rating, self.catalogue)
        return self.best(lambda number, ratings: (-turns[number], getattr(ratings, rating)))

    def conceded(self, ratings):
        return max(0, self.predator.offense - ratings.defense)

    def lined_up(self, ratings):
        return 0 if self.conceded(ratings) else max(0, ratings.offense - self.prey.defense)


@cache
def _turns_to_highest(rating, catalogue):
    """By arrangement: the fewest moves to one with the highest offense, or defense."""
    sources = defaultdict(list)
    for number, moves in enumerate(catalogue.moves):
        for move in moves:
            sources[move.result].append(number)
    values = [getattr(ratings, rating) for ratings in catalogue.ratings]
    goals = [number for number, value in enumerate(values) if value == max(values)]
    return tw.distances(goals, sources.__getitem__)


def always_pass(decision):
    """Keep the opening nest, which nothing can score on."""
    return next(move for move in decision.moves if move.text == "pass")


def rush(decision):
    """Build the flat nest, with the most offense that there is, and keep it."""
    return Turn(decision).head_for("offense")


def turtle(decision):
    """Keep the most defense, but for a move that lines up points and concedes none."""
    turn = Turn(decision)
    return turn.best(lambda number, ratings: (turn.lined_up(ratings), ratings.defense))


def wall(decision):
    """Hold the predator off exactly, and put all the rest into offense."""
    turn = Turn(decision)
    return turn.best(lambda number, ratings: (-turn.conceded(ratings), ratings.offense))


def hoard(decision):
    """Play as the wall until ahead, and then go back to a stack and sit on the lead."""
    turn = Turn(decision)
    return turn.head_for("defense") if turn.score > max(turn.rival_scores) else wall(decision)


def poise(decision):
    """Concede nothing, line up points, and otherwise keep as many pieces poised as possible."""
    turn = Turn(decision)

    def poised(number):
        return sum(placement.pose is Pose.POISED for placement in turn.catalogue.arrangements[number])

    return turn.best(lambda number, ratings: (-turn.conceded(ratings), turn.lined_up(ratings), poised(number)))


STRATEGIES = {"pass": always_pass, "rush": rush, "turtle": turtle, "wall": wall, "hoard": hoard, "poise": poise}
