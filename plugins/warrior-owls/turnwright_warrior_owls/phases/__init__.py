"""The placing round, and then the phases of a turn."""

from turnwright_warrior_owls.phases import advancing, attacking, movement, placing

PHASES = (placing.Placing(), attacking.Attacking(), advancing.Advancing(), movement.Movement())
