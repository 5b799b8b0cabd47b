"""The ratings, by the formulas of docs/organising.md."""

from dataclasses import dataclass
from statistics import mean

from openskill.models import BradleyTerryFull

from tests.league.model.records import CONFIRMED


@dataclass
class Rating:
    elo: float = 1500
    mu: float = 25
    sigma: float = 25 / 3
    played: int = 0


def table(league, game=""):
    """Overall, or in one game. The sort is stable, so results of the same time stay in order of entry."""
    book = {}
    counted = [result for result in league.results if result.status == CONFIRMED and game in ("", result.game)]
    for result in sorted(counted, key=lambda result: result.played):
        present = [finish for finish in result.finishes if not finish.no_show]
        if len(present) > 1:
            sides = {one.player: {name: book.get(name, Rating()) for name in one.members} for one in present}
            book |= _rated(result, sides)
    return book


def _rated(result, sides):
    openskill = BradleyTerryFull()
    teams = [[openskill.rating(old.mu, old.sigma) for old in members.values()] for members in sides.values()]
    skills = openskill.rate(teams, ranks=[result.place_of(side) for side in sides])
    elo = {side: mean(old.elo for old in members.values()) for side, members in sides.items()}
    after = {}
    for (side, members), new_skills in zip(sides.items(), skills, strict=True):
        surprises = [
            result.share(side, other) - 1 / (1 + 10 ** ((elo[other] - elo[side]) / 400))
            for other in sides
            if other != side
        ]
        for (name, old), skill in zip(members.items(), new_skills, strict=True):
            after[name] = Rating(old.elo + 32 * mean(surprises), skill.mu, skill.sigma, old.played + 1)
    return after
