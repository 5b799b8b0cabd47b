"""The standings, the champion and the ratings of a `season_model.League`, by the formulas of docs/organising.md.

A remark that starts with "Unwritten" marks a case that the manual leaves open, where this follows the product's choice.
"""

from dataclasses import dataclass, field
from fractions import Fraction

from openskill.models import BradleyTerryFull

from tests.league.season_model import CONFIRMED

HALF = Fraction(1, 2)


@dataclass
class Line:
    """What one result, bye or missed round is worth to a player."""

    points: Fraction
    kind: str
    score_for: Fraction = Fraction(0)
    score_against: Fraction = Fraction(0)
    lowest_wins: bool = False

    @property
    def signed_score(self):
        return -self.score_for if self.lowest_wins else self.score_for

    @property
    def signed_difference(self):
        difference = self.score_for - self.score_against
        return -difference if self.lowest_wins else difference


@dataclass
class Row:
    points: Fraction
    played: int
    wins: int
    draws: int
    losses: int
    byes: int
    score_for: Fraction
    score_against: Fraction
    tiebreaks: dict[str, Fraction] = field(default_factory=dict)
    rank: int = 0


@dataclass
class Term:
    """One result's or one unplayed round's part in Buchholz and Sonneborn-Berger."""

    buchholz: Fraction
    sonneborn_berger: Fraction
    by_choice: bool = False


@dataclass
class Rating:
    elo: float = 1500
    mu: float = 25
    sigma: float = 25 / 3
    played: int = 0


def standings(league):
    rows = {player: _row(league, player) for player in league.entries}
    keys = {player: [row.points] for player, row in rows.items()}
    for name in league.rules.tiebreaks:
        for player, row in rows.items():
            level = [other for other in rows if keys[other] == keys[player]]
            row.tiebreaks[name] = _tiebreak(name, league, rows, player, level)
        keys = {player: [*keys[player], row.tiebreaks[name]] for player, row in rows.items()}
    for player, row in rows.items():
        row.rank = 1 + sum(key > keys[player] for key in keys.values())
    return rows


def ranks(league):
    return {player: row.rank for player, row in standings(league).items()}


def champions(league):
    if league.playoff:
        return {league.playoff_winner} - {None}
    rows = standings(league)
    if not league.closed or not any(row.played for row in rows.values()):
        return set()
    return {player for player, row in rows.items() if row.rank == 1}


def ratings(league, game=""):
    """Overall, or in one game. The sort is stable, so results of the same time stay in order of entry."""
    book = {}
    counted = [result for result in league.results if result.status == CONFIRMED and game in ("", result.game)]
    for result in sorted(counted, key=lambda result: result.played):
        present = [finish.player for finish in result.finishes if not finish.no_show]
        if len(present) > 1:
            book |= _rated(result, {player: book.get(player, Rating()) for player in present})
    return book


def _rated(result, before):
    openskill = BradleyTerryFull()
    teams = [[openskill.rating(old.mu, old.sigma)] for old in before.values()]
    skills = openskill.rate(teams, ranks=[result.place_of(player) for player in before])
    after = {}
    for (player, old), [skill] in zip(before.items(), skills, strict=True):
        surprises = [
            _share(result, player, other) - 1 / (1 + 10 ** ((before[other].elo - old.elo) / 400))
            for other in before
            if other != player
        ]
        after[player] = Rating(old.elo + 32 * _mean(surprises), skill.mu, skill.sigma, old.played + 1)
    return after


def _mean(numbers):
    return sum(numbers) / len(numbers)


def _share(result, player, other):
    """1 for finishing above the other, a half for level and 0 for below."""
    own, theirs = result.place_of(player), result.place_of(other)
    return HALF if own == theirs else Fraction(own < theirs)


def _results_of(league, player):
    return [result for result in league.league_results if player in result.players]


def _lines(league, player):
    played = [_result_line(league.rules, result, player) for result in _results_of(league, player)]
    return played + _unplayed_rounds(league, player)


def _best_lines(league, player):
    def merit(line):
        """Unwritten: of lines with equal points, a win counts first, then any result, then the better scores."""
        is_result = line.kind in ("win", "draw", "loss")
        return line.points, line.kind == "win", is_result, line.signed_difference, line.signed_score

    return sorted(_lines(league, player), key=merit, reverse=True)[: league.rules.best_of]


def _row(league, player):
    """Unwritten: only the points and tie-breaks keep to the best N. The other columns show every result."""
    lines = _lines(league, player)
    kinds = [line.kind for line in lines]
    adjustment = sum(Fraction(one.points) for one in league.adjustments if one.player == player)
    return Row(
        points=sum(line.points for line in _best_lines(league, player)) + adjustment,
        played=len(_results_of(league, player)),
        wins=kinds.count("win"),
        draws=kinds.count("draw"),
        losses=kinds.count("loss"),
        byes=kinds.count("assigned bye") + kinds.count("requested bye"),
        score_for=sum(line.score_for for line in lines),
        score_against=sum(line.score_against for line in lines),
    )


def _result_line(rules, result, player):
    if result.finish_of(player).no_show:
        return Line(Fraction(0), "loss")
    place = result.place_of(player)
    sharing = sum(result.place_of(other) == place for other in result.players)
    kind = "loss" if place > 1 else "draw" if sharing > 1 else "win"
    if rules.place_points:
        points = _mean(_ladder(rules, len(result.players))[place - 1 : place - 1 + sharing])
    else:
        points = _worth(rules)[kind]
    scores = {one.player: Fraction(one.score) for one in result.finishes if one.score is not None}
    if player not in scores or len(scores) < 2:
        return Line(points, kind)
    own = scores.pop(player)
    return Line(points, kind, own, _mean(scores.values()), result.lowest_wins)


def _ladder(rules, size):
    large_enough = [ladder for ladder in rules.place_points if len(ladder) >= size]
    ladder = min(large_enough, key=len) if large_enough else max(rules.place_points, key=len)
    return [Fraction(points) for points in ladder + [0] * size]


def _worth(rules):
    """Unwritten: by place, a draw is everyone level at the largest table, and a loss is last place there."""
    if not rules.place_points:
        return {
            "win": Fraction(rules.win_points),
            "draw": Fraction(rules.draw_points),
            "loss": Fraction(rules.loss_points),
        }
    ladder = [Fraction(points) for points in max(rules.place_points, key=len)]
    return {"win": ladder[0], "draw": _mean(ladder), "loss": ladder[-1]}


def _unplayed_rounds(league, player):
    """Unwritten: once a withdrawn player is brought back, the rounds that they were away for count as missed."""
    rules, withdrawn_after = league.rules, league.entries[player]
    lines = []
    for round in league.rounds:
        if player in round.byes:
            points = _worth(rules)["win"] if rules.bye_points is None else Fraction(rules.bye_points)
            lines.append(Line(points, "assigned bye"))
        elif player in round.players:
            continue
        elif player in league.excused(round.number):
            lines.append(Line(Fraction(rules.requested_bye_points), "requested bye"))
        elif withdrawn_after is not None and round.number > withdrawn_after:
            lines.append(Line(Fraction(0), "withdrawn"))
        else:
            lines.append(Line(Fraction(rules.missed_round_points), "missed"))
    return lines


def _tiebreak(name, league, rows, player, level):
    best = _best_lines(league, player)
    match name:
        case "score-for":
            return sum(line.signed_score for line in best)
        case "score-difference":
            return sum(line.signed_difference for line in best)
        case "wins":
            return sum(line.kind == "win" for line in best)
        case "head-to-head":
            attended = [result for result in _results_of(league, player) if not result.finish_of(player).no_show]
            rivals = set(level) - {player}
            return sum(_share(result, player, other) for result in attended for other in rivals & set(result.players))
        case "buchholz":
            return sum(term.buchholz for term in _terms(league, rows, player))
        case "buchholz-cut1":
            terms = sorted(_terms(league, rows, player), key=lambda term: (not term.by_choice, term.buchholz))
            return sum(term.buchholz for term in terms[1:])
        case "sonneborn-berger":
            return sum(term.sonneborn_berger for term in _terms(league, rows, player))
    raise ValueError(name)


def _points_as_opponent(league, rows, player):
    """Unwritten: a round after withdrawing is a draw only if, at 0 points, it is among the best N."""
    after_leaving = sum(line.kind == "withdrawn" for line in _best_lines(league, player))
    return rows[player].points + after_leaving * _worth(league.rules)["draw"]


def _terms(league, rows, player):
    worth, own = _worth(league.rules), rows[player].points
    terms = []
    for result in _results_of(league, player):
        points = {other: _points_as_opponent(league, rows, other) for other in result.players if other != player}
        stand_in = min(own, _mean(points.values()))
        if result.finish_of(player).no_show:
            terms.append(Term(stand_in, Fraction(0), by_choice=True))
        elif all(result.finish_of(other).no_show for other in points):
            terms.append(Term(stand_in, stand_in))
        else:  # Unwritten: where two or more turned up, a no-show is an opponent like any other.
            weighted = [points[other] * _share(result, player, other) for other in points]
            terms.append(Term(_mean(points.values()), _mean(weighted)))
    for line in _unplayed_rounds(league, player):
        stand_in = min(own, worth["draw"] * len(league.rounds))
        # Unwritten: the round is won, drawn or lost against the stand-in by the points that it earned.
        share = 1 if line.points >= worth["win"] else HALF if line.points > worth["loss"] else 0
        terms.append(Term(stand_in, stand_in * share, by_choice=line.kind != "assigned bye"))
    return terms
