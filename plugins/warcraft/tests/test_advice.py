from random import Random

import pytest

import turnwright as tw
from turnwright.bots.search import Budget, search
from turnwright_warcraft.advice import odds
from turnwright_warcraft.pieces import FLYING, MELEE, RANGED


def follow_advice(game):
    """Play the seat's phase as the greedy bot would, up to its end, and return the moves."""
    asked, played = game.asked, []
    while game.asked == asked:
        listed = game.moves
        _, best = max(zip(game.match.advise(), listed, strict=True))
        if best == "done":
            break
        game.trial.play(best)
        played.append(best)
    return played


def at_home(game):
    return "".join(game.at(hex, 0) for hex in ("a3", "a2", "b3", "a4")).replace("w", "")


def test_a_bot_keeps_a_unit_in_its_town_though_recruits_are_coming(duel):
    duel.players[0].training[MELEE] = 1
    follow_advice(duel.start("move"))
    assert duel.at("a3", 0).count("m") == 1


def test_a_bot_goes_for_points_while_no_enemy_is_near(duel):
    follow_advice(duel.clear(0, "a3").put(0, a3="m", b3="mm").start("move"))
    assert at_home(duel) == "m"


def test_a_bot_stays_within_reach_of_its_town_while_an_army_nears_it(duel):
    follow_advice(duel.clear(0, "a3").put(0, a3="m", b3="mm").put(1, c2="mmm").start("move"))
    assert at_home(duel) == "mmm"


def test_a_bot_calls_its_units_home_against_a_larger_army(duel):
    follow_advice(duel.clear(0, "a3").put(0, a3="m", b5="mm").put(1, c2="mmm").start("move"))
    assert at_home(duel) == "mmm"


def test_a_bot_answers_flyers_with_units_that_can_hit_them(duel):
    duel.players[0].buildings[RANGED] = 1
    duel.put(0, a2="www", a4="ww").put(1, e3="ff").fund(0, 1, 2).start("spend")
    assert follow_advice(duel) == ["train ranged"]


def test_the_estimate_counts_a_threat_to_the_town(table):
    far, near = (table().put(1, **{hex: "mmm", "f2" if hex == "f4" else "b1": "mm"}) for hex in ("f4", "b3"))
    assert near.scores == far.scores
    assert near.match.evaluate(0) < far.match.evaluate(0) - 0.1


@pytest.mark.parametrize(("kind", "low", "high"), [(MELEE, 0, 0.3), (RANGED, 0.1, 0.5), (FLYING, 1, 1)])
def test_the_odds_of_two_units_against_three_melee_depend_on_their_kind(kind, low, high):
    assert low <= odds.chance([odds.Group(0, kind, 2, 2)], [odds.Group(0, MELEE, 3, 2)]) <= high


def test_the_estimate_prefers_a_held_town_to_as_many_points_elsewhere(table):
    held = table().clear(0, "a3").put(0, a3="m", a4="m").put(1, d2="mm")
    emptied = table().clear(0, "a3").put(0, b2="m", b4="m").put(1, d2="mm")
    assert held.scores == emptied.scores
    assert emptied.match.evaluate(0) < held.match.evaluate(0) - 0.05


def test_search_never_considers_emptying_its_town(duel):
    duel.clear(0, "a3").put(0, a3="m", b3="m").start("move")
    considered = [str(move) for move, _ in search(tw.Decision(duel.match, 0, Random(1)), Budget(1), wanted=99)]
    assert "move melee b3 a2" in considered and not any(move.startswith("move melee a3") for move in considered)
