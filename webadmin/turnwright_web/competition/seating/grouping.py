"""Split a ranking into groups of three or more, with the fewest repeats and then the closest points.

No quick exact method is known, so this is a tabu search over swaps, and small fields are then searched in full.
Its budgets count steps, not seconds, so that the same season always gets the same draft.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations, count, islice
from random import Random

Groups = list[list[int]]

_EXACT_UP_TO = 12
_SWAPS_TO_WEIGH = 150_000
_REACH = 24


def best_groups(
    sizes: Sequence[int],
    repeats: Sequence[Mapping[int, int]],
    points: Sequence[int],
    random: Random,
    starts: Sequence[Groups] = (),
) -> Groups:
    """Group positions 0..n-1. `repeats[a][b]` is the cost of putting a with b; `starts` are seatings worth trying."""
    positions = count()
    in_rank_order = [list(islice(positions, size)) for size in sizes]
    search = _Search(repeats, points, [*starts, in_rank_order])
    search.remove_repeats(random)
    search.tighten()
    groups = search.exhaust(sizes) if len(points) <= _EXACT_UP_TO else search.groups
    return sorted(sorted(group) for group in groups)


class _Search:
    def __init__(self, repeats: Sequence[Mapping[int, int]], points: Sequence[int], starts: Sequence[Groups]) -> None:
        self._repeats = repeats
        self._points = points
        self._count = len(points)
        self.begin(min(starts, key=self.cost))

    def begin(self, groups: Groups) -> None:
        self.groups: Groups = [[] for _ in groups]
        self._group_of = [0] * self._count
        self._clash: list[dict[int, int]] = [{} for _ in groups]
        """For each group, what each position's repeats with its members cost."""
        for index, group in enumerate(groups):
            for member in group:
                self._join(member, index)

    def cost(self, groups: Groups) -> tuple[int, int]:
        pairs = [pair for group in groups for pair in combinations(group, 2)]
        return (
            sum(self._repeats[one].get(other, 0) for one, other in pairs),
            sum((self._points[one] - self._points[other]) ** 2 for one, other in pairs),
        )

    def remove_repeats(self, random: Random) -> None:
        now = least = self.cost(self.groups)[0]
        best = [list(group) for group in self.groups]
        resting_until = [0] * self._count
        budget = min(_SWAPS_TO_WEIGH, 10 * self._count**3)
        step = 0
        while least and budget > 0 and len(self.groups) > 1:
            step += 1
            clashing = [one for one, group in enumerate(self._group_of) if self._clash[group].get(one)]
            reach = _REACH + step // 8
            options = []
            for one in random.sample(clashing, min(len(clashing), 4)):
                near = self._near(one, reach)
                budget -= len(near) + 1
                for other in near:
                    change = self._repeat_change(one, other)
                    if max(resting_until[one], resting_until[other]) < step or now + change < least:
                        options.append((change, one, other))
            if not options:
                continue
            change = min(options)[0]
            equals = [(one, other) for offered, one, other in options if offered == change]
            random.shuffle(equals)
            one, other = min(equals, key=lambda swap: self._spread_change(*swap)) if change < 0 else equals[0]
            self._swap(one, other)
            resting_until[one] = resting_until[other] = step + random.randint(1, 3)
            now += change
            if now < least:
                least, best = now, [list(group) for group in self.groups]
        self.begin(best)

    def tighten(self) -> None:
        """Make every swap that brings points closer and adds no repeat."""
        unsettled = {one for group in self.groups if len({self._points[p] for p in group}) > 1 for one in group}
        while unsettled:
            one = unsettled.pop()
            for other in self._near(one, _REACH):
                change = self._repeat_change(one, other)
                if change < 0 or (change == 0 and self._spread_change(one, other) < 0):
                    self._swap(one, other)
                    unsettled.update(self.groups[self._group_of[one]], self.groups[self._group_of[other]])
                    break

    def exhaust(self, sizes: Sequence[int]) -> Groups:
        """The best seating of all, by branch and bound from the one in hand."""
        best, bound = self.groups, self.cost(self.groups)
        costs = {g: self.cost([list(g)]) for size in set(sizes) for g in combinations(range(self._count), size)}

        def extend(chosen: Groups, left: list[int], open_sizes: list[int], repeats: int, spread: int) -> None:
            nonlocal best, bound
            if (repeats, spread) >= bound:
                return
            if not left:
                best, bound = chosen, (repeats, spread)
            for size in sorted(set(open_sizes), reverse=True):
                later = open_sizes.copy()
                later.remove(size)
                for others in combinations(left[1:], size - 1):
                    group = (left[0], *others)
                    rest = [one for one in left if one not in group]
                    extend([*chosen, list(group)], rest, later, repeats + costs[group][0], spread + costs[group][1])

        extend([], list(range(self._count)), list(sizes), 0, 0)
        return best

    def _near(self, one: int, reach: int) -> list[int]:
        group_of, home = self._group_of, self._group_of[one]
        return [other for other in range(max(0, one - reach), min(self._count, one + reach)) if group_of[other] != home]

    def _repeat_change(self, one: int, other: int) -> int:
        here, there = self._clash[self._group_of[one]], self._clash[self._group_of[other]]
        gained = there.get(one, 0) + here.get(other, 0) - 2 * self._repeats[one].get(other, 0)
        return gained - here.get(one, 0) - there.get(other, 0)

    def _spread_change(self, one: int, other: int) -> int:
        points = self._points
        if points[one] == points[other]:
            return 0
        return sum(
            (points[arriving] - points[member]) ** 2 - (points[leaving] - points[member]) ** 2
            for leaving, arriving in ((one, other), (other, one))
            for member in self.groups[self._group_of[leaving]]
            if member != leaving
        )

    def _swap(self, one: int, other: int) -> None:
        here, there = self._leave(one), self._leave(other)
        self._join(one, there)
        self._join(other, here)

    def _join(self, member: int, group: int) -> None:
        self.groups[group].append(member)
        self._group_of[member] = group
        clash = self._clash[group]
        for other, cost in self._repeats[member].items():
            clash[other] = clash.get(other, 0) + cost

    def _leave(self, member: int) -> int:
        group = self._group_of[member]
        self.groups[group].remove(member)
        for other, cost in self._repeats[member].items():
            self._clash[group][other] -= cost
        return group
