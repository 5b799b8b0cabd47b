"""Simple ways to play Vankor Wars. All but `pass` fire any shot that they have when their steps are done."""

import turnwright as tw
from turnwright_vankor_wars.moves import END, ROLL, Leave, Shot, Step
from turnwright_vankor_wars.pieces import LARGE, MEDIUM, SMALL
from turnwright_vankor_wars.prospects import firing_positions


class Turn:
    """A decision, with the questions that the strategies ask of it."""

    def __init__(self, decision):
        self.match, self.seat = decision.imagine(), decision.seat
        self.state, self.catalogue = self.match.state, self.match.tables
        self.moves = decision.random.sample(decision.moves, len(decision.moves))
        self.steps = [move for move in self.moves if isinstance(move, Step) and not move.is_return]
        self.rivals = [army for seat, army in enumerate(self.state.armies) if seat != self.seat]

    def onward(self, steps=None):
        walk = self.catalogue.walk
        return [step for step in (self.steps if steps is None else steps) if walk[step.end] < walk[step.start]]

    def nearest_exit(self, steps):
        return min(steps, key=lambda step: (self.catalogue.walk[step.end], -step.size), default=None)

    def smush(self):
        smushes = [step for step in self.steps if step.is_attack and self.size_at(step.end) != LARGE]
        return max(smushes, key=lambda step: self.size_at(step.end), default=None)

    def toward(self, goals, steps):
        """The step that comes nearest to any of the goals, as the crow flies, if one comes nearer."""
        width = self.catalogue.plan.grid.width

        def away(square):
            return min(abs(square % width - goal % width) + abs(square // width - goal // width) for goal in goals)

        nearer = [step for step in steps if goals and away(step.end) < away(step.start)]
        return min(nearer, key=lambda step: away(step.end), default=None)

    def size_at(self, square):
        return self.state.occupant(square).size

    def is_late(self):
        """A rival has few pieces left in play, so it is time to run."""
        return self.state.last_turns is not None or any(army.held.bit_count() <= 8 for army in self.rivals)

    def finish(self):
        if isinstance(self.moves[0], Leave):
            return self.moves[0]
        shots = [move for move in self.moves if isinstance(move, Shot)]
        return max(shots, key=lambda shot: self.size_at(shot.target), default=ROLL if ROLL in self.moves else END)

    def run(self):
        return self.smush() or self.nearest_exit(self.onward()) or self.finish()


def always_pass(decision):
    """Never move."""
    return next((move for move in decision.moves if move in (ROLL, END)), decision.moves[0])


def rush(decision):
    """Hurry the piece that is nearest an exit, smushing whatever stands next to a large."""
    return Turn(decision).run()


def hoard(decision):
    """Bank the most valuable pieces first: the larges, then the mediums."""
    turn = Turn(decision)
    largest = max((step.size for step in turn.onward()), default=0)
    return turn.smush() or turn.nearest_exit([s for s in turn.onward() if s.size == largest]) or turn.finish()


def turtle(decision):
    """Bank the smalls and mediums first, while the larges stay at home and smush what comes near."""
    turn = Turn(decision)
    frail = [step for step in turn.onward() if step.size != LARGE]
    return turn.smush() or turn.nearest_exit(frail) or turn.run()


def hunt(decision):
    """Send the larges after the rivals' smalls and mediums, and run when there are none."""
    turn = Turn(decision)
    prey = [square for army in turn.rivals for size, square in army.in_play() if size != LARGE]
    larges = [step for step in turn.steps if step.size == LARGE and not step.exits and not step.is_attack]
    return turn.smush() or turn.toward(prey, larges) or turn.run()


def wall(decision):
    """Man the guns with smalls, and keep them there until a rival is nearly out. The rest run."""
    turn = Turn(decision)
    if turn.is_late():
        return turn.run()
    guns = turn.catalogue.gun_squares
    unposted = [step for step in turn.steps if step.size == LARGE or step.start not in guns]
    free_guns = [gun for gun in guns if not turn.state.piece_at(gun)]
    smalls = [step for step in unposted if step.size == SMALL and not step.exits]
    return turn.smush() or turn.toward(free_guns, smalls) or turn.nearest_exit(turn.onward(unposted)) or turn.finish()


def snipe(decision):
    """Each turn, send a small or medium to the nearest gun that has a target, and rush with the points left."""
    turn = Turn(decision)
    gunners = {move.start for move in turn.moves if isinstance(move, Shot)}
    if gunners:
        others = [step for step in turn.onward() if step.start not in gunners]
        return turn.smush() or turn.nearest_exit(others) or turn.finish()
    plan, state = turn.catalogue.plan, turn.state
    for size in (SMALL, MEDIUM):
        guns = [gun for fired, gun, _ in firing_positions(turn.match, turn.seat) if fired == size]
        away = tw.distances(
            [gun for gun in guns if not state.piece_at(gun)],
            lambda at: [near for near in plan.ways[at] if not state.piece_at(near) and not plan.exits_beside[near]],
        )
        steps = [step for step in turn.steps if step.size == size and step.end in away]
        affordable = [step for step in steps if size * (away[step.end] + 1) <= state.points]
        if affordable:
            return turn.smush() or min(affordable, key=lambda step: away[step.end])
    return turn.run()


STRATEGIES = {
    "pass": always_pass,
    "rush": rush,
    "hoard": hoard,
    "turtle": turtle,
    "hunt": hunt,
    "wall": wall,
    "snipe": snipe,
}
