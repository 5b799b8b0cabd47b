"""Advice on moving in the town: choose where the line will stand, man it, and bring up the rest behind it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import turnwright as tw
from turnwright_homestead.advice import riding
from turnwright_homestead.advice.survey import Survey
from turnwright_homestead.moves import March, MountUp
from turnwright_homestead.spaces import only
from turnwright_homestead.state import TOKEN, Piece

Moves = tuple[March | MountUp, ...]


class Step(NamedTuple):
    """A way to add power to a line. It takes one move, or two where the first only makes way for the second."""

    power: float
    moves: Moves
    progress: float


class Plan(NamedTuple):
    """Where the line will stand, with what power, and the moves that put it there."""

    worth: float
    line: int
    power: float
    moves: Moves


def moving(survey: Survey) -> list[float]:
    street = _Street(survey)
    standing = street.worth(street.line, survey.ours[street.line])
    plan = max(street.plans(), key=lambda plan: plan.worth - survey.weights.move * len(plan.moves))
    merits = [street.behind_the_line(move, plan) for move in survey.moves]
    if plan.moves:
        first = survey.moves.index(plan.moves[0])
        merits[first] = max(merits[first], (plan.worth - standing) / len(plan.moves))
    return riding.board_before_riding(survey, merits)


class _Street:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.army, self.to_go = survey, survey.army, survey.to_go
        self.line = min(tw.spaces_in(survey.army.manned), key=self.to_go.__getitem__)
        self.enemy_line = max(tw.spaces_in(survey.enemy.occupied), key=self.to_go.__getitem__)
        self.marches: dict[int, list[March]] = {self.line: []}  # By destination.
        self.boardings: list[MountUp] = []
        for move in survey.moves:
            if type(move) is March and move.piece.name != TOKEN:
                self.marches.setdefault(move.arrived.space, []).append(move)
            elif type(move) is MountUp and not survey.hangs_back(move.piece.name):
                self.boardings.append(move)

    def worth(self, line: int, power: float) -> float:
        """Of ending the moves with this power on this line: its income, and the better of attacking and waiting."""
        survey, weights = self.survey, self.survey.weights
        has_token = line == self.army.token
        income = weights.income * abs(line - self.army.token) / 2
        waiting = -survey.risk(power, survey.threat(line), has_token)
        if abs(line - self.enemy_line) > 1:
            return income + waiting
        target, defence = self.enemy_line, survey.theirs[self.enemy_line]
        if not survey.enemy.can_fight_on(target):
            return income + waiting + weights.victory
        wins = survey.chance_to_win(power, defence)
        prize = survey.stake(defence, target == survey.enemy.token)
        prize -= survey.risk(power, survey.threat(target, dead=[target]), has_token)
        attacking = wins * prize - (1 - wins) * survey.stake(power, has_token)
        return income + max(waiting, attacking + survey.impatience - weights.action_roll)

    def plans(self) -> Iterator[Plan]:
        """For each space that could be the line, a plan for each number of reinforcements."""
        survey = self.survey
        for line in self.marches:
            moves = self._retreat_to(line)
            if moves is None:
                continue
            power = survey.ours[line] + sum([survey.power[move.piece.name] for move in moves])
            progress = sum([survey.progress(move.piece.name, move.piece.space, line) for move in moves])
            if power or line == self.line:
                yield Plan(self.worth(line, power) + progress, line, power, moves)
            while step := self._best_step(line, moves):
                moves, power, progress = moves + step.moves, power + step.power, progress + step.progress
                yield Plan(self.worth(line, power) + progress, line, power, _boardings_first(moves, line))

    def _retreat_to(self, line: int) -> Moves | None:
        """The moves that take every fighter in front of this space back onto it, or None if that can't be done."""
        if self.to_go[line] <= self.to_go[self.line]:
            return ()
        power = self.survey.power
        fighters = [piece for piece in self.army.pieces() if power[piece.name]]
        ahead = [piece for piece in fighters if self.to_go[piece.space] < self.to_go[line]]
        room = min(self.army.capacity - self.army.crowd[line], self.survey.state.moves_left)
        if len(ahead) > room or self.to_go[self.army.token] < self.to_go[line]:
            return None
        marches = {move.piece: move for move in self.marches[line]}
        if any(self._able(piece) < ahead.count(piece) or piece not in marches for piece in ahead):
            return None
        return tuple([marches[piece] for piece in ahead])

    def _able(self, piece: Piece) -> int:
        """How many such pieces have yet to move, given that any of them has a move."""
        return 1 if piece.is_mount else self.survey.state.ready.count(piece)

    def _best_step(self, line: int, planned: Moves) -> Step | None:
        spare = self.survey.state.moves_left - len(planned)
        if not spare:
            return None
        steps = [step for step in self._steps(line, planned) if len(step.moves) <= spare and step.power > 0]
        return max(steps, key=lambda step: (step.power / len(step.moves), step.progress), default=None)

    def _steps(self, line: int, planned: Moves) -> Iterator[Step]:
        """Each way to add to the line after the planned moves: by marching, by boarding or by relief."""
        survey, army = self.survey, self.army
        moved = [move.piece for move in planned]
        arriving = [move.piece for move in planned if type(move) is March and move.arrived.space == line]
        leaving = [piece for piece in moved if piece.space == line]
        has_room = army.crowd[line] + len(arriving) - len(leaving) < army.capacity
        for march in self.marches[line] if has_room else ():
            name, origin = march.piece
            if moved.count(march.piece) < self._able(march.piece) and not survey.hangs_back(name):
                yield Step(survey.power[name], (march,), survey.progress(name, origin, line))
        for boarding in self.boardings:
            name, origin = boarding.piece
            mount = army.mount_named(boarding.mount.name)
            booked = [move for move in planned if type(move) is MountUp and move.mount == mount.piece]
            has_seat = len(mount.riders) + len(booked) < mount.seats
            if not has_seat or moved.count(boarding.piece) >= self._able(boarding.piece):
                continue
            power = riding.power_aboard(survey, boarding) - survey.power[name] * (origin == line)
            if mount.piece.space == line or mount.piece in arriving:
                yield Step(power, (boarding,), survey.progress(name, origin, line))
            elif has_room and not mount.riders and not mount.has_moved:
                for ride in survey.tables.moves.marches[mount.piece].among(only(line)):
                    yield Step(power, (boarding, ride), survey.progress(name, origin, line))
        if not has_room and not planned:
            yield from self._reliefs(line)

    def _reliefs(self, line: int) -> Iterator[Step]:
        """On a full line: its weakest piece steps back, and a stronger one takes its place."""
        survey = self.survey
        withdrawals = [
            march
            for to, marches in self.marches.items()
            for march in marches
            if march.piece.space == line and self.to_go[to] > self.to_go[line]
        ]
        if not withdrawals:
            return
        out = min(withdrawals, key=lambda march: (survey.power[march.piece.name], self.to_go[march.arrived.space]))
        for piece in [*survey.state.ready, *(mount.piece for mount in self.army.mounts if mount.can_move())]:
            for relief in survey.tables.moves.marches[piece].among(only(line)):
                yield Step(survey.power[piece.name] - survey.power[out.piece.name], (out, relief), 0.0)

    def behind_the_line(self, move: Any, plan: Plan) -> float:
        """The merit of a move that is no part of the plan."""
        if type(move) is March and move.piece.name == TOKEN:
            to = move.arrived.space
            return self.survey.token_gain(to) + self._danger(self.army.token, plan) - self._danger(to, plan)
        if type(move) not in (March, MountUp):
            return 0.0 if type(move) is str else -1.0
        survey, (name, origin) = self.survey, move.piece
        to = move.arrived.space if type(move) is March else move.mount.space
        room_ahead = self.to_go[to] - self.to_go[plan.line]
        if room_ahead < 0 or survey.hangs_back(name) or (origin == plan.line and to != origin):
            return -1.0
        if type(move) is MountUp:
            return riding.boarding(survey, move, self.to_go[to] - self.to_go[self.enemy_line] - 1)
        progress = survey.progress(name, origin, to)
        return progress + survey.weights.company * survey.ours[to] if progress > 0 else -1.0

    def _danger(self, token: int, plan: Plan) -> float:
        """What the token risks on this space: at once if it is the line, and less the further it is behind one."""
        survey, weights = self.survey, self.survey.weights
        behind = self.to_go[token] - self.to_go[plan.line]
        if behind <= 0 or (plan.line == self.army.token and not plan.power):
            defence = plan.power if behind == 0 else survey.ours[token]
            return weights.token * survey.chance_to_fall(defence, survey.threat(token))
        line_falls = survey.chance_to_fall(plan.power, survey.threat(plan.line, weights.horizon))
        return weights.token * weights.token_care * line_falls / behind


def _boardings_first(moves: Moves, line: int) -> Moves:
    """Riders get on before their mount sets off for the line."""
    return tuple(sorted(moves, key=lambda move: not (type(move) is MountUp and move.mount.space != line)))
