"""The three examples of the published rules, in which Billy sits first, and the worked turn of our own."""

import re

import pytest

from turnwright.testing import Trial
from turnwright_homestead import GAME


def face(trial, seat, number, icon):
    die = trial.match.tables.leaders[trial.state.armies[seat].character].die
    return die.index((number, icon)) + 1


def purses(trial):
    return [army.coins for army in trial.state.armies]


@pytest.fixture
def trial():
    return Trial("homestead", options={"characters": "billy,earp", "first-player": "bandit"})


def first_example(trial):
    trial.play("buy horse 4 gunslinger sniper", "place horse 0", "place 2 gunslinger horse1", "place 2 gunslinger 0")
    return trial.play("move horse1 0 5", "end")


def second_example(trial):
    trial.play("buy support 2 sniper gunslinger", "place 2 sniper 13", "place support 12", "place gunslinger 12")
    trial.play("move support 12 10", "move gunslinger 12 10", "done")
    trial.play("roll", dice=[face(trial, 1, 5, "horse")]).play("reroll", dice=[face(trial, 1, 2, "sniper")])
    return trial.play("snipe gunslinger 0")


def third_example(trial):
    trial.play("buy gunslinger", "done", "move horse1 5 9", "dismount gunslinger horse1 9", "done")
    return trial.play("attack", dice=[face(trial, 0, 8, "gunslinger"), face(trial, 1, 6, "intel")])


def test_billy_spends_six_coins_and_rides_to_space_five(trial, army):
    assert purses(trial) == [6, 5]
    trial.play("buy horse 4 gunslinger sniper")
    assert (purses(trial), trial.state.bank) == ([0, 5], 15)
    trial.play("place horse 0", "place 2 gunslinger horse1")
    assert trial.state.moves_left == 1
    trial.play("place 2 gunslinger 0", "move horse1 0 5")
    assert army(trial, 0) == "gunslinger 0, gunslinger 0, horse 5 gunslinger gunslinger, sniper 1"
    assert trial.moves == ["roll", "end"]


def test_earp_spends_six_coins_rolls_again_and_snipes_at_the_back(trial, army):
    assert purses(first_example(trial)) == [0, 6]
    second_example(trial)
    assert army(trial, 1) == "gunslinger 10, sniper 13, sniper 13, support 10"
    assert army(trial, 0) == "gunslinger 0, horse 5 gunslinger gunslinger, sniper 1"
    rolls = [event.split(": ")[1] for event in trial.events() if "action roll" in event]
    assert rolls == ["5/Horse.", "2/Sniper."]
    assert purses(trial) == [3, 0]


def test_billy_collects_three_stops_on_nine_and_wins_14_to_13_when_played_in_order(trial, army):
    second_example(first_example(trial))
    third_example(trial)
    assert [found.total for found in trial.state.sums] == [14, 13]
    assert "P0 has Gun-Slinger 2 + Gun-Slinger 2 + Gun-Slinger icon 2 + die 8 = 14." in trial.events()
    assert army(trial, 0) == "gunslinger 0, gunslinger 10, horse 10 gunslinger, sniper 1"
    assert army(trial, 1) == "sniper 13, sniper 13"
    assert (trial.state.armies[0].coins, trial.state.armies[0].travelling) == (2, {"gunslinger": 1})


def test_billy_wins_14_to_11_in_the_position_as_printed(trial, army):
    second_example(first_example(trial))
    earp = trial.state.armies[1]
    for dropped in (("gunslinger", 10), ("sniper", 13)):
        earp.remove(earp.foot[earp.foot.index(dropped)])
    third_example(trial)
    assert "P1 has Support 5 + die 6 = 11." in trial.events()
    assert [found.total for found in trial.state.sums] == [14, 11]
    assert army(trial, 1) == "sniper 13"


def test_the_worked_turn_in_the_rules_plays_as_it_is_told(army):
    text = GAME.rules.read_text(encoding="utf-8").split("## A worked turn")[1].split("##")[0]
    told = " ".join(text.split())
    place, buy, move, attack = re.findall("`(.+?)`", text)
    trial = Trial("homestead", options={"characters": "earp,billy"})
    trial.play("buy 2 support, place all 1, move all 1 3, end")
    trial.play("buy horse 2 gunslinger, place horse 12, place 2 gunslinger horse1, move horse1 7, end")
    trial.play("buy sniper gunslinger, move all 3 5, end")
    earp = trial.state.armies[0]
    assert (earp.token, earp.coins, earp.travelling) == (0, 0, {"sniper": 1, "gunslinger": 1})
    trial.play("move horse1 6, end")
    assert (trial.match.round, army(trial, 0)) == (3, "support 5, support 5")
    assert army(trial, 1) == "horse 6 gunslinger gunslinger"
    assert f"he collects {earp.coins} coins" in told

    trial.play(place, buy, move)
    assert (earp.token, earp.coins, earp.travelling, trial.state.moves_left) == (1, 0, {"support": 1}, 1)
    trial.play(attack, dice=[face(trial, 0, 5, "horse"), face(trial, 1, 8, "gunslinger")])
    assert "Earp rolls 5/Horse, and Billy rolls 8/Gun-Slinger" in told
    for found in trial.state.sums:
        terms = " + ".join(str(amount) for _, amount in found.terms if amount)
        assert f": {terms} for the die = {found.total}." in told
    assert (army(trial, 0), army(trial, 1)) == ("gunslinger 3, sniper 0, support 6, support 6", "")
