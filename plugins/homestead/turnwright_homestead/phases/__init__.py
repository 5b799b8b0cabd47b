"""Every phase, in the order of play."""

from turnwright_homestead.phases import fighting, icons, movement, opening, supply

PHASES = (
    opening.Choose(),
    opening.Seating(),
    opening.RollOff(),
    supply.Collect(),
    supply.Placing(),
    supply.Buying(),
    movement.Moving(),
    fighting.Rolling(),
    fighting.Rerolling(),
    fighting.Aiding(),
    fighting.Shootout(),
    icons.Sniping(),
    icons.Bailing(),
    icons.Bringing(),
    fighting.Totals(),
)
