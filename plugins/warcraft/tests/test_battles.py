import turnwright as tw


def stock_decks(game):
    for player in game.players[: game.match.seats]:
        player.deck = ["victory-point"] * 5
    return game


def cards_held(game):
    return [len(player.hand) for player in game.players]


def test_battles_wait_for_the_end_of_the_move_and_the_mover_orders_them(duel):
    duel.put(0, c1="m", c5="m").put(1, d1="m", d5="m").start("move").play("move c1 d1", "move c5 d5", "done")
    assert duel.moves == ["fight d1", "fight d5"]
    duel.play("fight d5", dice=[1, 6, 6, 1])
    assert (duel.at("d5", 0), duel.at("d1", 1)) == ("m", "m")


def test_a_die_hits_on_the_level_plus_one_or_less(duel):
    duel.level(0, melee=2).put(0, c2="m").put(1, d2="m").attack(dice=[4, 3, 3, 3])
    assert (duel.at("d2", 0), duel.at("d2", 1)) == ("m", "")


def test_units_in_the_six_neighbours_fight_and_no_others(duel):
    duel.put(0, c2="m", d1="m", c1="m").put(1, d2="m", e2="mm", f2="m").attack(dice=[1, 6, 6, 6, 6])
    assert duel.moves == ["lose melee d2", "lose melee e2"]


def test_the_phases_are_ranged_flying_melee_and_casualties_leave_between_them(duel):
    duel.put(0, c2="mrf").put(1, d2="mrf").attack(dice=[1, 6])
    assert "Ranged: P0" in duel.log
    duel.play("lose flying d2", dice=[1])
    duel.play("lose melee d2", dice=[1])
    assert duel.log.index("Flying: P0") < duel.log.index("Melee: P0")
    assert (duel.at("d2", 0), duel.at("d2", 1)) == ("mrf", "")


def test_owners_choose_casualties_the_defender_first_and_then_by_turns(duel):
    duel.put(0, c2="mm", d1="mm").put(1, d2="mm", e2="mm").attack(dice=[1, 1, 6, 6, 1, 1, 6, 6])
    choosers = []
    for loss in ("e2", "d2", "d2", "d2"):
        choosers.append(duel.match.seat)
        duel.play(f"lose melee {loss}")
    assert choosers == [1, 0, 1, 0]
    assert (duel.at("d2", 1), duel.at("e2", 1), duel.at("d1", 0)) == ("m", "m", "mm")


def test_melee_hits_cannot_take_flyers_and_surplus_hits_are_lost(duel):
    duel.put(0, c2="mmm").put(1, d2="mf").attack(dice=[6, 1, 1, 1, 6, 1, 1, 1, 1, 1, 1])
    assert (duel.at("d2", 0), duel.at("d2", 1)) == ("", "f")


def test_the_battle_ends_with_the_contested_hex_whatever_stands_beside_it(duel):
    stock_decks(duel).put(0, c2="r").put(1, d2="m", e2="mmm").attack("lose melee d2", dice=[1])
    assert (duel.state.battle, duel.at("e2", 1), cards_held(duel)) == (None, "mmm", [2, 1])


def test_an_empty_hex_has_no_winner_and_its_workers_live(duel):
    stock_decks(duel).put(0, c2="m").put(1, d2="mw^").attack(dice=[1, 1])
    assert (duel.at("d2", 0), duel.at("d2", 1), cards_held(duel)) == ("", "w^", [1, 1])


def test_the_losers_workers_and_outposts_are_destroyed(duel):
    duel.put(0, c2="m").put(1, d2="mww^", e2="w").attack(dice=[1, 6])
    assert (duel.at("d2", 1), duel.at("e2", 1)) == ("", "w")


def test_the_losers_workers_are_destroyed_when_workers_called_to_arms_win(table):
    game = table("orc,human").hold(1, "call-to-arms").put(0, c2="mw").put(1, d2="ww").start("move")
    game.play("move c2 d2", "play call-to-arms", "move worker c2 d2", "done", dice=[6, 1, 1])
    assert (game.at("d2", 0), game.at("d2", 1)) == ("", "ww")


def test_the_losers_workers_are_destroyed_though_the_winner_falls_to_the_next_enemy(four):
    four.put(0, c2="m").put(1, d2="mw").put(2, d2="m").attack(dice=[1, 6, 1, 1])
    assert [four.at("d2", seat) for seat in range(3)] == ["", "", ""]


def test_workers_and_outposts_alone_cause_no_battle_and_no_draw(duel):
    stock_decks(duel).put(0, c2="m").put(1, d2="w^", e2="mmm").attack()
    assert (duel.at("d2", 1), cards_held(duel)) == ("", [0, 0])


def test_workers_are_spared_if_their_raider_falls_in_a_battle_nearby(duel):
    duel.put(0, c2="m", c1="m").put(1, d2="mm", d1="w").start("move")
    duel.play("move c1 d1", "move c2 d2", "done", "lose melee d1", dice=[6, 6, 1, 1])
    assert duel.at("d1", 1) == "w"


def test_an_ally_chooses_once_which_units_join_and_rolls_at_its_own_strength(teams):
    stock_decks(teams).level(2, melee=2).put(0, c2="m").put(1, d2="mm").put(2, d1="mmr").attack()
    assert (teams.asked, teams.moves) == (("join", 2), ["join melee d1", "join ranged d1", "done"])
    teams.play("join melee d1", "done", dice=[3, 3, 6, 6, 6, 3, 6])
    assert (teams.at("d2", 1), cards_held(teams)) == ("", [2, 1, 1, 0])


def test_an_ally_chooses_anew_for_each_battle(table):
    for typed in ("join all", "join ranged d1, done"):
        game = table("human,orc,night-elf,undead", teams=True).put(0, c2="m", c6="m").put(1, d2="m", d6="m")
        game.put(2, d1="r", d7="r").start("move").play("move c2 d2", "move c6 d6", "done", "fight d2", typed, dice=[1])
        assert (game.asked, game.moves) == (("join", 2), ["join ranged d7", "done"])


def test_an_ally_that_holds_back_draws_nothing(teams):
    stock_decks(teams).put(0, c2="m").put(1, d2="m").put(3, e2="m").attack("done", dice=[1, 6])
    assert cards_held(teams) == [2, 1, 0, 0]


def test_the_mover_and_the_hexs_holder_choose_for_their_teams(teams):
    teams.put(0, c2="m").put(2, d1="m").put(3, d2="m").put(1, e2="m")
    teams.attack("join all", "join all", dice=[1, 6, 1, 6])
    assert (teams.match.seat, teams.moves) == (3, ["lose melee e2 orc", "lose melee d2 undead"])
    assert teams.play("lose melee d2").asked == ("casualty", 0)


def test_a_town_is_its_owners_hex_though_an_ally_has_more_units_there(teams):
    teams.clear(1, "g1").put(1, g1="m").put(3, g1="mf").put(0, f1="r").start("move")
    assert teams.play("move f1 g1", "done", dice=[1]).asked == ("casualty", 1)


def test_an_outpost_is_its_owners_hex_though_an_ally_has_more_units_there(teams):
    assert teams.put(0, c2="r").put(1, d2="mf").put(3, d2="m^").attack(dice=[1]).asked == ("casualty", 3)


def test_an_allys_units_in_the_contested_hex_always_fight(teams):
    teams.put(0, c2="m").put(3, d2="mm").put(1, d2="m").attack(dice=[6, 6, 6, 1])
    assert "1 melee against 3 melee" in teams.log
    assert "P0 attacks P3" in teams.log


def test_a_third_player_picks_a_side_and_its_units(four):
    stock_decks(four).put(0, c2="m").put(1, d2="m").put(3, e1="rr").attack()
    assert (four.match.seat, four.moves) == (3, ["aid attacker", "aid defender", "done"])
    four.play("aid defender", "join ranged e1", "done", dice=[1])
    assert (four.at("d2", 0), cards_held(four)) == ("", [1, 2, 0, 1])


def test_a_third_player_chooses_its_own_casualty(four):
    four.put(0, c2="r").put(1, d2="mr").put(3, e1="mf").attack("aid defender", "join all", dice=[1, 1])
    assert (four.match.seat, four.moves) == (1, ["lose melee d2 orc", "lose ranged d2 orc", "lose undead"])
    four.play("lose undead")
    assert (four.match.seat, four.moves) == (3, ["lose melee e1 undead", "lose flying e1 undead"])
    assert four.answer("cheapest") == "lose melee e1 undead"
    assert (four.play("lose flying").at("e1", 3), four.at("d2", 1)) == ("m", "mr")


def test_a_marksman_chooses_among_a_third_players_units_too(four):
    four.hold(2, "marksmanship").put(2, c2="r").put(1, d2="r").put(3, e1="mf").start("move", 2)
    four.play("move c2 d2", "done", "aid defender", "join all", "play marksmanship", "kill flying", dice=[1, 1])
    assert four.at("e1", 3) == "m"


def test_several_enemies_in_one_hex_are_fought_in_seat_order(four):
    four.put(1, c2="m").put(3, d2="m").put(0, d2="m").start("move", 1).play("move c2 d2", "done", dice=[1, 6, 1, 6])
    assert four.log.index("P1 attacks P0") < four.log.index("P1 attacks P3")
    assert four.at("d2", 1) == "m"


def test_a_house_rule_that_wraps_combat_is_obeyed(table):
    class Rout:
        @tw.hook(wrapper=True)
        def combat(self):
            attacker, defender = yield
            return attacker._replace(losses=-1), defender._replace(losses=99)

    game = table(house_rules=[tw.HouseRule(name="rout", summary="The defender loses all.", hooks=Rout())])
    game.put(0, c2="m").put(1, d2="mmm").attack(dice=[6, 1, 1, 1])
    assert (game.at("d2", 0), game.at("d2", 1)) == ("m", "")


def test_area_attack_makes_a_one_two_casualties(duel):
    duel.level(0, flying=3).put(0, c2="ff").put(1, d2="mmm").attack(dice=[1, 2])
    assert duel.at("d2", 1) == ""


def test_area_attack_is_only_for_the_dice_of_its_own_kind(duel):
    duel.level(0, flying=3).put(0, c2="rf").put(1, d2="mm").attack(dice=[1, 4])
    assert duel.at("d2", 1) == ""


def test_heal_saves_a_casualty_for_each_one_that_the_enemy_rolls(table):
    game = table("orc,human").level(1, ranged=2).put(0, c2="mmm").put(1, d2="mr").attack(dice=[6, 1, 1, 2, 6])
    assert game.trial.view()["battle"]["defenders"]["losses"] == 1


def test_bloodlust_adds_one_die_in_each_phase_in_which_you_roll(table):
    game = table("orc,human").level(0, melee=3).put(0, c2="mrr").put(1, d2="mf")
    game.attack(dice=[6, 6, 6, 6, 6, 1, 6, 6, 6, 1])
    assert game.at("d2", 1) == ""


def test_slow_poison_fires_first_in_one_chosen_phase_for_each_unit(table):
    game = table("night-elf,orc").level(0, ranged=3).put(0, c2="mr").put(1, d2="m").attack()
    assert game.moves == ["poison ranged", "poison melee"]
    assert game.play("poison melee", dice=[6, 1]).at("d2", 0) == "mr"
    game = table("night-elf,orc").level(0, ranged=3).put(0, c2="mrr").put(1, d2="mr")
    assert game.attack("lose ranged d2", dice=[4, 6, 1]).at("d2", 1) == ""


def test_slow_poison_on_both_sides_cancels_out(table):
    cards = '[factions.orc]\nranged = [{ strength = 2, abilities = ["slow-poison"] }, { strength = 3 }]'
    game = table("night-elf,orc", cards=cards).level(0, ranged=3).put(0, c2="r").put(1, d2="r").attack(dice=[1, 1])
    assert game.at("d2", 0) + game.at("d2", 1) == ""


def test_raise_dead_adds_a_melee_unit_that_fights_on(table):
    game = table("undead,orc").level(0, melee=3).put(0, c2="m").put(1, d2="mm").attack(dice=[1, 6, 6, 2, 6, 6])
    assert (game.at("d2", 0), game.at("d2", 1)) == ("mm", "")


def test_raise_dead_needs_room_and_a_unit_in_reserve(table):
    game = table("undead,orc").level(0, melee=3).put(0, c2="rrr", d1="mm").put(1, d2="m").attack(dice=[1, 1, 1])
    assert (game.at("d2", 0), game.at("d1", 0)) == ("rrr", "mmm")
    game = table("undead,orc").level(0, melee=3).put(0, c2="m", b5="mmm", c5="mmm").put(1, d2="m")
    assert game.attack(dice=[1, 6]).at("d2", 0) == "m"


def test_the_board_shows_the_battle(duel):
    board = duel.put(0, c2="mmr").put(1, d2="mmfww").attack(dice=[1]).trial.board(1)
    assert "Battle at d2, round 1, ranged phase" in board
    assert "d2: Hmmr Ommfww" in board
    assert "Defence: O 2 melee (hit on 2), O 1 flying (hit on 2), 1 to lose" in board
