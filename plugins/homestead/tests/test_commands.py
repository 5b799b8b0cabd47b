"""What a person types and reads: short forms, refusals, standing answers and the board."""

import pytest

from turnwright import Refusal
from turnwright.testing import Trial
from turnwright_homestead import GAME
from turnwright_homestead.answers import STANDING_ANSWERS


@pytest.mark.parametrize(
    "text",
    [
        "buy 2 gunslinger wagon",
        "buy War Wagon, 2 Gun-Slingers",
        "buy 2x gun and a war-wagon",
        "buy g g w",
        "buy gun slinger 1 wagon buy gunslinger done",
    ],
)
def test_several_purchases_fit_in_one_command(town, text):
    scene = town(phase="buy", coins=(5, 1)).play(text)
    assert (scene.state.armies[0].travelling, scene.asked) == ({"gunslinger": 2, "wagon": 1}, ("move", 0))


def test_a_whole_turn_fits_on_one_line(army):
    trial = Trial("homestead", options={"characters": "earp,billy"})
    trial.play("buy horse support, place horse 1, place sup on ho1; move horse to 6, move token 1 then end")
    assert (army(trial, 0), trial.state.armies[0].token, trial.match.turn) == ("horse 6 support", 1, 1)


def test_each_done_closes_one_phase(town):
    assert town(phase="buy", coins=(1, 1)).play("done done").asked == ("roll", 0)


def test_a_done_after_the_last_move_does_not_give_up_the_attack(town):
    scene = town("support 4, support 4, support 4", "scout 6").play("move all 4 5, done, attack", dice=[6, 6])
    assert scene.totals == [21, 7]


@pytest.mark.parametrize("text", ["end now", "done already", "move scout 4 quickly", "roll, now"])
def test_no_word_of_a_command_is_ignored(town, text):
    with pytest.raises(Refusal):
        town("scout 3, sniper 0", "scout 9").play(text, dice=[1] * text.startswith("roll"))


def test_place_all_puts_the_strongest_nearest_the_enemy(town):
    scene = town(phase="place", travelling={"sniper": 1, "gunslinger": 2, "support": 1}).play("place all")
    assert scene.army(0) == "gunslinger 1, gunslinger 1, sniper 0, support 1"


def test_place_all_may_begin_a_line_even_when_nobody_is_left_to_place(town):
    assert town(phase="buy", coins=(1, 1)).play("place all, buy scout").state.armies[0].travelling == {"scout": 1}


def test_a_single_number_is_the_destination(town):
    assert town("scout 3").play("move scout 4").army(0) == "scout 4"
    with pytest.raises(Refusal, match="there already"):
        town("scout 3").play("move scout 3")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("move gun 5", "Say which you mean: move gunslinger 3 5, move gunslinger 4 5"),
        ("move gun 3 0", "That is 3 spaces, and its move is 2"),
        ("move gun 4 6", "no room on 6"),
        ("move scout 6 7", "The enemy holds 7"),
        ("move scout 6 8", "An enemy is in the way"),
        ("move horse1 1", "can't move without a rider"),
        ("move sniper 1", "no sniper in play"),
        ("move support 1", "riders, who go with their mount"),
        ("move gun 9 8", "no gunslinger on 9"),
        ("move mule 1", "No one unit is called 'mule'"),
        ("move gun 3 99", "no space 99: they run from 0 to 13"),
        ("move gun 3 2, move gun 2 1", "moved already"),
        ("mount token horse1", "can't ride"),
        ("mount gun 3 wagon1", "mount is full"),
        ("mount gun 4 horse1", "That is 4 spaces"),
        ("mount scout horse1", "That is 6 spaces"),
        ("dismount support wagon1 3", "only to 2"),
        ("buy scout", "Buying is over"),
        ("snipe scout", "only when you roll its icon"),
        ("attack", "clear destroys them"),
    ],
)
def test_a_wrong_move_is_refused_with_its_reason(town, text, reason):
    ours = "horse 0, wagon 2 support support support, gunslinger 3, gunslinger 4, scout 6, intel 6, intel 6"
    with pytest.raises(Refusal, match=reason):
        town(ours, "horse 7").play(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("buy 3 support", "costs 9 coins, and you have 6"),
        ("buy s", "No one unit"),
        ("buy scout horse 2", "before its unit"),
    ],
)
def test_a_wrong_list_of_purchases_buys_nothing(town, text, reason):
    scene = town(phase="buy", coins=(6, 1))
    with pytest.raises(Refusal, match=reason):
        scene.play(text)
    assert scene.state.armies[0].coins == 6


def test_an_attack_on_no_line_does_not_use_up_the_moves(town):
    scene = town("scout 3")
    with pytest.raises(Refusal, match="isn't contested"):
        scene.play("attack")
    assert scene.asked == ("move", 0)


def test_placing_cannot_be_passed_over(town):
    with pytest.raises(Refusal, match="First place 1 scout"):
        town(phase="place", travelling={"scout": 1}).play("end")


def test_a_sniper_in_a_combat_is_told_how_the_totals_stand(town):
    scene = town("support 5", "gunslinger 6, sniper 13", phase="roll").play("attack", dice=[4, 1])
    (sniping,) = [phase for phase in GAME.phases if phase.name == "snipe"]
    assert "you have 3 against 14" in sniping.prompt(scene.match, 1)


def answer(scene, name):
    (found,) = [each for each in STANDING_ANSWERS if each.name == name]
    return found.choose(scene.match, scene.match.seat, scene.match.moves)


@pytest.mark.parametrize(
    ("ours", "skip", "roll"), [("scout 3", "end", "roll"), ("sniper 3", None, "roll"), ("scout 8", None, None)]
)
def test_standing_answers_never_pass_up_an_attack_or_a_useful_roll(town, ours, skip, roll):
    scene = town(ours, "scout 9", phase="roll")
    assert (answer(scene, "skip"), answer(scene, "roll")) == (skip, roll)


@pytest.mark.parametrize(
    ("face", "choice"), [((2, "sniper"), "keep"), ((6, "intel"), "reroll"), ((5, "horse"), "reroll")]
)
def test_the_standing_reroll_keeps_only_a_hit(town, face, choice):
    scene = town("sniper 0", "scout 9", phase="roll", characters="earp,bob")
    scene.play("roll", dice=[scene.match.tables.leaders["earp"].die.index(face) + 1])
    assert answer(scene, "reroll") == choice


def test_a_sniper_with_nobody_in_sight_is_no_reason_to_roll(desert):
    assert answer(desert("sniper a1", "scout b2", phase="roll"), "skip") == "end"


def test_the_standing_aid_answers_for_the_defender_alone(desert):
    scene = desert("scout d2, scout d1", "scout e2, scout e1, support f2", phase="roll").play("attack d2 e2")
    assert answer(scene, "aid") is None
    assert str(answer(scene.play("done"), "aid")) == "aid f2"


def test_the_street_shows_coins_travellers_riders_and_each_term_of_a_combat(town):
    scene = town("wagon 5 support gunslinger", "scout 6", phase="roll", coins=(3, 1), travelling={"intel": 2})
    board = scene.play("attack", dice=[4, 6]).board()
    column = [line[31:35].strip() for line in board.splitlines()[:6]]
    assert column == ["6", "────", "11>", "wa1", "+sup", "+gun"]
    for shown in (
        "Bank 15",
        "3 coins",
        "2 intel",
        "War Wagon 4 + Support 5 + Gun-Slinger 2 + Support icon 5 + die 4 = 20",
    ):
        assert shown in board


def test_a_full_wagon_in_a_bush_hides_neither_its_riders_nor_the_bush(desert):
    board = desert("wagon e1 scout support sniper, horse c5 intel").board()
    assert "On wagon1: scout, support and sniper." in board
    assert board.count("bush") == 2 and "+int" in board


def test_the_desert_shows_terrain_sides_riders_and_who_has_moved(desert):
    board = desert("horse b2 scout support", "sniper f2").play("move horse1 c2").board()
    for shown in (">ho1*", "sco+sup", "<sni", "bush", "#######", "Overran"):
        assert shown in board
