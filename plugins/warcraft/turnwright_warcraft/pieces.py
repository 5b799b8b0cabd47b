"""The kinds of piece. Each is a number, so that a list can have one item for each kind."""

KINDS = ("melee", "ranged", "flying", "worker", "captive", "outpost")
MELEE, RANGED, FLYING, WORKER, CAPTIVE, OUTPOST = range(len(KINDS))

UNITS = (MELEE, RANGED, FLYING)  # The military ones, which fight and hold hexes.
TRAINED = (*UNITS, WORKER)
MOBILE = (*TRAINED, CAPTIVE)
CIVILIANS = (WORKER, CAPTIVE, OUTPOST)

ROOM = 3  # For a side's units in one hex, and again for its workers.
