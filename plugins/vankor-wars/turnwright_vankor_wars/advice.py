"""How good each move looks: get a shot every turn, ride the wheels to the exits, and keep out of harm's way."""

from collections.abc import Sequence
from typing import NamedTuple

import turnwright as tw
from turnwright_vankor_wars.moves import Leave, Move, Shot, Step, Trade
from turnwright_vankor_wars.pieces import LARGE, MEDIUM, SMALL
from turnwright_vankor_wars.prospects import AVERAGE_ROLL, firing_positions
from turnwright_vankor_wars.scoring import exit_points
from turnwright_vankor_wars.square_sets import NO_SQUARES, SquareSet, contains, excluding, only
from turnwright_vankor_wars.state import Army, Match

# Merits. Ending the turn is worth 0, and a step toward an exit about 1.
STRIKE = 10.0  # A smush, or a step toward the turn's shot.
NEVER = -5.0
BACKWARD = -1.0
SMUSH_OFF = 0.2
LAST_RESORT = 0.05  # A somewhat risky step, with points that would otherwise be lost.
TOO_RISKY = -0.5  # Below this, the points are better lost.
SHOT = 0.001  # Less than any step, since a shot ends the turn.

# What is added to a step toward an exit.
NEAR_EXIT = 0.15  # For the piece that has least far to go.
HEAVY = 0.2  # For each pip.
ONTO_WHEEL = 0.1  # For each pip.
GETS_OUT = 0.1  # For each pip, if the points in hand take it all the way.
OUT_OF_REACH, INTO_REACH = 1.2, -4.0  # Of a rival's large.
OUT_OF_FIRE = {SMALL: 0.35, MEDIUM: 1.05, LARGE: 1.75}  # Taken off for a step into it.

# In movement points.
SHOT_PIP = 30.0  # What each pip of a victim is worth spending: so much that the largest in reach is chosen,
SHOT_PIP_A_STEP = 0.4  # and of those, the one that is nearest an exit.
GUNNERS_TRIP = 8  # What a rival is expected to spend on getting to a gun.
NEARLY_OUT = 1.5 * AVERAGE_ROLL  # An army that needs no more than this may soon end the match.
LOW_ROLL = 5  # What a seat counts on before it has rolled.

TRADED_PIPS = 3


class ShotPlan(NamedTuple):
    """The best shot that a seat can get to in this turn."""

    gun: int | None = None
    size: int = 0  # Of the piece that goes there.
    way: SquareSet = NO_SQUARES  # A step of that size onto one of these is on a shortest way to the gun.


def merits(match: Match, seat: int, moves: Sequence[Move | Leave]) -> list[float]:
    outlook = Outlook(match, seat)
    return [outlook.step_merit(move) if isinstance(move, Step) else outlook.other_merit(move) for move in moves]


class Outlook:
    """One seat's reading of a position."""

    def __init__(self, match: Match, seat: int) -> None:
        self.match, self.state, self.catalogue = match, match.state, match.tables
        self.army = self.state.armies[seat]
        self.rivals = [army for army in self.state.armies if army is not self.army]
        self.empty = excluding(self.catalogue.thoroughfares, self.state.occupied)
        self.shot = self._plan_shot(seat)
        self.is_last_turn = self.state.last_turns is not None
        self.is_hurried = self.is_last_turn or any(map(self._is_nearly_out, self.state.armies))
        self.to_go = self.catalogue.walk if self.is_hurried else self.catalogue.effort
        self.in_reach = NO_SQUARES if self.is_last_turn else self._within_reach_of_larges()
        self.under_fire = NO_SQUARES if self.is_last_turn else self._within_range_of_guns()

    def step_merit(self, step: Step) -> float:
        if step.is_return or step.start == self.shot.gun:
            return NEVER
        progress = self.to_go[step.start] - self.to_go[step.end]
        if step.is_attack and self._size_at(step.end) != LARGE:
            return STRIKE + self._size_at(step.end)
        if step.size == self.shot.size and contains(self.shot.way, step.end):
            return STRIKE + progress / 2
        if progress <= 0:
            return BACKWARD
        return SMUSH_OFF if step.is_attack else self._onward_merit(step, progress)

    def _onward_merit(self, step: Step, progress: float) -> float:
        walk, left = self.catalogue.walk, self.to_go[step.end]
        gets_out = walk[step.end] < walk[step.start] and step.size * walk[step.start] <= self.state.points
        if self.is_hurried:
            return 1 + gets_out + 1 / (left + 1) + step.size / 100
        merit = progress + NEAR_EXIT / (left + 1) + HEAVY * step.size
        is_under_fire = contains(self.under_fire, step.start)
        if gets_out:
            return merit + GETS_OUT * step.size + is_under_fire
        if step.end in self.catalogue.wheel_squares:
            merit += ONTO_WHEEL * step.size
        if step.size != LARGE:
            merit += OUT_OF_REACH * contains(self.in_reach, step.start)
            merit += INTO_REACH * contains(self.in_reach, step.end)
        merit += OUT_OF_FIRE[step.size] * (is_under_fire - contains(self.under_fire, step.end))
        return merit if merit < TOO_RISKY else max(merit, LAST_RESORT)

    def other_merit(self, move: Move | Leave) -> float:
        if isinstance(move, Shot):
            return SHOT * self._worth_shooting(move.target) / SHOT_PIP
        if isinstance(move, Trade):
            return 0.5 if self._is_worth_a_die() else NEVER
        return 0.0

    def _is_nearly_out(self, army: Army) -> bool:
        walk, points_needed = self.catalogue.walk, 0
        for size, square in army.in_play():
            points_needed += size * walk[square]
            if points_needed > NEARLY_OUT:
                return False
        return True

    def _within_reach_of_larges(self) -> SquareSet:
        """What a rival could smush in two steps."""
        beside = self.catalogue.neighbourhoods.beside
        larges = tw.mask_of(square for army in self.rivals for square in army.squares[LARGE])
        return beside(larges | beside(larges) & self.empty)

    def _within_range_of_guns(self) -> SquareSet:
        """What a rival could shoot from a gun that it can get to in its next turn."""
        catalogue, covered = self.catalogue, NO_SQUARES
        for size in (SMALL, MEDIUM):
            reached = tw.mask_of(square for army in self.rivals for square in army.squares[size])
            for _ in range(GUNNERS_TRIP // size):
                reached |= catalogue.neighbourhoods.beside(reached) & self.empty
            for gun in tw.spaces_in(reached & catalogue.guns):
                covered |= catalogue.in_range[size][gun]
        return covered

    def _plan_shot(self, seat: int) -> ShotPlan:
        beside = self.catalogue.neighbourhoods.beside
        points = self.state.points if self.match.phase == "move" else LOW_ROLL
        worth: dict[int, dict[int, float]] = {SMALL: {}, MEDIUM: {}}  # By size, then by gun.
        for size, gun, target in firing_positions(self.match, seat):
            worth[size][gun] = max(worth[size].get(gun, 0), self._worth_shooting(target))
        best, plan = 0.0, None
        for size, by_gun in worth.items():
            guns = tw.mask_of(by_gun)
            reached = tw.mask_of(self.army.squares[size])
            for steps in range(points // size + 1):
                for gun in tw.spaces_in(guns & reached):
                    if (gain := by_gun[gun] - steps * size) > best:
                        best, plan = gain, (gun, size, steps)
                if not (guns := excluding(guns, reached)):
                    break
                reached |= beside(reached) & self.empty
        if plan is None:
            return ShotPlan()
        gun, size, steps = plan
        way = only(gun) if steps else NO_SQUARES
        for _ in range(steps - 1):
            way |= beside(way) & self.empty
        return ShotPlan(gun, size, way)

    def _worth_shooting(self, target: int) -> float:
        return self._size_at(target) * max(SHOT_PIP - SHOT_PIP_A_STEP * self.catalogue.walk[target], 1)

    def _size_at(self, square: int) -> int:
        return self.state.occupant(square).size

    def _is_worth_a_die(self) -> bool:
        """Only on a last turn, when the die is likely to get one more piece out."""
        if not self.is_last_turn or self.match.phase != "move":
            return False
        for size, square in self.army.in_play():
            short = size * self.catalogue.walk[square] - self.state.points
            chance = (7 - short) / 6
            if short > 0 and chance * exit_points(size) > TRADED_PIPS:
                return True
        return False
