import math
import re
from random import Random

import pytest

from turnwright.core.chance import FastChance
from turnwright_warcraft.battle import armies


def seen(game, seat=0):
    return game.trial.tabletop(seat)


def test_an_attack_says_who_would_fight_and_its_chance(duel):
    duel.put(0, c2="m").put(1, d2="m").start("move")
    # Each hits one time in three, so of the rounds with a casualty two in five are won outright.
    assert seen(duel)["move_notes"]["move melee c2 d2"] == "1 melee against 1 melee: wins 40% on dice alone"


@pytest.mark.parametrize(("ours", "theirs"), [({"c2": "mmr"}, {"d2": "m", "e2": "f"}), ({"c2": "mf"}, {"d2": "mrr"})])
def test_battles_are_won_as_often_as_the_note_says(duel, ours, theirs):
    duel.put(0, **ours).put(1, **theirs).start("move")
    said = int(re.search(r"(\d+)%", seen(duel)["move_notes"]["move melee c2 d2"])[1]) / 100
    before, chance, battles, wins = duel.play("move melee c2 d2").match, FastChance(Random(1)), 1500, 0
    for player in before.state.players:
        player.deck, player.hand = [], []
    for _ in range(battles):
        match = before.copy(chance)
        match.play("done")
        while match.phase == "casualty":
            match.play(min(match.moves, key=lambda move, m=match: armies.reluctance(m, armies.owing(m), move)))
        wins += match.state.sides[0].units[match.tables.layout.by_name["d2"]] > 0
    assert 0.1 < said < 0.9 and wins / battles == pytest.approx(said, abs=3 * math.sqrt(0.25 / battles))


def test_a_unit_says_what_it_hits_on_and_a_card_what_it_does(duel):
    table = seen(duel.level(0, melee=2).put(0, c2="m").hold(0, "fast").start("move"))
    assert next(piece["note"] for piece in table["pieces"] if piece["space"] == "c2").startswith("hits on 3 or less")
    assert [card["title"] for card in table["cards"]] == ["Fast"] and "further" in table["cards"][0]["text"]
    assert seen(duel, None)["cards"] == []
