"""The figures behind the advice, for each map. A merit of 1 is worth about one point of attack.

They were found by play against the advice itself and against simple strategies, with the stock cards.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    # Combats
    token: float  # The loss of a token.
    victory: float  # Winning a combat, beyond the units that die in it.
    caution: float  # The share of the enemy's best attack next turn that is feared.
    impatience: float  # What attacking is worth by the round limit, so that no stand-off lasts.
    action_roll: float  # The roll that an attack gives up.
    # Moves
    move: float  # One of the turn's moves, left for something else.
    progress: float  # A step toward the enemy token, for each point of power.
    haste: float  # What that step gains by the round limit.
    income: float  # A coin a turn.
    company: float  # Ending a move with friends, for each point of their power.
    boarding: float  # Each step that a ride saves, for each point of power.
    token_step: float  # A step of the token toward its Overran space.
    token_lead: float  # What that step gains with the stronger army, which it then supplies from nearer.
    token_dash: float  # What that step gains as the space comes near.
    token_care: float  # The fear for a token that the enemy can't attack yet, beside that for one that it can.
    horizon: float  # The turns ahead within which that fear sees an enemy coming.
    # Purchases
    speed: float  # The share of a unit's worth that each point of move adds.
    upkeep: float  # What a unit loses for each that already waits at home for a move.
    surplus: float  # What any purchase loses for each piece in play, when the enemy has no army at all.
    thrift: float  # The exponent of the price by which worth is divided.
    saving: float  # The worth of a purchase next turn, beside the same one now.
    seat: float  # A seat for a waiting unit, for each point of its power and of the mount's move.
    first_mount: float  # The only mount, which rides out for income, by the square of its move.
    sniper: float  # The first Sniper, for each face with its icon.
    intel: float  # The first Intel, likewise.


BY_MAP = {
    "town": Weights(
        token=85,
        victory=6.2,
        caution=0.59,
        impatience=3.6,
        action_roll=0.29,
        move=0.35,
        progress=0.19,
        haste=0.1,
        income=1,
        company=0.024,
        boarding=0.17,
        token_step=0.31,
        token_lead=14,
        token_dash=5,
        token_care=0.5,
        horizon=2,
        speed=0.15,
        upkeep=0.32,
        surplus=0.02,
        thrift=0.71,
        saving=0.77,
        seat=0.06,
        first_mount=0.02,
        sniper=3.8,
        intel=4.3,
    ),
    "desert": Weights(
        token=21,
        victory=1.1,
        caution=0.17,
        impatience=16,
        action_roll=0.39,
        move=0.47,
        progress=0.054,
        haste=0.41,
        income=0.51,
        company=0.087,
        boarding=0.21,
        token_step=0.098,
        token_lead=2,
        token_dash=2.1,
        token_care=0.1,
        horizon=1.2,
        speed=0.11,
        upkeep=1.6,
        surplus=1.1,
        thrift=0.58,
        saving=0.44,
        seat=0.14,
        first_mount=0.2,
        sniper=0.44,
        intel=0.84,
    ),
}
