"""Simple ways to play Warrior Owls. Each plays its tactic as soon as that would kill an owl."""

from turnwright.bots.simple import choose_greedily
from turnwright_warrior_owls import tactics
from turnwright_warrior_owls.distances import steps_between, steps_to_specks
from turnwright_warrior_owls.moves import END, STOP, Attack, Carry, Fly, Take
from turnwright_warrior_owls.teams import EVIL, TACTIC_NAMES


class Turn:
    """A decision, with the questions that the strategies ask of it."""

    def __init__(self, decision):
        self.match, self.moves, self.random = decision.imagine(), decision.moves, decision.random
        self.state, self.board, self.phase = self.match.state, self.match.tables, self.match.phase
        self.team = self.state.teams[decision.seat]

    def of(self, kind):
        return [move for move in self.moves if isinstance(move, kind)]

    def best(self, moves, key):
        return max(self.random.sample(list(moves), len(moves)), key=key, default=None)

    def place(self, good_room):
        """Evil piles up next to the Specks, Good goes to the room that it rates best, and each strands the other."""
        away, owls = steps_to_specks(self.board), self.state.owls
        if self.team == EVIL:
            return self.best(self.moves, lambda move: (-away[move.outside], owls[move.outside], away[move.room]))
        return self.best(self.moves, lambda move: (good_room(move.room), away[move.outside], -owls[move.outside]))

    def place_in_a_pile(self):
        return self.place(lambda room: (self.state.specks[room], self.state.owls[room]))

    def tactic(self):
        name = TACTIC_NAMES[self.team]
        return name if name in self.moves and tactics.victims(self.match, self.team) else None

    def steps(self, origin, target):
        return steps_between(self.board, self.state.shut_door)[origin][target]

    def steps_to_a_prize(self, space):
        """To the nearest Speck that the team lacks or, if it has them all, to the nearest enemy."""
        theirs = [at for at, holder in enumerate(self.state.holder) if holder != self.team]
        prizes = [at for at in theirs if self.state.specks[at]] or [at for at in theirs if self.state.owls[at]]
        return min(self.steps(space, prize) for prize in prizes)

    def is_onward(self, move):
        return self.steps_to_a_prize(move.target) < self.steps_to_a_prize(move.origin)

    def strongest(self, moves):
        owls = self.state.owls
        return self.best(moves, lambda move: (owls[move.origin] - owls[move.target], getattr(move, "dice", 0)))

    def advance_all(self):
        return max(self.moves, key=lambda move: (move.owls, move.specks))

    def press_on(self):
        """Fly a stack toward the nearest prize, leaving one owl with any Speck."""
        owls, specks = self.state.owls, self.state.specks
        onward = [move for move in self.of(Fly) if self.is_onward(move)]
        flights = [move for move in onward if move.owls < owls[move.origin] or not specks[move.origin]]
        return self.best(flights, lambda move: move.owls)

    def gather(self):
        """Carry a Speck to the largest stack, and fly owls toward it, leaving one with any Speck."""
        owls, specks = self.state.owls, self.state.specks
        home = max(self.state.held[self.team], key=owls.__getitem__)
        carries = [move for move in self.of(Carry) if move.target == home]
        flights = [
            move
            for move in self.of(Fly)
            if self.steps(move.target, home) < self.steps(move.origin, home)
            and (move.owls < owls[move.origin] or not specks[move.origin])
        ]
        return carries[0] if carries else self.best(flights, lambda move: move.owls) or END


def always_pass(decision):
    """Place as greedy does, and then never attack or move."""
    turn = Turn(decision)
    if turn.phase == "place":
        return choose_greedily(decision)
    return turn.tactic() or (STOP if turn.phase == "attack" else END)


def rush(decision):
    """Pile up, and attack every neighbour at any odds, heading for the Specks with all that can go."""
    turn = Turn(decision)
    if turn.phase == "place":
        return turn.place_in_a_pile()
    if turn.phase == "advance":
        return turn.advance_all()
    if turn.phase == "attack":
        onward = [move for move in turn.of(Attack | Take) if turn.is_onward(move)]
        return turn.tactic() or turn.strongest(onward or turn.of(Attack)) or STOP
    return turn.press_on() or END


def turtle(decision):
    """Pile up on a Speck, never roll, take the Specks that lie undefended, and gather everything in one stack."""
    turn = Turn(decision)
    if turn.phase == "place":
        return turn.place_in_a_pile()
    return _defend(turn)


def wall(decision):
    """As Good, man the door rooms nearest the Specks. Then play as the turtle."""
    turn = Turn(decision)
    if turn.phase == "place":
        door_rooms, away = [door.room for door in turn.board.doors], steps_to_specks(turn.board)
        return turn.place(lambda room: (room in door_rooms, -away[room], -turn.state.owls[room]))
    return _defend(turn)


def _defend(turn):
    if turn.phase == "advance":
        return turn.moves[0] if turn.state.specks[turn.state.conquest.origin] else turn.advance_all()
    if turn.phase == "attack":
        return turn.tactic() or turn.strongest([move for move in turn.of(Take) if turn.is_onward(move)]) or STOP
    return turn.gather()


def hoard(decision):
    """Roll one large stack from Speck to Speck, carrying them all along, and sit still once it has three."""
    turn = Turn(decision)
    if turn.phase == "place":
        return turn.place_in_a_pile()
    if turn.phase == "advance":
        return turn.advance_all()
    has_enough = 2 * turn.match.scores[decision.seat] > sum(turn.state.specks)
    if turn.phase == "movement":
        return (None if has_enough else turn.press_on()) or turn.gather()
    owls = turn.state.owls
    onward = [move for move in turn.of(Attack | Take) if turn.is_onward(move) and owls[move.origin] > owls[move.target]]
    return turn.tactic() or (None if has_enough else turn.strongest(onward)) or STOP


def burn(decision):
    """Hoard until ahead, and then attack with everything, since either team's losses bring the end."""
    turn = Turn(decision)
    if turn.phase == "attack" and turn.match.scores[decision.seat] > min(turn.match.scores) and turn.of(Attack):
        return turn.tactic() or turn.strongest(turn.of(Attack))
    return hoard(decision)


STRATEGIES = {"pass": always_pass, "rush": rush, "turtle": turtle, "wall": wall, "hoard": hoard, "burn": burn}
