"""The table of a `League`, and that of its squads, by docs/league-rules.md."""

from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from functools import cached_property

from tests.league.model.formulas import POINTS, POINTS_FORMULAS, NoScore, Record, Side, mean
from tests.league.model.records import Finish, Result

HALF = Fraction(1, 2)


@dataclass(eq=False)
class Line:
    """What one result, bye or missed round is worth to an entrant."""

    points: Fraction
    kind: str
    round_number: int | None = None
    side: Side | None = None
    score_for: Fraction = Fraction(0)
    score_against: Fraction = Fraction(0)

    @property
    def sign(self):
        return -1 if self.side and self.side.result.lowest_wins else 1

    @property
    def signed_score(self):
        return self.sign * self.score_for

    @property
    def signed_difference(self):
        return self.sign * (self.score_for - self.score_against)


@dataclass(eq=False)
class Row:
    """An entrant's, or a squad's."""

    members: list[str]
    record: Record
    figures: dict[str, Fraction]
    """Under the names that the product's rows give them."""
    values: list[Fraction | None] = field(default_factory=list)
    """One for each column and tie-break. None comes last."""
    merit: list = field(default_factory=list)
    rank: int | None = None


@dataclass
class Term:
    """One result's or one unplayed round's part in Buchholz and Sonneborn-Berger."""

    buchholz: Fraction
    sonneborn_berger: Fraction
    by_choice: bool = False


class Standings:
    def __init__(self, league):
        self.league, self.rules = league, league.rules
        self.columns = self.rules.columns or [POINTS]
        self.worth = _worth(self.rules)
        self.lines = {player: self._result_lines(player) + self._unplayed_rounds(player) for player in league.entries}
        self.best = {player: _best(lines, self.rules.best_of) for player, lines in self.lines.items()}

        self.rows = {player: self._row([player]) for player in league.entries}
        squads = league.members if self.rules.grouping == "squads" else {}
        self.squads = {squad.name: self._row(members) for squad, members in squads.items()}
        for row in [*self.rows.values(), *self.squads.values()]:
            row.record.opponents = [self.rows[other].record for one in row.members for other in self._opponents(one)]

        for players in league.divisions.values():
            self._rank([self.rows[player] for player in players], self.rules.minimum_games)
        self._rank(list(self.squads.values()), minimum_games=0)

    @cached_property
    def overall(self):
        """The rank across divisions of those who have one: by tier, then by rank, then as in one table."""
        as_one = {player: Row(row.members, row.record, row.figures) for player, row in self.rows.items()}
        self._rank(list(as_one.values()), self.rules.minimum_games)
        tier_of = self.league.tier_of
        ranked = {one: (tier_of(one), row.rank, as_one[one].rank) for one, row in self.rows.items() if row.rank}
        return {player: 1 + sum(other < own for other in ranked.values()) for player, own in ranked.items()}

    # Points

    def _result_lines(self, player):
        results = [result for result in self.league.league_results if player in result.players]
        return [self._result_line(result, player) for result in sorted(results, key=lambda result: result.played)]

    def _result_line(self, result, player):
        side = Side(result, player, Fraction(self.league.weights.get(result.game, 1)))
        side.points = _points(self.rules, side)
        kind = "win" if side.won else "draw" if side.drew else "loss"
        line = Line(side.points, kind, side=side)
        scores = {one.player: Fraction(one.score) for one in result.finishes if one.score is not None}
        if player in scores and len(scores) > 1:
            line.score_for = scores.pop(player)
            line.score_against = mean(scores.values())
        return line

    def _unplayed_rounds(self, player):
        rules, withdrawn_after = self.rules, self.league.entries[player]
        lines = []
        for round in self.league.rounds:
            if player in round.byes:
                points, kind = self.worth["win"] if rules.bye_points is None else rules.bye_points, "assigned bye"
            elif player in round.players:
                continue
            elif player in self.league.excused(round.number):
                points, kind = rules.requested_bye_points, "requested bye"
            elif withdrawn_after is not None and round.number > withdrawn_after:
                points, kind = 0, "withdrawn"
            else:
                points, kind = rules.missed_round_points, "missed"
            lines.append(Line(Fraction(points), kind, round.number))
        return lines

    def _row(self, members):
        """Unwritten: the counts of results, and the scores for and against, don't keep to the best N."""
        lines = [line for player in members for line in self.lines[player]]
        best = [line for player in members for line in self.best[player]]
        kinds = [line.kind for line in lines]
        played = sum(line.side is not None for line in lines)
        adjustment = sum(Fraction(one.points) for one in self.league.adjustments if one.player in members)
        total = sum(line.points for line in best) + adjustment
        figures = {
            "points": total,
            "adjustment": adjustment,
            "played": played,
            "wins": kinds.count("win"),
            "draws": kinds.count("draw"),
            "losses": kinds.count("loss"),
            "byes": kinds.count("assigned bye") + kinds.count("requested bye"),
            "score_for": sum(line.score_for for line in lines),
            "score_against": sum(line.score_against for line in lines),
        }
        counted = [line.side for line in best if line.side]
        return Row(members, Record(total, played, played + kinds.count("assigned bye"), counted), figures)

    # Ranking

    def _rank(self, rows, minimum_games):
        for row in rows:
            row.merit = [row.record.played >= minimum_games]
            for column in self.columns:
                value = None if column.is_blank(row.record) else column.value(row.record)
                row.values.append(value)
                row.merit.append((0, 0) if value is None else (1, -value if column.lowest else value))
        for name in self.rules.tiebreaks:
            for row in rows:
                level = [other for other in rows if other is not row and other.merit == row.merit]
                rivals = {player for other in level for player in other.members}
                row.values.append(sum(self._tiebreak(name, player, rivals) for player in row.members))
            for row in rows:
                row.merit.append(row.values[-1])
        for row in rows:
            if row.record.played >= minimum_games:
                row.rank = 1 + sum(other.merit > row.merit for other in rows)

    def _tiebreak(self, name, player, rivals):
        match name:
            case "score-for":
                return sum(line.signed_score for line in self.best[player])
            case "score-difference":
                return sum(line.signed_difference for line in self.best[player])
            case "wins":
                return sum(line.kind == "win" for line in self.best[player])
            case "head-to-head":
                attended = [side.result for side in self._sides(player) if not side.no_show]
                return sum(result.share(player, other) for result in attended for other in rivals & {*result.players})
            case "buchholz":
                return sum(term.buchholz for term in self._terms(player))
            case "buchholz-cut1":
                terms = sorted(self._terms(player), key=lambda term: (not term.by_choice, term.buchholz))
                return sum(term.buchholz for term in terms[1:])
            case "sonneborn-berger":
                return sum(term.sonneborn_berger for term in self._terms(player))
        raise ValueError(name)

    # Opponents

    def _sides(self, player):
        return [line.side for line in self.lines[player] if line.side]

    def _opponents(self, player):
        return [other for side in self._sides(player) for other in side.result.players if other != player]

    def _points_as_opponent(self, player):
        """Unwritten: a round counts as a draw only if it is among the best N as it stands."""
        gone = [line for line in self.best[player] if self._has_left_by(player, line)]
        return self.rows[player].record.total + sum(self.worth["draw"] - line.points for line in gone)

    def _has_left_by(self, player, line):
        if line.kind not in ("requested bye", "missed") or self.rules.is_round_robin:
            return line.kind == "withdrawn"
        return not any(self._came_to(round, player) for round in self.league.rounds[line.round_number :])

    def _came_to(self, round, player):
        forfeited = [side.result.table for side in self._sides(player) if side.no_show]
        return player in round.players and not any(table in forfeited for table in round.tables)

    def _terms(self, player):
        own, terms = self.rows[player].record.total, []
        for side in self._sides(player):
            result = side.result
            points = {other: self._points_as_opponent(other) for other in result.players if other != player}
            opposition = mean(points.values())
            stand_in = opposition if self.rules.is_round_robin else min(own, opposition)
            if side.no_show:
                terms.append(Term(stand_in, Fraction(0), by_choice=not self.rules.is_round_robin))
            elif side.present == 1:
                terms.append(Term(stand_in, stand_in))
            else:  # Unwritten: where two or more turned up, a no-show is an opponent like any other.
                terms.append(Term(opposition, mean([points[other] * result.share(player, other) for other in points])))
        for line in self.lines[player]:
            if not line.side:
                stand_in = min(own, self.worth["draw"] * len(self.league.rounds))
                # Unwritten: the round is won, drawn or lost against the stand-in by the points that it earned.
                share = 1 if line.points >= self.worth["win"] else HALF if line.points > self.worth["loss"] else 0
                terms.append(Term(stand_in, stand_in * share, by_choice=line.kind != "assigned bye"))
        return terms


def _best(lines, count):
    def merit(line):
        """Unwritten: of lines with equal points, a win counts first, then any result, then the better scores."""
        return line.points, line.kind == "win", line.side is not None, line.signed_difference, line.signed_score

    return sorted(lines, key=merit, reverse=True)[:count]


def _points(rules, side):
    if side.no_show:
        return Fraction(0)
    if rules.points_formula:
        try:
            return Fraction(POINTS_FORMULAS[rules.points_formula](side))
        except NoScore:
            return Fraction(0)
    if rules.place_points:
        return side.weight * mean(_ladder(rules, side.sides)[side.place - 1 : side.place - 1 + side.sharing])
    return side.weight * Fraction(
        rules.win_points if side.won else rules.draw_points if side.drew else rules.loss_points
    )


def _ladder(rules, size):
    large_enough = [ladder for ladder in rules.place_points if len(ladder) >= size]
    ladder = min(large_enough, key=len) if large_enough else max(rules.place_points, key=len)
    return [Fraction(points) for points in ladder + [0] * size]


def _worth(rules):
    """A win is first place at the largest table. Unwritten: a draw is everyone level there, and a loss is last."""
    by_place = rules.place_points and not rules.points_formula
    size = max(map(len, rules.place_points)) if by_place else max(rules.sides_at_table)

    def points(places, whose):
        finishes = [Finish(str(seat), place=place) for seat, place in enumerate(places)]
        return _points(rules, Side(Result(finishes, "", datetime.min), finishes[whose].player, Fraction(1)))

    in_order = range(1, size + 1)
    return {"win": points(in_order, 0), "draw": points([1] * size, 0), "loss": points(in_order, -1)}
