"""Each unit and ability, and card files that change them."""

import pytest

from turnwright import Refusal
from turnwright.testing import Trial, check_game
from turnwright_homestead.content import stock_cards

HORSE = 6


def showing(trial, seat, icon):
    """The roll that shows this icon, and its number."""
    die = trial.match.tables.leaders[trial.state.armies[seat].character].die
    return next((roll, face.number) for roll, face in enumerate(die, 1) if face.icon == icon)


@pytest.mark.parametrize(
    ("kind", "cost", "move", "attack"),
    [
        ("gunslinger", 1, 2, 2),
        ("sniper", 1, 1, 1),
        ("support", 3, 2, 5),
        ("intel", 1, 3, 1),
        ("scout", 1, 4, 1),
        ("demolition", 2, 1, 4),
    ],
)
def test_a_unit_costs_moves_and_fights_as_its_card_says(town, kind, cost, move, attack):
    assert town(phase="buy", coins=(9, 1)).play(f"buy {kind}").state.armies[0].coins == 9 - cost
    assert town(f"{kind} 0").ends(f"move {kind}")[-1] == str(move)
    assert town(f"{kind} 5", "scout 6", phase="roll").play("attack", dice=[HORSE, HORSE]).totals[0] == attack + 6


@pytest.mark.parametrize(("kind", "cost", "move", "seats"), [("horse", 2, 5, 2), ("wagon", 3, 3, 3)])
def test_a_mount_costs_moves_and_carries_as_its_card_says(town, kind, cost, move, seats):
    assert town(phase="buy", coins=(9, 1)).play(f"buy {kind}").state.armies[0].coins == 9 - cost
    scene = town(f"{kind} 0 {'scout ' * (seats - 1)}, intel 0, sniper 0").play(f"mount intel 0 {kind}1")
    assert (scene.starting("mount"), scene.ends(f"move {kind}")[-1]) == ([], str(move))


@pytest.mark.parametrize(("kind", "attack", "bonus"), [("scout", 1, 6), ("demolition", 4, 3 * 4)])
def test_a_scouts_icon_adds_six_and_a_demolitions_three_for_each_enemy(town, kind, attack, bonus):
    character = {"scout": "earp", "demolition": "garrett"}[kind]
    scene = town(f"{kind} 5, {kind} 5", "horse 6 scout scout, sniper 6", phase="roll", characters=f"{character},bob")
    roll, number = showing(scene, 0, kind)
    assert scene.play("attack", dice=[roll, HORSE]).totals[0] == 2 * attack + bonus + number


def test_there_are_four_lawmen_and_four_bandits_each_with_its_own_ability_and_die():
    characters = stock_cards().characters
    assert sorted(card.side for card in characters.values()) == ["bandit"] * 4 + ["lawman"] * 4
    assert len({card.ability for card in characters.values()}) == len({card.die for card in characters.values()}) == 8
    assert [name for name, card in characters.items() if card.origin == "published"] == ["billy", "earp"]


def test_billy_buys_horses_for_one_coin(town):
    assert town(phase="buy", coins=(1, 1), characters="billy,ann").play("buy horse").state.bank == 19


def test_earp_may_roll_an_action_roll_again_once_but_not_a_combat_roll(town):
    scene = town("sniper 0", "scout 9", phase="roll", characters="earp,bob")
    sniper, horse = showing(scene, 0, "sniper")[0], showing(scene, 0, "horse")[0]
    assert scene.play("roll", dice=[sniper]).moves == ["reroll", "keep"]
    assert (scene.play("reroll", dice=[horse]).match.turn, scene.army(1)) == (1, "scout 9")
    scene = town("scout 5", "scout 6", phase="roll", characters="earp,bob")
    assert scene.play("attack", dice=[horse, HORSE]).totals == [6, 7]


@pytest.mark.parametrize(("character", "attacking", "defending"), [("garrett", 0, 2), ("cassidy", 2, 0)])
def test_garrett_is_stronger_in_defence_and_cassidy_in_attack(town, character, attacking, defending):
    for seat, bonus in ((0, attacking), (1, defending)):
        scene = town("support 5", "scout 6", phase="roll", seat=seat, characters=f"{character},ann")
        roll, number = showing(scene, 0, "wagon")
        assert scene.play("attack", dice=[roll, HORSE][:: -1 if seat else 1]).totals[seat] == 5 + number + bonus


def test_hickoks_gunslingers_have_three_attack_which_their_icon_doubles(town):
    scene = town("gunslinger 5, gunslinger 5, scout 5", "gunslinger 6", phase="roll", characters="hickok,bob")
    roll, number = showing(scene, 0, "gunslinger")
    assert scene.play("attack", dice=[roll, HORSE]).totals == [6 + 3 + 1 + number, 2 + 6]


def test_reeves_places_units_in_the_turn_that_he_buys_them(town):
    scene = town(phase="collect", characters="reeves,bob").play("buy scout", "place scout 1", "move scout 1 5")
    assert scene.army(0) == "scout 5"


@pytest.mark.parametrize(("rivals", "collected"), [(1, 4), (17, 3)])
def test_james_collects_one_coin_more_if_the_bank_has_it(town, rivals, collected):
    assert (
        town("scout 4", phase="collect", coins=(0, rivals), characters="james,ann").state.armies[0].coins == collected
    )


def test_starr_has_four_moves(town):
    scene = town("scout 1, scout 1, scout 1, intel 0", characters="starr,ann").play("move all 1 2")
    assert (scene.asked, scene.play("move intel 0 1").asked) == (("move", 0), ("roll", 0))


def test_the_horses_cost_in_a_card_file_changes_what_can_be_bought_in_new_matches_only():
    options = {"characters": "earp,billy"}
    begun = Trial("homestead", options=options)
    dear = Trial("homestead", options=options, cards="[units.horse]\ncost = 7")
    assert "buy horse" not in dear.moves
    assert dear.play("end", "buy horse").state.armies[1].coins == 5  # Billy's price holds.
    assert begun.play("buy horse").state.armies[0].coins == 4


def test_a_name_may_have_accents_emoji_and_a_word_processors_spaces():
    trial = Trial("homestead", options={"characters": "earp,billy"}, cards='units.horse.name = "Añejo\u00a0👨\u200d🔧"')
    assert "P0 buys Añejo 👨\u200d🔧 for 2." in trial.play("buy horse").events()


NEW_UNIT = '[units.{}]\nname = "New"\ncost = 1\nmove = 1\nattack = 1\n'


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[units.horse]\ncots = 3", r"units\.horse\.cots: there is no such key"),
        ("[units.horse]\ncost = -1", r"units\.horse\.cost: .*1"),
        ("[units.horse]\ncost = 0", r"units\.horse\.cost: .*1"),
        ("[units.horse]\nmove = 1000000", r"units\.horse\.move: .*12"),
        ("[units.horse]\ncost = true", r"units\.horse\.cost"),
        ('[units.scout]\nbonus = {effect = "fly"}', r"units\.scout\.bonus: .*fly"),
        ('[units.scout]\nperk = {effect = "attack-per-rider", amount = 1}', r"units\.scout\.perk: .*needs a mount"),
        ('[units.scout]\nname = "a\\u001b[2J"', r"units\.scout\.name: .*one line"),
        ('[units.scout]\ntag = "gun"', r"units\.scout\.tag: gunslinger"),
        (NEW_UNIT.format("horse2"), r"units\.horse2: an id"),
        (NEW_UNIT.format("token"), r"units\.token: an id"),
        ("[units.scout]\nremove = true", r"characters\.billy\.die\.#\d\.icon: there is no unit 'scout'"),
        ("[characters.earp]\ndie = [" + '{number = 1, icon = "mule"},' * 6 + "]", r"characters\.earp\.die.*'mule'"),
        ('[characters.earp]\ndie = [{number = 1, icon = "horse"}]', r"characters\.earp\.die: .*6"),
        ("[characters.earp]\nability = {times = 99}", r"characters\.earp\.ability.*times: .*3"),
        ('[characters.billy]\nability = {unit = "mule"}', r"characters\.billy\.ability\.unit: .*'mule'"),
        ("[maps.desert]\nremove = true", "maps: "),
        ('[maps.town]\nrows = ["1..2"]', r"maps\.town\.rows: .*Overran"),
        ('[maps.desert]\nrows = ["1#2"]', r"maps\.desert\.rows: rocks cut off c1"),
        ('[maps.desert]\nrows = ["1.", "2"]', r"maps\.desert\.rows: .*one length"),
        ('[maps.desert]\nrows = ["1.1"]', r"maps\.desert\.rows: .*once each"),
        ("[units.horse\ncost = 3", "not valid TOML"),
    ],
)
def test_a_bad_card_file_is_refused_with_the_file_the_entry_and_the_reason(text, reason):
    with pytest.raises(Refusal, match=f"^cards.*{reason}"):
        Trial("homestead", cards=text)


EXTREMES = """
units.horse = {cost = 1, move = 12, attack = 20, carries = 4, bonus = {effect = "snipe"}}
units.wagon = {cost = 1, bonus = {effect = "bring-forward", units = 6}, perk = {amount = 10}}
units.gunslinger = {attack = 0, move = 12}
units.support = {cost = 20}
units.iron-horse = {name = "Iron Horse", cost = 1, move = 1, attack = 0, carries = 1}
characters.earp.ability.times = 3
characters.starr.ability.moves = 3
maps.town.rows = ["1oo2"]
maps.desert.rows = ["1*.", "..2"]
"""


@pytest.mark.parametrize("map_name", ["town", "desert"])
def test_cards_and_maps_at_their_bounds_still_play(map_name):
    assert check_game("homestead", options={"map": map_name, "round-limit": 6}, cards=EXTREMES, matches=2) > 0
