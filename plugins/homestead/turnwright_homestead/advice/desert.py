"""Advice on moving in the desert: guard the token, make the best strike that the moves allow, or else close in."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import turnwright as tw
from turnwright_homestead import odds
from turnwright_homestead.advice import riding
from turnwright_homestead.advice.survey import Survey
from turnwright_homestead.moves import March, MountUp
from turnwright_homestead.state import TOKEN

SNIPERS_VIEW = 1.5  # The merit of a Sniper having anyone in sight.


class Striker(NamedTuple):
    """One of an attacking party: where it stands now, where it will fight from, and its move if those differ."""

    start: int
    post: int
    march: March | None = None


class Strike(NamedTuple):
    """An attack, with the squares of those who will make it and the moves that get them there."""

    worth: float
    party: tuple[int, ...]
    moves: tuple[March, ...]


NO_STRIKE = Strike(0.0, (), ())


def moving(survey: Survey) -> list[float]:
    desert = Desert(survey)
    strikes = [NO_STRIKE, *desert.strikes()]
    standing = max([strike.worth for strike in strikes if not strike.moves])
    best = max(strikes, key=lambda strike: strike.worth - survey.weights.move * len(strike.moves))
    merits = []
    for move in survey.moves:
        merit = desert.merit(move)
        if best.moves and move is best.moves[0]:
            merit = max(merit, (best.worth - standing) / len(best.moves))
        elif type(move) in (March, MountUp) and move.piece.space in best.party:
            merit -= best.worth
        merits.append(merit)
    return riding.board_before_riding(survey, merits)


class Desert:
    """A survey of the desert, with what our token risks where it stands."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.army, self.ground = survey, survey.army, survey.ground
        self.guard_posts = self.ground.neighbours[self.army.token]
        self.danger = self._danger(self.army.token)
        self.furthest = self.ground.income(survey.seat, self.army) - 1
        self._threats: dict[int, float] = {}
        self._departures: dict[int, float] = {}

    def _danger(self, token: int, changes: dict[int, float] | None = None, dead: Collection[int] = ()) -> float:
        """What the token risks on this square, after changes to our power by square, and without some enemies."""
        survey, weights = self.survey, self.survey.weights
        later = survey.threat(token, weights.horizon, dead)
        if not later:
            return 0.0
        guards = sorted([(changes or {}).get(post, survey.ours[post]) for post in self.ground.neighbours[token]])
        defence = sum(guards[-self.ground.most_helpers :])
        is_exposed = not all(guards)
        falls_now = survey.chance_to_fall(defence, survey.threat(token, dead=dead)) if is_exposed else 0.0
        return weights.token * (falls_now + weights.token_care * survey.chance_to_fall(defence, later))

    def _guarding(self, changes: dict[int, float]) -> float:
        """How much safer the token is for these changes."""
        if not self.danger or not any(post in changes for post in self.guard_posts):
            return 0.0
        return self.danger - self._danger(self.army.token, changes)

    def strikes(self) -> Iterator[Strike]:
        """For each target and each square beside it, the attack from there with no helper, one and two."""
        survey, neighbours = self.survey, self.ground.neighbours
        arrivals: dict[int, list[March]] = {}
        for move in survey.moves:
            if type(move) is March and move.piece.name != TOKEN and not survey.hangs_back(move.piece.name):
                arrivals.setdefault(move.arrived.space, []).append(move)
        for target in tw.spaces_in(survey.enemy.manned):
            for origin in neighbours[target]:
                if survey.ours[origin]:
                    yield from self._strikes_led_by(Striker(origin, origin), target, arrivals)
                elif origin in arrivals:
                    march = max(arrivals[origin], key=lambda move: survey.power[move.piece.name])
                    yield from self._strikes_led_by(Striker(march.piece.space, origin, march), target, arrivals)

    def _strikes_led_by(self, main: Striker, target: int, arrivals: dict[int, list[March]]) -> Iterator[Strike]:
        party = [main]
        yield self._strike(party, target)
        for _ in range(self.ground.most_helpers):
            helpers = self._helpers(party, arrivals)
            if not helpers:
                return
            party.append(max(helpers, key=lambda helper: self.survey.ours[helper.start]))
            yield self._strike(party, target)

    def _helpers(self, party: list[Striker], arrivals: dict[int, list[March]]) -> list[Striker]:
        """Who else stands beside the party's main fighter, or could with a move that is left."""
        survey = self.survey
        starts = [striker.start for striker in party]
        taken = [striker.post for striker in party]
        posts = [post for post in self.ground.neighbours[party[0].post] if post not in taken]
        helpers = [Striker(post, post) for post in posts if survey.ours[post]]
        if len([striker for striker in party if striker.march]) < survey.state.moves_left:
            helpers += [Striker(march.piece.space, post, march) for post in posts for march in arrivals.get(post, ())]
        return [helper for helper in helpers if helper.start not in starts]

    def _strike(self, party: list[Striker], target: int) -> Strike:
        survey, weights = self.survey, self.survey.weights
        moves = tuple([striker.march for striker in party if striker.march])
        power = sum([survey.ours[striker.start] for striker in party])
        defenders = odds.best_party(survey.tables, survey.theirs, target)
        defence = sum([survey.theirs[square] for square in defenders])
        wins = survey.chance_to_win(power, defence)
        worth = wins * survey.stake(defence, target == survey.enemy.token) - (1 - wins) * survey.stake(power)
        worth += survey.impatience - weights.action_roll
        worth += self.safety_gained(party, target, wins)
        worth += sum([survey.progress(move.piece.name, move.piece.space, move.arrived.space) for move in moves])
        return Strike(worth, tuple([striker.post for striker in party]), moves)

    def safety_gained(self, party: list[Striker], target: int, wins: float) -> float:
        """How much safer our token is likely to be after an attack. The party's first is its main fighter."""
        survey = self.survey
        if not self.danger:
            return 0.0
        after_defeat = {striker.start: 0.0 for striker in party}
        if target == survey.enemy.token:
            return wins * self.danger + (1 - wins) * self._guarding(after_defeat)
        main, *helpers = party
        after_victory = after_defeat | {target: survey.ours[main.start]}
        after_victory |= {helper.post: survey.ours[helper.start] for helper in helpers}
        dead = odds.best_party(survey.tables, survey.theirs, target)
        relief = self.danger - self._danger(self.army.token, after_victory, dead)
        return wins * relief + (1 - wins) * self._guarding(after_defeat)

    def merit(self, move: Any) -> float:
        """Of a move that is no part of a strike."""
        survey = self.survey
        if type(move) is MountUp:
            origin, to = move.piece.space, move.mount.space
            changes = {origin: 0.0, to: survey.ours[to] + riding.power_aboard(survey, move)}
            return riding.boarding(survey, move, survey.to_go[to] - 1) + self._guarding(changes)
        if type(move) is not March:
            return 0.0 if type(move) is str else -1.0
        (name, origin), to = move.piece, move.arrived.space
        if name == TOKEN:
            return survey.token_gain(to) + self.danger - self._danger(to) - survey.weights.move
        return self.relocation(name, origin, to)

    def relocation(self, name: str, origin: int, to: int) -> float:
        survey, weights = self.survey, self.survey.weights
        power = survey.power[name]
        merit = self._guarding({origin: 0.0, to: power})
        if origin in self.guard_posts and to not in self.guard_posts and self.army.travelling:
            merit += weights.move  # It makes room for one that is waiting to be placed.
        if survey.hangs_back(name):
            sights, targets = self.ground.sights, survey.enemy.held
            return merit + SNIPERS_VIEW * (bool(sights[to] & targets) - bool(sights[origin] & targets)) - 0.1
        if origin not in self._departures:
            self._departures[origin] = self._standing(survey.ours[origin], origin, origin)
        merit += self._standing(power, origin, to) - self._departures[origin]
        merit += weights.income * max(self.ground.distances[self.army.token][to] - self.furthest, 0)
        return merit + survey.progress(name, origin, to)

    def _standing(self, power: float, origin: int, square: int) -> float:
        """How well a piece that was on `origin` stands on this square: its company, less what it risks."""
        survey = self.survey
        friends = sorted([survey.ours[near] for near in self.ground.neighbours[square] if near != origin])
        aid = sum(friends[-self.ground.most_helpers :])
        if square not in self._threats:
            self._threats[square] = survey.threat(square)
        share = power / (power + aid) if power else 0.0
        return survey.weights.company * aid - share * survey.risk(power + aid, self._threats[square])
