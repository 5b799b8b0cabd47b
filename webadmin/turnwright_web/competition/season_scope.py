"""What a formula knows of a player, or of a squad, in the season."""

import ast
from collections.abc import Mapping, Sequence

from turnwright.host import Refusal, watch
from turnwright.league import TieBreak
from turnwright_web.competition import formulas, registry
from turnwright_web.competition.evaluation import Values, evaluate
from turnwright_web.competition.ledger import Ledger
from turnwright_web.competition.numbers import Exact, as_exact, exact_sum, ratio


class SeasonScope:
    """A row for each key of `members`, whose players' results are pooled. It serves one column."""

    def __init__(self, ledger: Ledger, members: Mapping[int, Sequence[int]], level: Sequence[Sequence[int]]) -> None:
        """`level` is the sets of keys that the earlier columns haven't separated."""
        self._ledger, self._members, self._level = ledger, members, level
        self._accounts = [[ledger.accounts[player] for player in players] for players in members.values()]
        self.left_out: set[int] = set()
        """The results, by index, that lack something which the formula needs."""
        self.without_results: set[int] = set()
        """The keys that have no result which the formula can use."""

    def __len__(self) -> int:
        return len(self._members)

    def named(self, name: str) -> Values:
        match name:
            case "total":
                return [ratio(sum(one.points for one in row), self._ledger.point_unit) for row in self._accounts]
            case "played":
                return [sum(one.played for one in row) for row in self._accounts]
            case "rounds":
                return [sum(one.played + one.assigned_byes for one in row) for row in self._accounts]
        return self._tiebreak(registry.tiebreaks()[formulas.tiebreak_names()[name]])

    def aggregate(self, name: str, arguments: Sequence[ast.expr]) -> Values | None:
        match name, arguments:
            case "sum", [value]:
                return [exact_sum(values) for values in self._over_results(value)]
            case "mean", [value]:
                return [ratio(exact_sum(values), len(values)) for values in self._over_results(value)]
            case "best", [ast.Constant(value=int(count)), value]:
                return [exact_sum(sorted(values)[-count:]) for values in self._over_results(value)]
            case "opponents", [value]:
                return [ratio(exact_sum(values), len(values)) for values in self._over_opponents(value)]
        return None

    def _over_results(self, formula: ast.expr) -> list[list[Exact]]:
        sides = self._ledger.sides
        values = evaluate(formula, sides)
        self.left_out |= sides.lacking(values)
        found = []
        for key, accounts in zip(self._members, self._accounts, strict=True):
            own = [values[row] for account in accounts for row in account.counted_rows]
            found.append([value for value in own if value is not None])
            if not found[-1]:
                self.without_results.add(key)
        return found

    def _over_opponents(self, formula: ast.expr) -> list[list[Exact]]:
        players = self._ledger.players
        everyone = SeasonScope(self._ledger, {player: [player] for player in players}, self._level_players())
        values = dict(zip(players, evaluate(formula, everyone), strict=True))
        self.left_out |= everyone.left_out
        faced = ([values[other] for account in row for other in account.opponents] for row in self._accounts)
        return [[value for value in row if value is not None] for row in faced]

    def _level_players(self) -> list[list[int]]:
        return [[player for key in keys for player in self._members[key]] for keys in self._level]

    def _tiebreak(self, tiebreak: TieBreak) -> Values:
        with watch.watcher.plugin(f"the tie-break {tiebreak.name}", slow=True):
            return self._tiebreak_values(tiebreak)

    def _tiebreak_values(self, tiebreak: TieBreak) -> Values:
        values: dict[int, Exact] = {}
        try:
            for players in self._level_players() if tiebreak.among_level else [list(self._ledger.players)]:
                given = tiebreak.values(self._ledger, players)
                values |= {player: as_exact(given[player]) for player in players}
            # What squad-mates took from each other says nothing about their squad's rivals.
            for squad in self._members.values() if tiebreak.among_level else ():
                if len(squad) > 1:
                    within = tiebreak.values(self._ledger, squad)
                    values |= {player: values[player] - as_exact(within[player]) for player in squad}
        except Exception as error:
            raise Refusal(f"The tie-break {tiebreak.name} failed: {type(error).__name__}: {error}.") from error
        return [exact_sum([values.get(player, 0) for player in players]) for players in self._members.values()]
