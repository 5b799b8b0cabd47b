"""Advice on buying and placing."""

from functools import cached_property
from typing import Any

from turnwright_homestead.advice.survey import Survey
from turnwright_homestead.moves import Buy, Place, PlaceRider
from turnwright_homestead.tables import income_of

HOME = 2  # The steps from the token within which a unit is still at home.
FASTEST_USEFUL = 5


def buying(survey: Survey) -> list[float]:
    shop = _Shop(survey)
    return [shop.bargain(move.kind) if type(move) is Buy else shop.saving() for move in survey.moves]


class _Shop:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        army, tables = survey.army, survey.tables
        walk = survey.ground.distances[army.token]
        at_home = [name for name, space in army.foot if walk[space] <= HOME]
        for kind, number in army.travelling.items():
            at_home += [kind] * number
        self.free_seats = sum([tables.seats[kind] for kind in at_home])
        self.free_seats += sum([m.seats - len(m.riders) for m in army.mounts if walk[m.piece.space] <= HOME + 1])
        fighters = [kind for kind in at_home if kind in tables.can_ride and not survey.hangs_back(kind)]
        self.waiting = sorted([survey.us.powers[kind] for kind in fighters], reverse=True)

    @cached_property
    def is_pressed(self) -> bool:
        """Whether the enemy could be at the token before coins saved now became units."""
        return bool(self.survey.threat(self.survey.army.token, turns=2))

    @cached_property
    def surplus(self) -> float:
        """What any purchase loses when the army is already the larger: its moves are better spent on advancing."""
        survey = self.survey
        return survey.weights.surplus * survey.lead * len(survey.army.pieces())

    def saving(self) -> float:
        """Coins are worth keeping for something better that the next income would pay for."""
        survey = self.survey
        coins = survey.army.coins
        next_turn = coins + min(income_of(survey.match, survey.seat), survey.state.bank)
        dearer = [kind for kind, cost in survey.leader.costs.items() if coins < cost <= next_turn]
        if not dearer or self.is_pressed:
            return 0.0
        return survey.weights.saving * max(map(self.bargain, dearer))

    def bargain(self, kind: str) -> float:
        survey = self.survey
        worth = self._as_mount(kind) if survey.tables.seats[kind] else self._as_fighter(kind)
        worth += self._for_its_icon(kind) - self.surplus
        return float(worth / survey.leader.costs[kind] ** survey.weights.thrift)

    def _as_fighter(self, kind: str) -> float:
        survey, weights = self.survey, self.survey.weights
        speed = min(survey.tables.speeds[kind], FASTEST_USEFUL)
        owned = len(survey.army.in_play(kind)) + survey.army.travelling.get(kind, 0)
        power = survey.leader.attacks[kind] + survey.us.bonuses[kind] / (1 + owned)
        return power * (1 + weights.speed * (speed - 2)) - weights.upkeep * len(self.waiting)

    def _as_mount(self, kind: str) -> float:
        survey, tables = self.survey, self.survey.tables
        unseated = self.waiting[self.free_seats :]
        riders = unseated[: tables.seats[kind]]
        ride = survey.weights.seat * min(tables.speeds[kind], FASTEST_USEFUL) * sum(riders)
        if riders and not self.free_seats and not survey.army.mounts:
            ride += survey.weights.first_mount * tables.speeds[kind] ** 2
        return ride + tables.attack_per_rider[kind] * len(riders)

    def _for_its_icon(self, kind: str) -> float:
        """One Sniper or Intel is enough to use every face with its icon."""
        survey, tables = self.survey, self.survey.tables
        if kind not in tables.snipers and kind not in tables.intels:
            return 0.0
        if kind in survey.army.travelling or survey.army.in_play(kind):
            return 0.0
        faces = sum([face.icon == kind for face in survey.leader.die])
        return faces * (survey.weights.sniper if kind in tables.snipers else survey.weights.intel)


def placing(survey: Survey) -> list[float]:
    return [_placing(survey, move) for move in survey.moves]


def _placing(survey: Survey, move: Any) -> float:
    """Mounts come first and then their riders, while a move is left to ride with. The strongest go in front."""
    if type(move) is Place:
        kind, space = move.arrived
        forward = survey.to_go[survey.army.token] - survey.to_go[space]
        if survey.hangs_back(kind):
            return 0.5 - 0.1 * forward
        if survey.tables.seats[kind]:
            return 5 + forward
        return 2 + forward + 0.1 * survey.power[kind]
    if type(move) is PlaceRider:
        must_ride_off = not survey.threat(survey.army.token)
        if survey.hangs_back(move.kind) or (survey.state.moves_left == 1 and must_ride_off):
            return -1.0
        return 4 + 0.1 * survey.power[move.kind]
    return 0.0
