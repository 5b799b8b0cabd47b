import pytest

import turnwright as tw
from turnwright.testing import Trial, bot_matches, check_game, random_positions
from turnwright_warrior_owls.teams import EVIL, GOOD, NOBODY

GAME = "warrior-owls"
SAPLING = """
[trees.sapling]
leaves = [21, 31, 31, 21]
rooms = [{ name = "top", x = 34, y = 1, specks = 3, joins = ["foot"] }, { name = "foot", x = 34, y = 5 }]
outside = [{ name = "west", x = 10, y = 5, door = "foot" }, { name = "east", x = 58, y = 7, door = "foot" }]
"""


def test_a_recount_agrees_with_the_kept_totals_after_every_move():
    for match in random_positions(GAME, 5, matches=30):
        state = match.state
        spaces = list(zip(state.holder, state.owls, state.specks, strict=True))
        held = [sum(specks for holder, _, specks in spaces if holder == team) for team in (EVIL, GOOD)]
        owls = [sum(owls for holder, owls, _ in spaces if holder == team) + state.to_place for team in (EVIL, GOOD)]
        assert (owls, sum(state.specks)) == (state.alive, 5)
        assert match.scores == [held[team] * state.revealed for team in state.teams]
        assert state.held == [[at for at, holder in enumerate(state.holder) if holder == team] for team in (EVIL, GOOD)]
        for space, (holder, stack, _) in enumerate(spaces):
            assert state.conquest or (holder != NOBODY) == (stack > 0 or space in state.tokens)


@pytest.mark.parametrize(
    ("seats", "settings"),
    [
        (5, {"options": {"teamwork": "agree"}}),
        (3, {"options": {"round-limit": 1}}),
        (2, {"options": {"tree": "Sapling"}, "cards": SAPLING}),
    ],
)
def test_other_options_and_trees_conform(seats, settings):
    assert check_game(GAME, seats, matches=1, **settings) >= 15


def test_the_advice_beats_random_play():
    assert sum(outcome.ranks[1] == 1 for outcome, _ in bot_matches(GAME, ["bot:random", "bot:greedy"], 40)) >= 32


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ('joins = ["foot"]', 'joins = ["fot"]', "top joins 'fot', which is not another room"),
        ('joins = ["foot"]', "joins = []", "no passage leads from top to foot"),
        ('y = 7, door = "foot"', 'y = 7, door = "top"', "no door may open on a Speck room"),
        ('y = 7, door = "foot"', 'y = 7, door = "west"', "which is not a room"),
        ('"east"', '"top"', "two spaces are called top"),
        ("x = 10", "x = 30", "overlap"),
        ("specks = 3", "specks = 0", "1 to 9 Specks"),
        ('"east"', '"far east"', "name"),
        ("[trees.sapling]", "[tactics.net]\nremove = true\n[trees.sapling]", "a net and a spy"),
    ],
)
def test_a_tree_that_cannot_be_played_is_refused(right, wrong, reason):
    with pytest.raises(tw.Refusal, match=reason):
        Trial(GAME, cards=SAPLING.replace(right, wrong))


def test_most_greedy_matches_see_a_tactic_played():
    played = [any(match.state.tactic_played) for _, match in bot_matches(GAME, ["bot:greedy"] * 2, 40)]
    assert sum(played) >= 21


def best_advised(trial):
    merits = dict(zip(trial.moves, trial.match.advise(), strict=True))
    return max(merits, key=merits.get)


def test_advice_ends_the_match_with_the_lead_and_holds_back_without_it(table):
    def position(specks):
        return table({"marsh": 4}, {"cellar": 1, "nest": 5}, specks=specks, alive=(10, 6))

    assert best_advised(position({"marsh": 3, "nest": 2})) == "attack marsh cellar 3"
    assert not best_advised(position({"marsh": 2, "nest": 3})).startswith("attack")


def test_advice_plays_a_tactic_that_kills_and_keeps_one_that_gains_nothing(table):
    assert best_advised(table({"marsh": 1}, {"bough": 3, "nest": 5}, specks={}, round=5)) == "spy"
    assert best_advised(table({"marsh": 1}, {"nest": 5}, specks={}, round=5)) == "stop"


def test_an_unknown_tree_is_refused():
    with pytest.raises(tw.Refusal, match="Set the tree to oak"):
        Trial(GAME, options={"tree": "elm"})


def test_the_board_shows_owls_specks_tokens_and_dice_without_colour(table):
    trial = table({"hall": 2}, {"crown": 3, "limb": 12}, specks={"limb": 5}, round=5, seat=1).play("net")
    board = trial.play("attack crown hall 2", dice=[3, 6, 4, 4]).board(1)
    assert all(name in board for name in trial.view()["spaces"])
    for shown in ("G12 net", "5*", " E1 ", "shut", "hall from crown, rolling 6 3 against 4 4"):
        assert shown in board
    assert max(map(len, board.splitlines())) <= 80 and len(board.splitlines()) <= 30
