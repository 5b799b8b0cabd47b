"""Keep a Swiss at tables of two out of rounds after which a rematch can't be avoided."""

from collections.abc import Collection, Mapping
from random import Random

from turnwright_web.competition.seating.matching import Pair, cheapest_pairs

_STEPS_A_GAME = 400
_MOST_STEPS = 60_000
_ALTERNATIVES = 8


def without_dead_end(best: list[Pair], costs: Mapping[Pair, int], rounds_after: int) -> list[Pair]:
    """`best`, or a cheap round instead if only that leaves `rounds_after` more. `costs` has the pairs yet to meet."""
    count = 2 * len(best)
    fewest = min(map(len, _opponents_left(count, costs)))
    rounds_after = min(rounds_after, fewest - 1)
    # By Dirac's theorem there is a round for as long as everyone has half of the field left to meet.
    if rounds_after < 1 or fewest - rounds_after >= count // 2 or not all(pair in costs for pair in best):
        return best

    def leaves_enough(pairs: list[Pair], rounds: int) -> bool:
        return bool(_disjoint_rounds(count, costs.keys() - pairs, rounds))

    for rounds in range(rounds_after, max(0, rounds_after - 3), -1):
        if leaves_enough(best, rounds):
            return best
        safe = _disjoint_rounds(count, costs, rounds + 1)
        options = safe + [
            cheapest_pairs(count, [(*pair, cost) for pair, cost in costs.items() if pair != dropped])
            for dropped in best[-_ALTERNATIVES:]
        ]
        for pairs in sorted(options, key=lambda pairs: sum(map(costs.__getitem__, pairs))):
            if len(pairs) == len(best) and (pairs in safe or leaves_enough(pairs, rounds)):
                return pairs
    return best


def _opponents_left(count: int, pairs: Collection[Pair]) -> list[list[int]]:
    left: list[list[int]] = [[] for _ in range(count)]
    for one, other in sorted(pairs):
        left[one].append(other)
        left[other].append(one)
    return left


def _disjoint_rounds(count: int, pairs: Collection[Pair], rounds: int) -> list[list[Pair]]:
    """Full rounds that use no pair twice, or none if none are found. It is Dinitz and Stinson's hill climb."""
    random, left = Random(0), _opponents_left(count, pairs)
    opponent: list[dict[int, int]] = [{} for _ in range(rounds)]
    round_of: list[dict[int, int]] = [{} for _ in range(count)]
    gaps = [(number, one) for number in range(rounds) for one in range(count)]

    def cancel(number: int, one: int) -> None:
        other = opponent[number].pop(one)
        del opponent[number][other], round_of[one][other], round_of[other][one]
        gaps.extend([(number, one), (number, other)])

    for _ in range(min(_MOST_STEPS, _STEPS_A_GAME * rounds * count // 2)):
        if not gaps:
            return [sorted((one, other) for one, other in games.items() if one < other) for games in opponent]
        index = random.randrange(len(gaps))
        number, one = gaps[index]
        if one in opponent[number]:
            gaps[index] = gaps[-1]
            gaps.pop()
            continue
        displaced = {other: (other in opponent[number]) + (other in round_of[one]) for other in left[one]}
        tolerated = 2 if random.random() < 0.02 else max(min(displaced.values()), random.random() < 0.5)
        other = random.choice([other for other, games in displaced.items() if games <= tolerated])
        if other in opponent[number]:
            cancel(number, other)
        if other in round_of[one]:
            cancel(round_of[one][other], one)
        opponent[number][one], opponent[number][other] = other, one
        round_of[one][other] = round_of[other][one] = number
    return []
