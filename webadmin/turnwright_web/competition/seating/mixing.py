"""Even out who meets whom, over any number of rounds at once, by a tabu search that swaps players between seats.

In falling order of importance it wants: groups apart; owed meetings held; even partners; even opponents; short tables
shared; even seats. Its budgets count steps, not seconds, so that the same season always gets the same tables.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import comb
from random import Random
from typing import NamedTuple

from turnwright.league import Table
from turnwright_web.competition.seating.drafts import as_table, players_at
from turnwright_web.competition.seating.history import History, Tally, kept_apart
from turnwright_web.competition.seating.seats import rotate_seats, rotate_within_teams

Slot = tuple[int, int]
"""A table's index, and a place in the list of its players."""
Move = list[tuple[Slot, Slot]]

_SEAT, _SHORT_TABLE, _OPPONENT, _PARTNER, _OWED, _APART = 1, 8, 10**4, 10**8, 10**12, 10**16
_EMPTY = -(2**63)
_SLOTS_A_STEP = 6
_TABLES_A_SLOT = 12


class Goal(NamedTuple):
    """What tables are judged against."""

    players: Sequence[int]
    history: History
    apart: Mapping[int, int]
    owed: int = 0
    """How often every two players should meet: as partners if there are teams, and otherwise as opponents."""


class Faults(NamedTuple):
    """How far tables are from the best that arithmetic allows. Less is better."""

    together: int
    unmet: int
    uneven: int


class _Meetings:
    """How often each two players are opponents, or partners, and the cost of once more or once less."""

    def __init__(self, goal: Goal, past: Tally, weight: int, owed: int, to_come: int) -> None:
        self._weight, self._owed, self._apart = weight, owed, goal.apart
        first = self._price(0)
        self.times = {player: defaultdict[int, int](int) for player in goal.players}
        self.more = {player: defaultdict[int, int](lambda: first) for player in goal.players}
        self.less = {player: defaultdict[int, int](int) for player in goal.players}
        groups = defaultdict(list)
        for player in goal.players:
            if player in goal.apart:
                groups[goal.apart[player]].append(player)
        for group in groups.values():
            for player in group:
                self.more[player].update(dict.fromkeys(group, first + _APART))
        pairs = comb(len(goal.players), 2) - sum(comb(len(group), 2) for group in groups.values())
        pairs_by_times = Counter({0: pairs})
        for one in goal.players:
            for other, times in past[one].items():
                if other in self.times and not self.times[one][other] and not kept_apart(self._apart, one, other):
                    self._set(one, other, times)
                    pairs_by_times.update({0: -1, times: 1})
        self.unmet = sum(max(0, owed - times) * count for times, count in pairs_by_times.items())
        self.together = 0
        self.excess = 0
        """The cost above that of spreading the meetings to come perfectly."""
        self.most = 0
        """How often a pair may meet in a perfect spread."""
        while to_come and pairs:
            raised = min(to_come, pairs_by_times[self.most])
            self.excess -= raised * self._price(self.most)
            self.most += 1
            pairs_by_times[self.most] += raised
            to_come -= raised

    def too_often(self, player: int, others: Sequence[int]) -> bool:
        return max(map(self.less[player].__getitem__, others), default=-_OWED) > self._price(self.most - 1)

    def change(self, one: int, other: int, with_one: Sequence[int], with_other: Sequence[int]) -> int:
        """What it costs if two players exchange their company."""
        total = 0
        more, less = self.more[other], self.less[one]
        for player in with_one:
            if player != other and player not in with_other:
                total += more[player] - less[player]
        more, less = self.more[one], self.less[other]
        for player in with_other:
            if player != one and player not in with_one:
                total += more[player] - less[player]
        return total

    def count(self, one: int, others: Sequence[int], step: int) -> None:
        for other in others:
            self.excess += self.more[one][other] if step > 0 else -self.less[one][other]
            times = self.times[one][other]
            if kept_apart(self._apart, one, other):
                self.together += step
            elif min(times, times + step) < self._owed:
                self.unmet -= step
            self._set(one, other, times + step)

    def _set(self, one: int, other: int, times: int) -> None:
        extra = _APART if kept_apart(self._apart, one, other) else 0
        self.times[one][other] = self.times[other][one] = times
        self.more[one][other] = self.more[other][one] = self._price(times) + extra
        self.less[one][other] = self.less[other][one] = self._price(times - 1) + extra

    def _price(self, times: int) -> int:
        """The cost of one more meeting. It is squared, so that a third costs more than two seconds."""
        return self._weight * times * times - _OWED * (times < self._owed)


class Mixer:
    """Tables under improvement. Players swap only within one of `pools`, such as a round, and only at one `level`."""

    def __init__(self, goal: Goal, pools: Sequence[Sequence[Table]], level: Mapping[int, int] | None = None) -> None:
        tables = [table for pool in pools for table in pool]
        self._goal, self._level = goal, level
        self._team = team = len(tables[0][0])
        self._tables = [players_at(table) for table in tables]
        self._pools: list[range] = []
        for pool in pools:
            start = self._pools[-1].stop if self._pools else 0
            self._pools.append(range(start, start + len(pool)))
        self._pool_of = [pool for pool in self._pools for _ in pool]
        self._widest = max(map(len, self._tables))

        partners = sum(len(table) * comb(team, 2) for table in tables)
        opponents = sum(comb(len(table), 2) for table in self._tables) - partners
        history = goal.history
        self._opposed = _Meetings(goal, history.opposed, _OPPONENT, goal.owed * (team == 1), opponents)
        self._partnered = _Meetings(goal, history.partnered, _PARTNER, goal.owed * (team > 1), partners)
        self._seats = {player: Counter(history.seats[player]) for player in goal.players}
        self._short = Counter({player: history.tables_below(player, self._widest) for player in goal.players})
        self._tables_of: dict[int, list[int]] = {player: [] for player in goal.players}
        self._seat_cost = self._short_cost = 0
        self._seats_matter = False
        for index, table in enumerate(self._tables):
            players = table.copy()
            table[:] = [_EMPTY] * len(table)
            for place, player in enumerate(players):
                self._sit((index, place), player)
        self._most_short = -(-self._short.total() // len(goal.players))

    @property
    def pools(self) -> list[list[Table]]:
        return [[as_table(self._tables[index], self._team) for index in pool] for pool in self._pools]

    @property
    def faults(self) -> Faults:
        both = self._opposed, self._partnered
        together, unmet = sum(kind.together for kind in both), sum(kind.unmet for kind in both)
        return Faults(together, unmet, sum(kind.excess for kind in both))

    def mix(self, random: Random, budget: int) -> None:
        """Improve who meets whom, weighing at most `budget` swaps."""
        self._seats_matter = False
        self._search(random, budget)

    def seat(self, random: Random, budget: int) -> None:
        """Improve the seats, and make no meeting worse."""
        self._seats_matter = True
        self._rotate()
        self._search(random, budget)
        self._rotate()

    def _rotate(self) -> None:
        tables = rotate_seats([as_table(table, self._team) for table in self._tables], self._goal.history.seats)
        if self._team > 1:
            tables = rotate_within_teams(tables, self._goal.history.places)
        self._restore([players_at(table) for table in tables])

    def _search(self, random: Random, budget: int) -> None:
        slots = [(index, place) for index, table in enumerate(self._tables) for place in range(len(table))]
        budget = min(budget, 500 + 2 * len(slots) ** 3)
        troubled = {slot: None for slot in slots if self._is_troubled(slot)}
        barred_until: dict[tuple[int, int], int] = {}
        least, step = self._cost(), 0
        since_best: list[Move] = []
        while budget > 0 and (troubled or (self.faults.uneven and not self._seats_matter)):
            step += 1
            suspects = list(troubled) or slots
            best: tuple[int, Move] | None = None
            record = least - self._cost()
            for slot in random.sample(suspects, min(len(suspects), _SLOTS_A_STEP)):
                budget -= 4
                for change, move in self._moves(slot, random):
                    budget -= 1
                    if best is None or change < best[0]:
                        one, other = move[0]
                        arrivals = (self._at(one), other[0]), (self._at(other), one[0])
                        if change < record or all(barred_until.get(arrival, 0) < step for arrival in arrivals):
                            best = change, move
                if best and best[0] < 0:
                    break
            if best is None:
                continue
            moved = [slot for swap in best[1] for slot in swap]
            for slot in moved:
                barred_until[self._at(slot), slot[0]] = step + random.randint(2, 8)
            self._make(best[1])
            since_best.append(best[1])
            if self._cost() < least:
                least, since_best = self._cost(), []
            for index in sorted({index for slot in moved for index in self._tables_of[self._at(slot)]}):
                for place in range(len(self._tables[index])):
                    budget -= 1
                    if self._is_troubled((index, place)):
                        troubled[index, place] = None
                    else:
                        troubled.pop((index, place), None)
        if self._cost() > least:
            tables = [table.copy() for table in self._tables]
            for move in reversed(since_best):
                for (a, a_place), (b, b_place) in move:
                    tables[a][a_place], tables[b][b_place] = tables[b][b_place], tables[a][a_place]
            self._restore(tables)

    def _cost(self) -> int:
        return self._opposed.excess + self._partnered.excess + self._short_cost + self._seat_cost * self._seats_matter

    def _is_troubled(self, slot: Slot) -> bool:
        player = self._at(slot)
        opponents, partners = self._company(slot)
        if self._opposed.too_often(player, opponents) or (partners and self._partnered.too_often(player, partners)):
            return not self._seats_matter or self._seat_is_stale(slot)
        if len(self._tables[slot[0]]) < self._widest and self._short[player] > self._most_short:
            return True
        return self._seats_matter and self._seat_is_stale(slot)

    def _seat_is_stale(self, slot: Slot) -> bool:
        seats = self._seats[self._at(slot)]
        return seats[slot[1] // self._team] > 1 + min(seats[seat] for seat in range(self._widest // self._team))

    def _moves(self, slot: Slot, random: Random) -> Iterator[tuple[int, Move]]:
        """The swaps open to the player in a slot, or to their whole side, each with its change in cost."""
        home, one, team, level = self._tables[slot[0]], self._at(slot), self._team, self._level
        opponents, partners = self._company(slot)
        pool = self._pool_of[slot[0]]
        if level is not None:  # equal levels sit near each other
            pool = range(max(pool.start, slot[0] - _TABLES_A_SLOT), min(pool.stop, slot[0] + _TABLES_A_SLOT))
        for index in random.sample(pool, min(len(pool), _TABLES_A_SLOT)):
            table = self._tables[index]
            if (one in table) if table is not home else (team == 1 and not self._seats_matter):
                continue
            shortness = (len(table) < self._widest) - (len(home) < self._widest)
            for place, other in enumerate(table):
                if other in (opponents + partners if table is not home else [one, *partners]):
                    continue
                if level is not None and level[one] != level[other]:
                    continue
                there = index, place
                their_opponents, their_partners = self._company(there)
                change = self._opposed.change(one, other, opponents, their_opponents)
                if partners:
                    change += self._partnered.change(one, other, partners, their_partners)
                if shortness or self._seats_matter:
                    change += self._comfort_change(slot, there, shortness)
                yield change, [(slot, there)]
            if partners and level is None and table is not home:
                yield from self._side_moves(slot, index, shortness)

    def _side_moves(self, slot: Slot, index: int, shortness: int) -> Iterator[tuple[int, Move]]:
        home, table, team = self._tables[slot[0]], self._tables[index], self._team
        first = slot[1] - slot[1] % team
        for start in range(0, len(table), team):
            move = [((slot[0], first + offset), (index, start + offset)) for offset in range(team)]
            if not any(self._at(here) in table or self._at(there) in home for here, there in move):
                company = self._company(slot)[0], self._company((index, start))[0]
                change = sum(self._opposed.change(self._at(here), self._at(there), *company) for here, there in move)
                yield change + sum(self._comfort_change(here, there, shortness) for here, there in move), move

    def _comfort_change(self, here: Slot, there: Slot, shortness: int) -> int:
        """The change in short tables and seats. `shortness` is 1 if only `there` is short, and -1 if only `here` is."""
        one, other = self._at(here), self._at(there)
        change = _SHORT_TABLE * (shortness * (self._short[one] - self._short[other]) + abs(shortness))
        seat, other_seat = here[1] // self._team, there[1] // self._team
        if self._seats_matter and seat != other_seat:
            own, theirs = self._seats[one], self._seats[other]
            change += _SEAT * (own[other_seat] - own[seat] + theirs[seat] - theirs[other_seat] + 2)
        return change

    def _at(self, slot: Slot) -> int:
        return self._tables[slot[0]][slot[1]]

    def _company(self, slot: Slot) -> tuple[list[int], list[int]]:
        """A slot's opponents and partners."""
        table, place = self._tables[slot[0]], slot[1]
        start = place - place % self._team
        end = start + self._team
        return table[:start] + table[end:], table[start:place] + table[place + 1 : end]

    def _make(self, move: Move) -> None:
        for here, there in move:
            one, other = self._rise(here), self._rise(there)
            self._sit(here, other)
            self._sit(there, one)

    def _restore(self, tables: Sequence[Sequence[int]]) -> None:
        for index, players in enumerate(tables):
            changed = [place for place, player in enumerate(players) if player != self._tables[index][place]]
            for place in changed:
                self._rise((index, place))
            for place in changed:
                self._sit((index, place), players[place])

    def _sit(self, slot: Slot, player: int) -> None:
        self._tables[slot[0]][slot[1]] = player
        self._tables_of[player].append(slot[0])
        self._count(slot, player, 1)

    def _rise(self, slot: Slot) -> int:
        player = self._at(slot)
        self._count(slot, player, -1)
        self._tables_of[player].remove(slot[0])
        self._tables[slot[0]][slot[1]] = _EMPTY
        return player

    def _count(self, slot: Slot, player: int, step: int) -> None:
        for meetings, company in zip((self._opposed, self._partnered), self._company(slot), strict=True):
            meetings.count(player, [other for other in company if other != _EMPTY], step)
        seats, seat = self._seats[player], slot[1] // self._team
        self._seat_cost += step * _SEAT * min(seats[seat], seats[seat] + step)
        seats[seat] += step
        if len(self._tables[slot[0]]) < self._widest:
            self._short_cost += step * _SHORT_TABLE * min(self._short[player], self._short[player] + step)
            self._short[player] += step
