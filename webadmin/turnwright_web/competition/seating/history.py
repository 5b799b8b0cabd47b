"""What pairing needs to know about the season so far."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations

from turnwright.league import Result, Round, Table

Tally = defaultdict[int, dict[int, int]]
"""For each player, how often they have been with each other player."""

_WHOLE_TURN = 840  # divisible by every table size up to 8


def kept_apart(apart: Mapping[int, int], one: int, other: int) -> bool:
    return one in apart and apart[one] == apart.get(other)


def all_met(players: Sequence[int], tally: Tally, apart: Mapping[int, int], times: int) -> bool:
    """Whether every two players have been together this often, unless they are kept apart."""
    return all(tally[a].get(b, 0) >= times or kept_apart(apart, a, b) for a, b in combinations(players, 2))


class History:
    def __init__(self, rounds: Sequence[Round], results: Iterable[Result]) -> None:
        self.opposed: Tally = defaultdict(dict)
        self.partnered: Tally = defaultdict(dict)
        self.byes = Counter(player for held in rounds for player in held.byes)
        self.forfeit_wins: Counter[int] = Counter()
        self.seat_balance: Counter[int] = Counter()
        """How far each player is above their fair share of first seats."""
        self.seats: defaultdict[int, Counter[int]] = defaultdict(Counter)
        """How often each player has had each seat."""
        self.places: defaultdict[int, dict[int, Counter[int]]] = defaultdict(dict)
        """For each seat of a team, how often each player has had each place within it."""
        self.last_first: dict[int, bool] = {}
        self._tables: defaultdict[int, list[tuple[int | None, Table]]] = defaultdict(list)

        played: defaultdict[int | None, list[Table]] = defaultdict(list)
        for result in results:
            sides = tuple(tuple(player for player in side.players if player is not None) for side in result.sides)
            played[result.round].append(sides)
            present = [players for players, side in zip(sides, result.sides, strict=True) if not side.forfeit]
            if len(present) == 1:
                self.forfeit_wins.update(present[0])
        for held in sorted(rounds):
            # A result knows better than the draft who opposed whom: the game may have dealt the teams.
            settled = {player for table in played[held.number] for side in table for player in side}
            for table in held.tables:
                self._note_seats(table)
                if settled.isdisjoint(player for side in table for player in side):
                    self._note_meeting(held.number, table)
        for number, tables in played.items():
            for table in tables:
                self._note_meeting(number, table)

    def add(self, held: Round) -> None:
        """Count a further round, which has no results yet."""
        self.byes.update(held.byes)
        for table in held.tables:
            self._note_seats(table)
            self._note_meeting(held.number, table)

    def games(self, player: int) -> int:
        return len(self._tables[player])

    def tables_below(self, player: int, size: int) -> int:
        """How many of the player's games had fewer than `size` players."""
        return sum(sum(map(len, table)) < size for _, table in self._tables[player])

    def seats_above_share(self, player: int) -> int:
        """How many more first seats than second seats the player has had, at tables of two."""
        return 2 * self.seat_balance[player] // _WHOLE_TURN

    def rounds_shared(self, one: int, other: int, *, as_partners: bool) -> list[int]:
        return sorted(
            number
            for number, table in self._tables[one]
            for side in table
            if number is not None and other in side and (one in side) == as_partners
        )

    def _note_seats(self, table: Table) -> None:
        for seat, side in enumerate(table):
            for player in side:
                self.seat_balance[player] += _WHOLE_TURN * (seat == 0) - _WHOLE_TURN // len(table)
                self.last_first[player] = seat == 0
                self.seats[player][seat] += 1
                if len(side) > 1:
                    self.places[seat].setdefault(player, Counter())[side.index(player)] += 1

    def _note_meeting(self, number: int | None, table: Table) -> None:
        for side, other_side in permutations(table, 2):
            for player in side:
                met = self.opposed[player]
                for other in other_side:
                    met[other] = met.get(other, 0) + 1
        for side in table:
            for player in side:
                self._tables[player].append((number, table))
            for one, other in combinations(side, 2):
                self.partnered[one][other] = self.partnered[other][one] = self.partnered[one].get(other, 0) + 1

    def seat(self, sides: Iterable[tuple[int, ...]]) -> Table:
        """Order a table's sides, those who have had the fewest first seats first. Equals keep the order given."""

        def claim(side: tuple[int, ...]) -> tuple[int, int]:
            return sum(self.seat_balance[p] for p in side), sum(self.last_first.get(p, False) for p in side)

        return tuple(sorted(sides, key=claim))
