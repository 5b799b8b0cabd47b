import math
from collections import Counter
from functools import cache
from itertools import product

import pytest

import turnwright as tw
from turnwright.testing import Trial
from turnwright_warrior_owls.odds import battle_odds, forecast

# From Jason A. Osborne, "Markov Chains for the RISK Board Game Revisited" (2003), Table 3.
PUBLISHED = {(1, 1): 0.417, (1, 2): 0.106, (2, 1): 0.754, (3, 2): 0.656, (5, 5): 0.506, (7, 3): 0.910, (10, 10): 0.568}


@cache
def losses_through_the_hook(attack, defence):
    combat = Trial("warrior-owls").match.combat
    rolls = product(range(1, 7), repeat=attack + defence)
    tolls = (combat(tw.Force(0, roll[:attack]), tw.Force(1, roll[attack:])) for roll in rolls)
    return Counter((ours.losses, theirs.losses) for ours, theirs in tolls)


@cache
def conquest_through_the_hook(attackers, defenders):
    if not attackers or not defenders:
        return float(not defenders)
    counts = losses_through_the_hook(min(attackers, 3), min(defenders, 2))
    ways = [n * conquest_through_the_hook(attackers - lost, defenders - slain) for (lost, slain), n in counts.items()]
    return sum(ways) / counts.total()


@pytest.mark.parametrize(
    ("attack", "defence", "counts"),
    [
        (1, 1, {(0, 1): 15, (1, 0): 21}),
        (2, 1, {(0, 1): 125, (1, 0): 91}),
        (3, 1, {(0, 1): 855, (1, 0): 441}),
        (1, 2, {(0, 1): 55, (1, 0): 161}),
        (2, 2, {(0, 2): 295, (1, 1): 420, (2, 0): 581}),
        (3, 2, {(0, 2): 2890, (1, 1): 2611, (2, 0): 2275}),
    ],
)
def test_every_roll_through_the_combat_hook_gives_the_exact_odds(attack, defence, counts):
    assert losses_through_the_hook(attack, defence) == counts


@pytest.mark.parametrize(("forces", "chance"), PUBLISHED.items())
def test_whole_battles_have_the_published_odds(forces, chance):
    assert round(conquest_through_the_hook(*forces), 3) == round(battle_odds(*forces), 3) == chance


@pytest.mark.parametrize(("forces", "chance"), PUBLISHED.items())
def test_a_forecast_has_the_published_odds_while_the_end_is_far_off(forces, chance):
    assert round(forecast(*forces, 99, 99).conquest, 3) == chance


def test_a_forecast_stops_where_the_match_would_end():
    assert forecast(1, 1, 1, 9) == pytest.approx((15 / 36, 1, 21 / 36, 0))


def test_battles_played_by_the_rules_are_won_as_often_as_published(table):
    trial, battles, wins = table({"moon": 4}, {"bough": 2}), 1500, 0
    start = trial.match.copy()
    for _ in range(battles):
        trial.match = start.copy()
        wins += trial.play("battle moon bough").state.alive[1] == 13
    assert wins / battles == pytest.approx(PUBLISHED[3, 2], abs=3 * math.sqrt(0.25 / battles))


def test_every_attack_says_who_would_fight_and_its_chance(table):
    notes = table({"moon": 3}, {"bough": 1}).tabletop(0)["move_notes"]
    one_die_twice = 1 - (21 / 36) ** 2
    assert notes["attack moon bough 1"] == f"2 owls against 1: a battle wins {one_die_twice:.0%}"
    assert notes["attack moon bough 2"] == "2 owls against 1: a battle wins 75%"
