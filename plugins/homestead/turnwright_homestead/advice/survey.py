"""One seat's look at a position: the power of each piece, the threats, and what a combat would be worth."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from statistics import fmean, pvariance
from typing import Any, NamedTuple

from turnwright_homestead.advice.weights import BY_MAP, Weights
from turnwright_homestead.combat import Fighter, icon_bonus
from turnwright_homestead.leaders import MOVES_IN_A_TURN, Leader
from turnwright_homestead.state import Army, Match
from turnwright_homestead.tables import Tables, leader_of

USUAL_ENEMIES = 3  # In a combat, for a bonus that counts them.
SHARE_OF_BONUS = 0.5  # Like units fight together, and only one of them gets the bonus.
ICON_VARIANCE = 8  # About what the icons add to the variance of the difference between two totals.
LOGISTIC_SCALE = 0.6  # Of the logistic curve that is nearest to a normal one with a standard deviation of 1.


class Profile(NamedTuple):
    """A character's figures, averaged over its die."""

    bonuses: dict[str, float]  # By kind: what its icon adds to a combat.
    powers: dict[str, float]  # By kind: its attack and a share of that bonus.
    attacking: float  # What the die and the ability add to an attack.
    defending: float
    variance: float  # Of the die's number.


@lru_cache(maxsize=64)
def _profile(tables: Tables, leader: Leader) -> Profile:
    bonuses = {}
    for kind, attack in leader.attacks.items():
        alone = [Fighter(kind, attack)]
        bonuses[kind] = fmean([icon_bonus(tables, face.icon, alone, USUAL_ENEMIES) for face in leader.die])
    powers = {kind: attack + SHARE_OF_BONUS * bonuses[kind] for kind, attack in leader.attacks.items()}
    numbers = [face.number for face in leader.die]
    mean = fmean(numbers)
    return Profile(bonuses, powers, mean + leader.attack_bonus, mean + leader.defence_bonus, pvariance(numbers))


class Raider(NamedTuple):
    """An enemy piece that could attack next turn."""

    power: float
    space: int
    speed: int


class Survey:
    """What the ratings of all of a seat's moves share. Power is attack, with an allowance for icons."""

    def __init__(self, match: Match, seat: int, moves: Sequence[Any]) -> None:
        self.match, self.seat, self.moves = match, seat, moves
        self.state, self.tables, self.ground = match.state, match.tables, match.tables.ground
        self.army, self.enemy = match.state.armies[seat], match.state.armies[1 - seat]
        self.leader, self.rival = leader_of(match, seat), leader_of(match, 1 - seat)
        self.us, self.them = _profile(self.tables, self.leader), _profile(self.tables, self.rival)
        self.weights: Weights = BY_MAP[match.options["map"]]
        self.to_go = self.ground.distances[self.enemy.token]  # By space.
        lateness = (match.round / match.options["round-limit"]) ** 2
        self.impatience: float = self.weights.impatience * lateness
        self._step: float = self.weights.progress + self.weights.haste * lateness
        self._spread = LOGISTIC_SCALE * math.sqrt(self.us.variance + self.them.variance + ICON_VARIANCE)

    def _powers(self, army: Army, profile: Profile) -> dict[str, float]:
        powers = profile.powers.copy()
        for mount in army.mounts:
            load = sum([powers[rider] + self.tables.attack_per_rider[mount.kind] for rider in mount.riders])
            powers[mount.piece.name] = load + powers[mount.kind] if mount.riders else 0.0
        return powers

    @cached_property
    def power(self) -> dict[str, float]:
        """By the name of a piece of ours. A mount's includes its riders'."""
        return self._powers(self.army, self.us)

    @cached_property
    def enemy_power(self) -> dict[str, float]:
        return self._powers(self.enemy, self.them)

    def _by_space(self, army: Army, power: dict[str, float]) -> list[float]:
        found = [0.0] * len(army.crowd)
        for name, space in army.pieces():
            found[space] += power[name]
        return found

    @cached_property
    def ours(self) -> list[float]:
        """Our power, by space."""
        return self._by_space(self.army, self.power)

    @cached_property
    def theirs(self) -> list[float]:
        return self._by_space(self.enemy, self.enemy_power)

    @cached_property
    def raiders(self) -> list[Raider]:
        """Strongest first. Those still travelling count from the space where they would best be placed."""
        gate = min(self.ground.zones[self.enemy.token], key=self.ground.distances[self.army.token].__getitem__)
        power, speeds = self.enemy_power, self.tables.speeds
        raiders = [Raider(power[name], space, speeds[name]) for name, space in self.enemy.pieces() if power[name]]
        coming = [kind for kind, number in self.enemy.travelling.items() for _ in range(number)]
        fighters = sorted([kind for kind in coming if kind in self.tables.can_ride], key=power.__getitem__)
        for kind in coming:
            if self.tables.seats[kind] and fighters:  # There are moves to load one mount and ride it.
                riders = [fighters.pop() for _ in range(min(len(fighters), MOVES_IN_A_TURN - 1))]
                raiders.append(Raider(sum([power[rider] for rider in riders]), gate, speeds[kind]))
                break
        raiders += [Raider(power[kind], gate, speeds[kind]) for kind in fighters]
        return sorted(raiders, reverse=True)

    def threat(self, space: int, turns: float = 1, dead: Collection[int] = ()) -> float:
        """The power of the three strongest enemies who could attack this space in time, if nothing were in the way."""
        walk = self.ground.distances[space]
        near = [power for power, at, speed in self.raiders if walk[at] <= turns * speed + 1 and at not in dead]
        return sum(near[:MOVES_IN_A_TURN])

    def chance_to_win(self, attack: float, defence: float) -> float:
        """Of our attack."""
        return self._chance(attack + self.us.attacking - defence - self.them.defending)

    def chance_to_fall(self, defence: float, threat: float) -> float:
        """Of our defence against that threat, which may be none."""
        return self._chance(threat + self.them.attacking - defence - self.us.defending) if threat else 0.0

    def _chance(self, lead: float) -> float:
        return 0.5 + math.tanh(lead / self._spread / 2) / 2

    def stake(self, power: float, has_token: bool = False) -> float:
        """What the side with this power loses if it is beaten."""
        return power + self.weights.victory + self.weights.token * has_token

    def risk(self, defence: float, threat: float, has_token: bool = False) -> float:
        """What we expect to lose to the threat. The enemy won't make an attack that costs it more than us."""
        if not threat:
            return 0.0
        falls = self.chance_to_fall(defence, threat)
        loss = falls * self.stake(defence, has_token) - (1 - falls) * self.stake(threat)
        return self.weights.caution * max(loss, 0.0)

    def progress(self, name: str, origin: int, to: int) -> float:
        """The worth of the ground that a piece of ours would gain."""
        return self._step * self.power[name] * (self.to_go[origin] - self.to_go[to])

    def hangs_back(self, name: str) -> bool:
        """Whether it is a Sniper that is too weak to be worth risking in a combat."""
        return name in self.tables.snipers and self.leader.attacks[name] < 2

    def token_gain(self, to: int) -> float:
        """The worth of the token's step to this space, dangers aside."""
        weights = self.weights
        to_goal = self.ground.distances[self.ground.goals[self.seat]]
        before, after = to_goal[self.army.token], to_goal[to]
        if after == 0:
            return 10 * weights.token
        pull = weights.token_step + weights.token_lead * self.lead + weights.token_dash / min(before, after)
        return (before - after) * pull

    @cached_property
    def lead(self) -> float:
        """By how much our army is the stronger, as a share of both: 0 if it isn't."""
        ours, theirs = sum(self.ours), sum(self.theirs)
        return (ours - theirs) / (ours + theirs) if ours > theirs else 0.0
