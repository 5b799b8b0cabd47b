"""A match on the test bench: set up a position, script the dice, play text, and look at what follows."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, Self, TypeVar

from turnwright.core import plugins
from turnwright.core.bots import Decision, play_out
from turnwright.core.chance import FastChance
from turnwright.core.game import Game, HouseRule
from turnwright.core.host_match import HostMatch
from turnwright.core.match import Match
from turnwright.core.rules import Rules, read_content
from turnwright.core.values import Json, Outcome
from turnwright.kit.cardfiles import parse_card_file
from turnwright.kit.terminal import board_lines
from turnwright.referee import naming, typed
from turnwright.referee.seats import chooser_for
from turnwright.referee.views import visible

T = TypeVar("T")


def rules_of(
    game: Game | str,
    seats: int | None = None,
    options: Mapping[str, object] | None = None,
    house_rules: Sequence[HouseRule | str] = (),
    cards: str | None = None,
    version: int | None = None,
) -> Rules:
    found = plugins.find_game(game) if isinstance(game, str) else game
    chosen = [plugins.find_house_rule(rule) if isinstance(rule, str) else rule for rule in house_rules]
    content = None if cards is None else read_content(found, parse_card_file(found, cards, "cards"))
    return Rules(found, seats or found.min_players, options, chosen, content, version)


class ScriptedChance(FastChance):
    """Rolls take the scripted faces in order, and picks the scripted items. After them, chance is seeded."""

    __slots__ = ("dice_to_come", "picks_to_come")

    def __init__(self, stream: Random) -> None:
        super().__init__(stream)
        self.dice_to_come: deque[int] = deque()
        self.picks_to_come: deque[Any] = deque()

    def roll(self, sides: int = 6) -> int:
        face = self.dice_to_come.popleft() if self.dice_to_come else super().roll(sides)
        assert 1 <= face <= sides, f"A die of {sides} sides can't show the scripted {face}."
        return face

    def dice(self, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple(self.roll(sides) for _ in range(count))

    def pick(self, items: Sequence[T]) -> T:
        if not self.picks_to_come:
            return super().pick(items)
        item = self.picks_to_come.popleft()
        assert item in items, f"The scripted {item!r} is not among {items!r}."
        return items[items.index(item)]


class Trial:
    """Players are called P0, P1, … in its events and boards. Standing answers are off."""

    def __init__(
        self,
        game: Game | str,
        seats: int | None = None,
        *,
        options: Mapping[str, object] | None = None,
        house_rules: Sequence[HouseRule | str] = (),
        cards: str | None = None,
        seed: int = 0,
        dice: Sequence[int] = (),
        picks: Sequence[Any] = (),
        rules_version: int | None = None,
    ) -> None:
        self._chance = ScriptedChance(Random(seed))
        self._script(dice, picks)
        rules = rules_of(game, seats, options, house_rules, cards, rules_version)
        self.match = HostMatch(rules, self._chance, telling=True)
        self._names = [f"P{seat}" for seat in range(self.match.seats)]
        self.match.begin()

    @property
    def state(self) -> Any:
        return self.match.state

    @property
    def moves(self) -> list[str]:
        """The legal moves, listed afresh, so that a test may change the state first."""
        self._list_moves()
        return [str(move) for move in self.match.moves]

    def ask(self, bot: str = "bot:greedy", seed: int = 0) -> str:
        """The move that a bot would make here. It isn't played."""
        assert self.moves, "Nothing can be played."
        return str(chooser_for(bot)(Decision(self.match, self.match.seat, Random(seed))))

    def play(self, *commands: str, dice: Sequence[int] = (), picks: Sequence[Any] = ()) -> Self:
        """Play moves or typed commands for whoever must act. An illegal one raises `Refusal`."""
        self._script(dice, picks)
        for text in commands:
            assert self.moves, f"Nothing can be played, so not {text!r}."
            seat, played = self.match.seat, 0
            for step in typed.steps_of(self.match, text):
                if self.match.outcome or self.match.seat != seat:
                    break
                if (move := typed.listed_move(self.match, step)) is None:
                    raise typed.why_not(self.match, step)
                self.match.play(move)
                played += 1
            if not played:
                raise typed.why_not(self.match, text)
        return self._used_all(dice, picks)

    def jump(
        self, phase: str, seat: int, detail: Any = None, *, dice: Sequence[int] = (), picks: Sequence[Any] = ()
    ) -> Self:
        """Drop the steps in hand, and go on from the next (phase, seat) of this round, or else from that step alone."""
        self._script(dice, picks)
        match = self.match
        match.stack, match.choices, match.turn = [(phase, seat, detail)], (), seat
        if (phase, seat) in (schedule := [tuple(step) for step in match.rules.hooks["turn_phases"](match)]):
            match.schedule, match.cursor = schedule, schedule.index((phase, seat)) + 1
        match.run()
        return self._used_all(dice, picks)

    def events(self, seat: int | None = None) -> list[str]:
        entry = {"version": 0, "kind": "move", "events": self.match.events}
        return [event["text"] for event in naming.visible_events([entry], seat, self._names)]

    def view(self, seat: int | None = None) -> Json:
        view: Json = visible(self.match, seat)["view"]
        return view

    def board(self, seat: int | None = None) -> str:
        """The board as a terminal without colour shows it."""
        lines = board_lines(naming.with_names(visible(self.match, seat)["board"], self._names))
        return "\n".join("".join(text for text, _ in line) for line in lines)

    def tabletop(self, seat: int | None = None) -> Json:
        """As clients get it, with the seat's `picks` for each move and their `move_notes`."""
        self._list_moves()
        seen = naming.with_names(visible(self.match, seat, with_tabletop=True), self._names)
        return {**(seen["tabletop"] or {}), "picks": seen["picks"], "move_notes": seen["notes"]}

    def _list_moves(self) -> None:
        if self.match.outcome is None:
            self.match.moves = self.match.current.moves(self.match, self.match.seat)

    def _script(self, dice: Sequence[int], picks: Sequence[Any]) -> None:
        self._chance.dice_to_come.extend(dice)
        self._chance.picks_to_come.extend(picks)

    def _used_all(self, dice: Sequence[int], picks: Sequence[Any]) -> Self:
        left = [*(self._chance.dice_to_come if dice else ()), *(self._chance.picks_to_come if picks else ())]
        assert not left, f"These were scripted but never called for: {left}."
        return self


def bot_matches(
    game: Game | str,
    bots: Sequence[str],
    count: int,
    *,
    options: Mapping[str, object] | None = None,
    cards: str | None = None,
    seed: int = 0,
) -> Iterator[tuple[Outcome, Match]]:
    """Finished matches between bots, such as `bot:greedy`, who keep the seats given."""
    rules, choosers = rules_of(game, len(bots), options, (), cards), [chooser_for(bot) for bot in bots]
    for number in range(count):
        match = HostMatch(rules, FastChance(Random(f"dice {seed} {number}"))).begin()
        play_out(match, choosers, Random(f"bots {seed} {number}"))
        assert match.outcome is not None
        yield match.outcome, match
