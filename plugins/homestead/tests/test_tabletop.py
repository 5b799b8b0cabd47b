"""The tabletop, what moves touch on it, and the chances beside an attack."""

import re
from collections import Counter
from itertools import product

import pytest

MULE = '[units.mule]\nname = "Mule"\ncost = 1\nmove = 2\nattack = 0\ncarries = 1\n'


def pieces_on(table, space):
    return [table["kinds"][piece["kind"]]["name"] for piece in table["pieces"] if piece["space"] == space]


def percentages(note):
    return [int(figure) for figure in re.findall(r"(\d+)%", note)]


def enumerated(set_up, *commands):
    """The attacker's wins and losses in a hundred, from playing out every pair of faces."""
    results = Counter()
    for dice in product(range(1, 7), repeat=2):
        attack, defence = set_up().play(*commands, dice=dice).totals
        results[(attack > defence) - (attack < defence)] += 1
    return [round(100 * results[result] / 36) for result in (1, -1)]


def test_each_mount_is_followed_by_its_own_riders(town):
    table = town("horse 5 scout, support 5, horse 5 sniper scout").tabletop(0)
    assert pieces_on(table, "5") == ["Support", "Horse #1", "+Scout", "Horse #2", "+Sniper", "+Scout"]
    assert table["picks"]["move horse2 5 7"] == ["piece:horse2/5/0", "space:7"]
    assert table["picks"]["mount support 5 horse1"] == ["piece:support/5/0", "piece:horse1/5/0"]


def test_a_unit_is_bought_and_placed_as_a_card(town):
    assert town(phase="buy", coins=(3, 1)).tabletop(0)["picks"]["buy support"] == ["card:support"]
    table = town(phase="place", travelling={"scout": 2}).tabletop(0)
    assert table["picks"]["place scout 1"] == [table["cards"][0]["key"], "space:1"]
    assert (table["cards"][0]["title"], table["cards"][0]["count"]) == ("Scout", 2)


def test_the_riders_of_a_shot_mount_are_picked_as_cards(desert):
    scene = desert("sniper d2", "horse f2 scout support", phase="roll").play("roll", "snipe horse1", dice=[1])
    table = scene.tabletop(1)
    assert table["picks"]["dismount scout horse1 f1"] == ["card:thrown:scout", "space:f1"]
    assert [card["title"] for card in table["cards"] if card["place"] == "Thrown riders"] == ["Scout", "Support"]


def test_a_unit_of_a_leagues_own_gets_a_plain_token(town):
    table = town("mule 3 scout", cards=MULE).tabletop(0)
    assert pieces_on(table, "3") == ["Mule #1", "+Scout"]
    assert (table["kinds"]["mule1"]["icon"], table["kinds"]["mule1"]["symbol"]) == ("", "mu1")


@pytest.mark.parametrize("characters", ["ann,bob", "cassidy,garrett", "hickok,james"])
def test_an_attacks_chances_are_those_of_every_pair_of_faces(town, characters):
    def set_up():
        armies = "wagon 5 gunslinger scout, demolition 5", "support 6, support 6, gunslinger 6, token 6"
        return town(*armies, phase="roll", characters=characters)

    note = set_up().tabletop(0)["move_notes"]["attack"]
    assert re.search(r"Demolition, War Wagon, Gun-Slinger, Scout \(1.\) against Support×2, Gun-Slinger, token", note)
    assert percentages(note) == enumerated(set_up, "attack")


def test_a_desert_attack_gives_its_chances_alone_and_with_aid(desert):
    def set_up():
        return desert("gunslinger d2, support d1", "gunslinger e2, scout f2", phase="roll")

    alone = enumerated(set_up, "attack d2 e2", "done", "done")
    aided = enumerated(set_up, "attack d2 e2", "aid d1", "aid f2")
    scene = set_up()
    assert percentages(scene.tabletop(0)["move_notes"]["attack d2 e2"]) == [*alone, aided[0]]
    assert percentages(scene.play("attack d2 e2").tabletop(0)["move_notes"]["aid d1"]) == aided
    assert percentages(scene.play("aid d1").tabletop(1)["move_notes"]["aid f2"]) == aided[::-1]


def test_the_chances_say_when_a_sniper_could_change_them(town):
    notes = town("support 5, sniper 0", "scout 6", phase="roll").tabletop(0)["move_notes"]
    assert "before Snipers and Intels" in notes["attack"]
    assert percentages(notes["roll"]) == [17]
