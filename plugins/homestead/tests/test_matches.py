"""Whole matches: the conformance kit, what must hold after every move, and the bots."""

from collections import Counter

import pytest

from turnwright.testing import bot_matches, check_game, random_positions

MAPS = pytest.mark.parametrize("map_name", ["town", "desert"])


@MAPS
def test_each_map_passes_the_conformance_kit(map_name):
    options = {"map": map_name, "characters": "random", "first-player": "2", "round-limit": 10}
    assert check_game("homestead", options=options, matches=2) > 100


@MAPS
def test_the_coins_add_up_to_twenty_and_no_space_is_over_its_limit(map_name):
    for match in random_positions("homestead", options={"map": map_name}, matches=12):
        state, ground = match.state, match.tables.ground
        purses = [state.bank, *(army.coins for army in state.armies)]
        assert sum(purses) == 20 and min(purses) >= 0
        held = []
        for army in state.armies:
            crowd = Counter(piece.space for piece in [*army.foot, *(mount.piece for mount in army.mounts)])
            assert army.crowd == [crowd[space] for space in ground.spaces]
            assert army.held == sum(1 << space for space in crowd)
            assert army.full == sum(1 << space for space in crowd if crowd[space] == ground.capacity)
            assert all(len(mount.riders) <= mount.seats for mount in army.mounts)
            if not army.is_beaten:
                crowd[army.token] += map_name == "desert"
            assert all(count <= (3 if map_name == "town" else 1) for count in crowd.values())
            held.append(set(crowd))
        assert not held[0] & held[1]
        assert all(ground.terrain[space] != "#" for space in held[0] | held[1])
        if map_name == "town" and match.outcome is None:
            assert max(held[0]) < min(held[1])


@MAPS
def test_the_greedy_bot_beats_the_random_one(map_name):
    results = [
        end.ranks for end, _ in bot_matches("homestead", ["bot:random", "bot:greedy"], 30, options={"map": map_name})
    ]
    assert results.count((2, 1)) >= 27


@MAPS
def test_greedy_bots_finish_before_the_round_limit(map_name):
    reasons = [end.reason for end, _ in bot_matches("homestead", ["bot:greedy"] * 2, 20, options={"map": map_name})]
    assert reasons.count("round limit") <= 2


def test_the_estimate_favours_the_stronger_side(town, desert):
    for scene in (town("support 10, support 10, sniper 0", "scout 12"), desert("support f2, support e2", "scout g5")):
        assert scene.match.evaluate(0) > 0.7
        assert scene.match.evaluate(0) + scene.match.evaluate(1) == pytest.approx(1)


def test_the_advice_takes_a_win_and_declines_a_hopeless_attack(town):
    def best(scene):
        advice = scene.match.advise()
        return scene.moves[advice.index(max(advice))]

    assert best(town("token 10, support 4")) == "move token 10 11"
    assert best(town("gunslinger 5", "support 6, support 6", phase="roll")) == "roll"
    assert best(town("support 5, support 5", "scout 6", phase="roll")) == "attack"


def advised(scene):
    """Play the seat's moves as advised, up to its roll."""
    while scene.match.phase == "move":
        advice = scene.match.advise()
        scene.play(scene.moves[advice.index(max(advice))])
    return scene


def test_the_advice_masses_a_line_that_can_win_and_keeps_away_from_one_that_it_cannot_beat(town):
    assert advised(town("support 3, support 4", "gunslinger 6")).army(0) == "support 5, support 5"
    scene = advised(town("gunslinger 4", "support 7, support 7, support 7"))
    assert scene.state.armies[0].foot[0].space < 4


def test_the_advice_walks_the_token_up_behind_a_winning_army(town):
    assert advised(town("token 7, support 10, support 10, support 10", "scout 13")).state.armies[0].token == 8


def test_the_advice_guards_a_token_that_a_rider_could_reach(desert):
    scene = advised(desert("token a1, support a3, support b2", "horse f1 support support"))
    army = scene.state.armies[0]
    assert {piece.space for piece in army.foot} <= set(scene.match.tables.ground.neighbours[army.token])


def test_greedy_bots_in_the_town_reach_both_endings():
    reasons = {end.reason for end, _ in bot_matches("homestead", ["bot:greedy"] * 2, 40)}
    assert reasons >= {"token killed", "overran"}
