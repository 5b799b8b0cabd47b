import json

from turnwright_warcraft.pieces import RANGED

ORC_DISPELS = "[factions.orc.deck]\ndispel-magic = 2"


def test_victory_point_scores_once_played_and_stays_face_up(duel):
    assert duel.hold(0, "victory-point").start("spend").play("train melee").scores == [3, 3]
    assert duel.play("play victory point").scores == [4, 3]
    assert (duel.players[0].face_up, duel.players[0].discards) == (["victory-point"], [])


def test_fast_moves_one_hexs_pieces_two_further_and_three_at_most(duel):
    duel.hold(0, "fast").put(0, b4="m").start("move").play("play fast a3", "move melee a3 c2", "move worker a3 c2")
    assert duel.at("c2", 0) == "mw"
    assert not [move for move in duel.moves if " c2 " in move]
    assert "has 1 left" in duel.refusal("move melee b4 d4")


def test_a_card_may_be_named_in_words_or_by_one_word(table):
    for typed in ("play town portal d2 to g3", "play portal d2"):
        game = table().clear(1, "g3").hold(1, "town-portal").put(0, c2="m").put(1, d2="m")
        assert game.attack(typed).at("g3", 1) == "m"


def test_moving_passes_up_fast(duel):
    duel.hold(0, "fast").start("move").play("move a3 b3")
    assert (duel.at("b3", 0), duel.players[0].hand) == ("mmm", ["fast"])
    assert "is played at the start of your Move" in duel.refusal("play fast a3")


def test_one_line_may_play_fast_pass_up_a_second_move_and_end_the_move(duel):
    duel.hold(0, "fast", "fast").start("move").play("play fast a3, move a3 c2, done")
    assert (duel.at("c2", 0), duel.players[0].hand, duel.asked) == ("mmm", ["fast"], ("move", 1))


def test_resources_gives_two_of_either_before_anything_is_bought(duel):
    duel.hold(0, *["resources"] * 3).start("spend").play("play resources gold", "play resources lumber")
    assert duel.purse(0) == (7, 7)
    assert "at the start of your Spend" in duel.play("train worker").refusal("play resources gold")


def test_town_portal_escapes_a_battle_to_an_outpost(duel):
    duel.hold(1, "town-portal").put(0, c2="m").put(1, d2="mrw", f5="^").attack("play town-portal d2 f5")
    assert (duel.at("d2", 1), duel.at("f5", 1)) == ("", "mr^")
    assert "Battle" not in duel.log


def test_town_portals_overflow_goes_beside_the_town_and_what_has_no_room_stays(duel):
    duel.clear(1, "g3").hold(1, "town-portal").put(1, g3="mm", f2="mmm", f3="mm", d5="mrf").put(0, f4="m")
    duel.start("move").play("done", "play town-portal d5 g3")
    assert duel.moves == ["place melee g3", "place ranged g3", "place flying g3"]
    duel.play("place flying g3", "place ranged f3")
    assert [duel.at(hex, 1) for hex in ("g3", "f3", "d5")] == ["mmf", "mmr", "m"]


def test_town_portal_into_an_occupied_town_fights_in_anothers_move(four):
    four.clear(1, "g1").put(2, g1="m").put(1, d2="m").hold(1, "town-portal").start("move")
    assert four.play("done", "play town-portal d2 g1", dice=[1, 6]).scores == [3, 3, 3, 3]


def test_call_to_arms_makes_workers_fight_for_that_move(table):
    game = table("orc,human").hold(1, "call-to-arms").level(1, melee=2).put(0, c2="m", c1="m").put(1, d2="ww")
    game.start("move").play("move c2 d2", "play call-to-arms", "done", dice=[1, 3, 6])
    assert (game.at("d2", 0), game.at("d2", 1)) == ("", "w")
    game.players[1].hand.clear()
    assert game.put(0, c2="m").attack().at("d2", 1) == ""


def test_a_builder_called_to_arms_is_the_last_to_die(table):
    game = table("orc,human").put(0, c2="m").put(1, d2="ww").start("spend", 1).play("build outpost d2")
    game.hold(1, "call-to-arms").start("move").play("move c2 d2", "play call-to-arms", "done", dice=[1, 1, 6])
    assert len(game.players[1].works) == 1


def test_dispel_magic_cancels_the_card_just_played(duel):
    duel.hold(0, "dispel-magic").hold(1, "devour").put(0, c2="m").put(1, d2="m").attack("play devour melee d2")
    assert duel.trial.view()["battle"]["unanswered"] == ["devour"]
    assert duel.play("play dispel-magic", dice=[1, 6]).at("d2", 0) == "m"
    assert duel.players[1].discards == ["devour"]


def test_dispel_magic_can_itself_be_dispelled(table):
    game = table(cards=ORC_DISPELS).hold(0, "dispel-magic").hold(1, "devour", "dispel-magic")
    game.put(0, c2="m").put(1, d2="m").attack("play devour melee d2", "play dispel-magic", "play dispel-magic")
    assert (game.at("d2", 0), game.at("d2", 1)) == ("", "m")


def test_dispel_magic_is_not_offered_outside_battle(duel):
    duel.hold(0, "dispel-magic").hold(1, "fast").start("move", 1).play("play fast g3")
    assert duel.asked == ("move", 1)


def test_invisibility_saves_one_casualty(duel):
    duel.hold(0, "invisibility").put(0, c2="mm").put(1, d2="mm").attack("play invisibility", dice=[1, 1, 1, 1])
    assert duel.at("d2", 0) == "m"


def test_polymorph_stops_one_unit_attacking_for_one_round(duel):
    duel.hold(0, "polymorph").put(0, c2="m").put(1, d2="r").attack("play polymorph ranged d2", dice=[6, 1])
    assert duel.at("d2", 0) == ""


def test_a_devoured_unit_sits_out_and_dies_unless_its_side_wins(table):
    for dice, left in (([6, 1], "mr"), ([1, 6], "")):
        game = table("orc,human").hold(0, "devour").put(0, c2="m").put(1, d2="mr")
        assert game.attack("play devour ranged d2", dice=dice).at("d2", 1) == left
        assert game.players[1].reserve[RANGED] == 7 - left.count("r")


def test_a_devoured_unit_does_not_hold_its_hex_and_flyers_cannot_be_devoured(table):
    game = table("orc,human").hold(0, "devour").put(0, c2="m").put(1, d2="m", e2="f").attack()
    assert game.moves == ["play devour melee d2", "pass"]
    assert "P0 wins the battle" in game.play("play devour melee d2").log


def test_ensnare_and_web_let_melee_take_flyers_for_the_battle(table):
    for faction, card in (("orc", "ensnare"), ("undead", "web")):
        game = table(f"{faction},human").hold(0, card).put(0, c2="m").put(1, d2="f").attack(dice=[6])
        assert game.play(f"play {card}", dice=[6, 6, 1]).at("d2", 1) == ""


def test_envenomed_spears_rolls_misses_again_once_for_one_phase(table):
    game = table("orc,human").hold(0, "envenomed-spears").put(0, c2="rrm").put(1, d2="mmm")
    game.attack("play envenomed-spears", dice=[1, 5, 6, 6, 6, 6, 1, 1])
    assert "rolls 1 and 5, then 6 for the misses: 1 hit" in game.log
    assert game.at("d2", 1) == ""


def test_pillage_takes_a_casualtys_cost_as_far_as_its_owner_has_it(table):
    game = table("orc,human").hold(0, "pillage").fund(1, 5, 1).put(0, c2="r").put(1, d2="f")
    game.attack("play pillage", dice=[1])
    assert (game.purse(0), game.purse(1)) == ((7, 6), (3, 0))


def test_faerie_fire_takes_one_off_each_die_for_one_phase(table):
    game = table("night-elf,orc").hold(0, "faerie-fire").put(0, c2="r").put(1, d2="mm")
    game.attack("play faerie-fire", dice=[3, 6, 3, 1])
    assert (game.at("d2", 0), game.at("d2", 1)) == ("", "m")


def test_heal_counts_only_natural_ones(table):
    game = table("night-elf,human").hold(0, "faerie-fire").level(1, ranged=2).put(0, c2="r").put(1, d2="r")
    assert game.attack("play faerie-fire", dice=[2, 6]).at("d2", 1) == ""


def test_marksmanship_lets_the_shooter_choose_the_casualty(table):
    game = table("night-elf,orc").hold(0, "marksmanship").put(0, c2="r").put(1, d2="f", e2="mm")
    game.attack("play marksmanship", dice=[1])
    assert (game.match.seat, game.moves) == (0, ["kill melee e2", "kill flying d2"])
    assert (game.play("kill flying d2").at("d2", 1), game.at("e2", 1)) == ("", "mm")


def test_moon_glaive_rolls_one_more_die_for_each_hit(table):
    game = table("night-elf,orc").hold(0, "moon-glaive").put(0, c2="rrr").put(1, d2="mmm").attack(dice=[1, 2, 6])
    assert game.play("play moon-glaive", dice=[2, 5]).at("d2", 1) == ""


def test_renew_clears_a_depleted_forest_but_no_exhausted_one_and_no_mine(table):
    game = table("night-elf,orc").hold(0, "renew")
    for name, depletion in {"a4": 1, "b1": 2, "a2": 1}.items():
        game.state.depletion[game.hexes[name]] = depletion
    assert game.start("start-harvest").moves == ["play renew a4", "pass"]
    assert game.play("play renew a4").trial.view()["hexes"]["a4"]["depletion"] == 0


def test_cripple_takes_a_step_from_one_hexs_pieces(table):
    game = table("human,undead").hold(1, "cripple").start("move").play("play cripple a3", "move worker a3 b3")
    assert {tuple(move.split()[:3]) for move in game.moves} == {("move", "worker", "a3"), ("done",)}


def test_curse_cancels_each_hit_on_one_to_three(table):
    game = table("human,undead").hold(1, "curse").put(0, c2="rrr").put(1, d2="mmf").attack(dice=[1, 2, 6])
    assert game.play("play curse", dice=[3, 4]).trial.view()["battle"]["defenders"]["losses"] == 1


def test_summon_building_is_paid_for_but_takes_no_worker(table):
    game = table("undead,orc").clear(0, "a3").hold(0, "summon-building").start("spend")
    assert game.play("play summon-building flying").purse(0) == (3, 3)
    assert "train flying" in game.start("deploy").play("finish flying").moves


def test_chances_go_to_the_active_player_and_then_clockwise(four):
    for seat in range(4):
        four.put(seat, **{("c2", "e2", "c6", "e6")[seat]: "m"}).hold(seat, "town-portal")
    four.start("move", 2).play("done")
    asked = []
    while four.match.phase == "card":
        asked.append(four.match.seat)
        four.play("pass")
    assert asked == [2, 3, 0, 1]


def test_being_asked_depends_on_the_deck_and_the_size_of_the_hand_alone(table):
    for faction, hand, asked in (("undead", ["curse"], "card"), ("undead", [], "move"), ("orc", ["devour"], "move")):
        trial = table(f"human,{faction}").hold(1, *hand).trial
        assert trial.jump("start-move", 0).match.phase == asked


def test_only_a_player_with_a_unit_in_the_battle_plays_cards_in_it(teams):
    teams.hold(1, "devour").put(0, c2="m").put(3, d2="m").put(1, e2="m").attack("done", dice=[1, 6])
    assert (teams.players[1].hand, teams.at("d2", 0)) == (["devour"], "m")


def test_an_empty_deck_is_refilled_from_its_discards(duel):
    duel.players[1].discards = ["resources", "resources"]
    duel.put(0, c2="m").put(1, d2="m").attack(dice=[1, 6])
    assert (duel.players[1].hand, duel.players[1].deck, duel.players[1].discards) == (["resources"], ["resources"], [])


def test_a_drawn_card_is_named_only_to_its_owner(duel):
    duel.players[1].deck = ["pillage"]
    trial = duel.put(0, c2="m").put(1, d2="m").attack(dice=[1, 6]).trial
    for seat in (0, 1, None):
        seen = json.dumps([trial.view(seat), trial.board(seat), trial.events(seat)[-8:]]).lower()
        assert ("pillage" in seen) == (seat == 1)
