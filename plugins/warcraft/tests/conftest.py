import pytest

import turnwright as tw
from turnwright.testing import Trial
from turnwright_warcraft import GAME, forces
from turnwright_warcraft.pieces import KINDS

SIGNS = "mrfwc^"
FOUR = "human,orc,night-elf,undead"


class Table:
    """A match in which seat 0 goes first. Decks and hands are emptied, so that no card turns up unasked."""

    def __init__(self, factions="human,orc", cards=None, house_rules=(), keep_cards=False, **options):
        options = {name.replace("_", "-"): value for name, value in options.items()} | {"factions": factions}
        seats = len(factions.split(","))
        self.trial = Trial(GAME, seats, options=options, cards=cards, house_rules=house_rules, picks=[0])
        self.match, self.state, self.players = self.trial.match, self.trial.state, self.trial.state.players
        self.hexes = self.match.tables.layout.by_name
        if not keep_cards:
            for player in self.players:
                player.deck, player.hand = [], []
            self.start("move")

    def put(self, seat, **stacks):
        for name, signs in stacks.items():
            for sign in signs:
                forces.muster(self.match, self.players[seat], SIGNS.index(sign), self.hexes[name])
        return self

    def clear(self, seat, name):
        for sign in self.at(name, seat):
            forces.destroy(self.match, self.players[seat], SIGNS.index(sign), self.hexes[name])
        return self

    def at(self, name, seat):
        stacks = self.players[seat].pieces
        return "".join(sign * stack.get(self.hexes[name], 0) for sign, stack in zip(SIGNS, stacks, strict=True))

    def hold(self, seat, *cards):
        self.players[seat].hand += cards
        return self

    def level(self, seat, **levels):
        for kind, level in levels.items():
            self.players[seat].levels[KINDS.index(kind)] = level
        return self

    def fund(self, seat, gold, lumber):
        self.players[seat].gold, self.players[seat].lumber = gold, lumber
        return self

    def purse(self, seat):
        return self.players[seat].gold, self.players[seat].lumber

    def start(self, phase, seat=0):
        self.trial.jump("start-move" if phase == "move" else phase, seat)
        return self._pass_with_nothing_to_play()

    def play(self, *commands, dice=()):
        """Exactly these dice must be rolled."""
        to_come = self.match.chance.dice_to_come
        to_come.extend([*dice, 0])  # No die shows 0, so one roll too many fails.
        for command in commands:
            self.trial.play(command)
            self._pass_with_nothing_to_play()
        assert list(to_come) == [0], f"{list(to_come)[:-1]} were never rolled"
        to_come.clear()
        return self

    def attack(self, *then, dice=()):
        """Seat 0 attacks d2 with the units at c2."""
        return self.start("move").play("move c2 d2", "done", *then, dice=dice)

    def refusal(self, command):
        with pytest.raises(tw.Refusal) as refused:
            self.trial.play(command)
        return str(refused.value)

    def finish_round(self):
        began = self.match.round
        while self.match.round == began and not self.match.outcome:
            self.play("done")
        return self

    def answer(self, name):
        """What the standing answer would send now."""
        offered = GAME.hooks.standing_answers(self.match, self.match.seat)
        move = next(answer for answer in offered if answer.name == name).choose(
            self.match, self.match.seat, self.match.moves
        )
        return move and str(move)

    def _pass_with_nothing_to_play(self):
        while self.moves == ["pass"]:
            self.trial.play("pass")
        return self

    @property
    def moves(self):
        return self.trial.moves if self.match.outcome is None else []

    @property
    def asked(self):
        return self.match.phase, self.match.seat

    @property
    def scores(self):
        return list(self.match.scores)

    @property
    def log(self):
        return "\n".join(self.trial.events())


@pytest.fixture
def table():
    return Table


@pytest.fixture
def duel():
    return Table()


@pytest.fixture
def four():
    return Table(FOUR)


@pytest.fixture
def teams():
    return Table(FOUR, teams=True)
