"""Schedules known to have no repeats, which a search one round at a time would seldom find."""

from collections.abc import Callable

Seating = list[list[int]]

_BINARY_FIELDS = {4: 0b111, 8: 0b1011, 16: 0b10011}


def circle(count: int) -> list[list[tuple[int, int]]]:
    """A round robin in pairs, first seat first. An odd `count` leaves a different position out of each round."""
    ring = count - 1 + count % 2
    rounds = []
    for resting in range(ring):
        pairs = [((resting + step) % ring, (resting - step) % ring) for step in range(1, ring // 2 + 1)]
        pairs = [pair if step % 2 else (pair[1], pair[0]) for step, pair in enumerate(pairs)]
        if ring < count:
            pairs.insert(0, (resting, ring) if resting % 2 else (ring, resting))
        rounds.append(pairs)
    return rounds


def parallel_lines(tables: int, size: int) -> list[Seating]:
    """Rounds in which nobody meets twice, where the number of tables is a prime, 4, 8 or 16, and at least `size`.

    The players are points on a grid over a finite field, and each round's tables are the lines of one slope.
    """
    height = _line_through(tables)
    if height is None or size > tables:
        return []
    rounds = [
        [[x * tables + height(slope, x, start) for x in range(size)] for start in range(tables)]
        for slope in range(tables)
    ]
    if size == tables:
        rounds.append([list(range(x * tables, (x + 1) * tables)) for x in range(size)])
    return rounds


def projective_plane(size: int) -> Seating:
    """Tables at which size * (size - 1) + 1 players all meet once, where `parallel_lines` has the order size - 1."""
    order = size - 1
    rounds = parallel_lines(order, order)
    lines = [[*line, order * order + slope] for slope, parallel in enumerate(rounds) for line in parallel]
    return [*lines, list(range(order * order, order * order + size))] if rounds else []


def _line_through(order: int) -> Callable[[int, int, int], int] | None:
    """A function for slope * x + start in the finite field of this order, or None if that isn't supported."""
    if order > 1 and all(order % factor for factor in range(2, order)):
        return lambda slope, x, start: (slope * x + start) % order
    if order not in _BINARY_FIELDS:
        return None

    def height(slope: int, x: int, start: int) -> int:
        while x:
            start ^= slope * (x & 1)
            slope, x = slope << 1, x >> 1
            if slope & order:
                slope ^= _BINARY_FIELDS[order]
        return start

    return height
