"""The cheapest way to put everyone in pairs, by maximum-weight matching."""

from collections.abc import Callable, Iterable, Sequence

Pair = tuple[int, int]

_COMPLETE_UP_TO = 128
_FIRST_REACH = 8


def cheapest_pairs(count: int, costs: Iterable[tuple[int, int, int]]) -> list[Pair]:
    """As many pairs of 0..count-1 as the (one, other, cost) edges allow, at the least total cost."""
    import rustworkx  # here, because it loads numpy, which pages that never pair shouldn't wait for

    edges = list(costs)
    ceiling = max((cost for _, _, cost in edges), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from([(one, other, ceiling - cost) for one, other, cost in edges])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)


def pair_everyone(
    ideal: Sequence[int],
    cost: Callable[[int, int], int],
    *,
    is_repeat: Callable[[int, int], bool],
    bye_costs: dict[int, int] | None = None,
) -> list[Pair]:
    """Pair positions in a ranking. With `bye_costs`, one of its keys is paired with position `len(ideal)`.

    A large field is first matched on each position's neighbours and those of its `ideal` partner, which is some forty
    times quicker than on all pairs. The net widens for as long as the answer holds a repeat.
    """
    count = len(ideal)
    byes = [(position, count, price) for position, price in (bye_costs or {}).items()]
    reach = count if count <= _COMPLETE_UP_TO else _FIRST_REACH
    while True:
        candidates = {
            (min(one, other), max(one, other))
            for one in range(count)
            for centre in (one, ideal[one])
            for other in range(max(0, centre - reach), min(count, centre + reach + 1))
            if other != one
        }
        edges = [(one, other, cost(one, other)) for one, other in sorted(candidates)]
        pairs = cheapest_pairs(count + bool(byes), edges + byes)
        everyone = 2 * len(pairs) == count + bool(byes)
        if reach >= count or (everyone and not any(other < count and is_repeat(one, other) for one, other in pairs)):
            return pairs
        reach *= 4
