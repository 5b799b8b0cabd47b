"""Ratings: OpenSkill's Bradley-Terry (full pairing) model, and Elo.

The OpenSkill update is Weng and Lin's formula with the `openskill` library's defaults, and the tests hold it to that
library's figures. The library itself copies every rating on each call, which is too slow for replaying a long history.
"""

from collections.abc import Iterable, Mapping
from math import sqrt, tanh
from typing import NamedTuple

from turnwright_web.competition.results import Result

_TWICE_BETA_SQUARED = 2 * (25 / 6) ** 2
_TAU_SQUARED = (25 / 300) ** 2
_KAPPA = 0.0001
_ELO_K = 32


class Rating(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3
    elo: float = 1500.0
    played: int = 0

    @property
    def skill(self) -> float:
        """The OpenSkill rating to show: an estimate that the player very probably exceeds."""
        return self.mu - 3 * self.sigma


_NEW = Rating()


def rate(result: Result, current: Mapping[int, Rating]) -> dict[int, Rating]:
    """The ratings that `result` changes. A player who is not in `current` is new.

    No-shows, and sides made only of guests and bots, are left out. A guest in a rated team stands in as a new player.
    """
    teams = []
    for players, place, _, forfeit in result.sides:
        if forfeit or players.count(None) == len(players):
            continue
        members = []
        mu = variance = elo = 0.0
        for player in players:
            old = _NEW if player is None else current.get(player, _NEW)
            own_variance = old.sigma * old.sigma + _TAU_SQUARED
            mu += old.mu
            variance += own_variance
            elo += old.elo
            if player is not None:
                members.append((player, old, own_variance))
        teams.append((members, place, mu, variance, elo / len(players)))
    if len(teams) < 2:
        return {}

    changed = {}
    for members, place, mu, variance, elo in teams:
        shift = certainty = surprise = 0.0
        for others, other_place, other_mu, other_variance, other_elo in teams:
            if others is members:
                continue
            achieved = 1.0 if place < other_place else 0.5 if place == other_place else 0.0
            spread = sqrt(variance + other_variance + _TWICE_BETA_SQUARED)
            expected = 0.5 + 0.5 * tanh((mu - other_mu) / spread / 2)  # the logistic curve, which cannot overflow
            shift += (achieved - expected) / spread
            certainty += expected * (1 - expected) / spread**3
            surprise += achieved - 1 / (1 + 10 ** ((other_elo - elo) / 400))
        certainty *= sqrt(variance)
        elo_change = _ELO_K * surprise / (len(teams) - 1)
        for player, old, own_variance in members:
            sigma = sqrt(own_variance * max(1 - own_variance * certainty, _KAPPA))
            changed[player] = Rating(old.mu + own_variance * shift, sigma, old.elo + elo_change, old.played + 1)
    return changed


def replay(results: Iterable[Result]) -> dict[int, Rating]:
    """Everyone's rating after `results`, which come in the order played."""
    ratings: dict[int, Rating] = {}
    for result in results:
        ratings.update(rate(result, ratings))
    return ratings
