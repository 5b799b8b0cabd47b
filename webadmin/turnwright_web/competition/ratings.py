"""Ratings: OpenSkill's Bradley-Terry (full pairing) model, and Elo.

The OpenSkill update is Weng and Lin's formula with the `openskill` library's defaults, and the tests hold it to that
library's figures. The library itself copies every rating on each call, which is too slow for replaying a long history.
"""

from collections.abc import Mapping
from itertools import combinations
from math import log, sqrt, tanh
from typing import NamedTuple

from turnwright.league import Result

_TWICE_BETA_SQUARED = 2 * (25 / 6) ** 2
_TAU_SQUARED = (25 / 300) ** 2
_KAPPA = 0.0001
_ELO_K = 32
_ELO_SLOPE = log(10) / 800  # makes 1/2 + tanh(lead * slope)/2 equal to 1 / (1 + 10 ** (-lead / 400))


class Rating(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3
    elo: float = 1500.0
    played: int = 0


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

    shifts, certainties, surprises = [0.0] * len(teams), [0.0] * len(teams), [0.0] * len(teams)
    for one, other in combinations(range(len(teams)), 2):
        _, place, mu, variance, elo = teams[one]
        _, other_place, other_mu, other_variance, other_elo = teams[other]
        # Results and expectations are measured from a draw, so the other side's are their exact negatives.
        achieved = 0.5 if place < other_place else 0.0 if place == other_place else -0.5
        spread = sqrt(variance + other_variance + _TWICE_BETA_SQUARED)
        expected = 0.5 * tanh(0.5 * (mu - other_mu) / spread)  # the logistic curve, in a form that cannot overflow
        shift = (achieved - expected) / spread
        certainty = (0.25 - expected * expected) / (spread * spread * spread)
        surprise = achieved - 0.5 * tanh((elo - other_elo) * _ELO_SLOPE)
        shifts[one] += shift
        shifts[other] -= shift
        certainties[one] += certainty
        certainties[other] += certainty
        surprises[one] += surprise
        surprises[other] -= surprise

    changed = {}
    for index, (members, _, _, variance, _) in enumerate(teams):
        certainty = certainties[index] * sqrt(variance)
        elo_change = _ELO_K * surprises[index] / (len(teams) - 1)
        for player, (mu, _, elo, played), own_variance in members:
            sigma = sqrt(own_variance * max(1 - own_variance * certainty, _KAPPA))
            changed[player] = Rating(mu + own_variance * shifts[index], sigma, elo + elo_change, played + 1)
    return changed
