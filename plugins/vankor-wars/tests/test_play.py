"""Whole matches: conformance, an independent recount, and the bots."""

from collections import Counter

import pytest

from turnwright.testing import bot_matches, check_game, random_positions

TRIOS = {2: 5, 3: 4, 4: 3}


@pytest.mark.parametrize("seats", TRIOS)
def test_it_conforms(seats):
    assert check_game("vankor-wars", seats, options={"round-limit": 6}, matches=1) > 0


def recount(match):
    state, trios = match.state, TRIOS[match.seats]
    sizes, squares = Counter(), []
    for army, score in zip(state.armies, match.scores, strict=True):
        own = [size for size, _ in army.in_play()] + [size for _, size in army.on_exits]
        assert all(own.count(size) <= trios for size in own)
        assert score == sum(army.captures) + 5 * sum(size for _, size in army.on_exits)
        assert army.held == sum(1 << square for _, square in army.in_play())
        assert all(square in match.tables.plan.exits for square, _ in army.on_exits)
        sizes.update([*own, *army.captures, *army.traded])
        squares += [square for _, square in army.in_play()]
    assert sizes == dict.fromkeys((1, 2, 3), trios * match.seats)
    assert len(set(squares)) == len(squares)
    assert state.occupied == sum(1 << square for square in squares)
    assert all(match.tables.plan.is_open[square] for square in squares)


@pytest.mark.parametrize("seats", TRIOS)
def test_after_random_and_greedy_matches_a_recount_finds_every_pyramid_and_the_same_score(seats):
    for match in random_positions("vankor-wars", seats, matches=2, options={"round-limit": 60}):
        recount(match)
    for _, match in bot_matches("vankor-wars", ["bot:greedy"] * seats, 5):
        recount(match)


def plainly_legal(match):
    """The steps and shots of the move phase, worked out square by square without the tables."""
    rows = [row.split() for row in match.content.cities["vankor"].rows]
    signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    army, points = match.state.armies[match.seat], match.state.points
    owners = {divmod(square, 14)[::-1]: other for other in match.state.armies for _, square in other.in_play()}

    def name(x, y):
        return f"{'abcdefghijklmn'[x]}{y + 1}"

    for size, square in [*army.in_play(), *(piece[::-1] for piece in set(army.on_exits))]:
        y, x = divmod(square, 14)
        for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            line = [(x + right * far, y + down * far) for far in (1, 2, 3)]
            if size <= points and signs.get(line[0], "#") not in "#E":
                if signs[x, y] == "E" and line[0] not in owners:
                    yield f"return {('small', 'medium', 'large')[size - 1]} {name(x, y)} {name(*line[0])}"
                elif signs[x, y] != "E" and (line[0] not in owners or (size == 3 and owners[line[0]] is not army)):
                    yield f"move {name(x, y)} {name(*line[0])}"
            for place in line[: {1: 3, 2: 2, 3: 0}[size]] if signs[x, y] == "g" else ():
                if owners.get(place, army) is not army:
                    yield f"shoot {name(x, y)} {name(*place)}"
                if signs.get(place) == "#" or (size == 1 and place in owners):
                    break


def test_the_prebuilt_moves_are_those_that_the_rules_allow():
    verbs = Counter()
    for match in random_positions("vankor-wars", 4, matches=2, options={"round-limit": 60}):
        if match.phase == "move" and match.outcome is None:
            listed = sorted(str(move) for move in match.moves if not str(move).startswith(("trade", "end")))
            assert listed == sorted(plainly_legal(match))
            verbs.update(move.split()[0] for move in listed)
    assert set(verbs) == {"move", "return", "shoot"}


def test_greedy_beats_random():
    ranks = Counter(outcome.ranks for outcome, _ in bot_matches("vankor-wars", ["bot:greedy", "bot:random"], 40))
    assert ranks[1, 2] >= 36


@pytest.mark.parametrize("seats", TRIOS)
def test_greedy_matches_end_before_the_round_limit(seats):
    reasons = Counter(outcome.reason for outcome, _ in bot_matches("vankor-wars", ["bot:greedy"] * seats, 20))
    assert reasons["last turns played"] >= 19


def advised(trial):
    return dict(zip(trial.moves, trial.match.advise(), strict=True))


def test_advice_smushes_a_neighbour_first_and_keeps_the_shot_for_last(yard):
    merits = advised(yard("Lg2 Se5", "Mh2 Se7"))
    assert max(merits, key=merits.get) == "move g2 h2"
    assert merits["move g2 f2"] > merits["shoot e5 e7"] > merits["end"] > merits["move e5 e6"]


@pytest.mark.parametrize(("roll", "goes"), [((2, 2, 1), True), ((1, 1, 1), False)])
def test_advice_sends_a_small_a_long_way_to_a_gun_if_it_can_pay_for_the_trip(yard, roll, goes):
    merits = advised(yard("Sb1 Sf1 Lh8", "Le6 Si9", roll=roll))
    assert (merits["move f1 f2"] > merits["move h8 g8"]) == goes


def test_advice_goes_further_for_a_larger_victim(yard):
    trial = yard("Se4", "Sf5 Lc8", roll=(2, 2, 2))
    while trial.match.seat == 0:
        merits = advised(trial)
        trial.play(max(merits, key=merits.get))
    assert trial.view()["players"][0]["captures"] == ["large"]


def test_advice_leaves_a_piece_on_its_wheel_while_another_can_move(yard):
    merits = advised(yard("Sd3 Sh8 Li3", "Li1 Li2", roll=None).play("roll", dice=[1, 1, 1]))
    assert merits["move h8 g8"] > merits["move d3 d2"] > merits["end"]


def test_a_piece_within_a_larges_reach_lowers_its_owners_chance(yard):
    exposed, safe = yard("Mg7", "Lh7"), yard("Mg7", "Lf2")
    assert exposed.match.tables.walk[61] == safe.match.tables.walk[14]  # h7 and f2 are equally far from an exit.
    assert exposed.match.evaluate(0) < safe.match.evaluate(0) - 0.05
