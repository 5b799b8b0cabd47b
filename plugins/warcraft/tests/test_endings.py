import turnwright as tw
from turnwright_warcraft import GAME


def occupy(game, town, owner, occupier):
    return game.clear(owner, town).put(occupier, **{town: "m"})


def test_a_hex_scores_while_only_one_sides_units_are_there(duel):
    duel.put(0, c2="m", d5="w^").put(1, d3="m")
    assert duel.scores == [4, 5]
    assert duel.start("move").play("move c2 d3").scores == [3, 3]
    assert duel.play("move a3 b3").scores == [0, 3]
    assert duel.play("done", dice=[1, 6]).scores == [2, 3]


def test_a_team_scores_a_hex_once_and_shares_its_score(teams):
    assert teams.put(0, d2="m").put(2, d2="m").scores == [8, 6, 8, 6]


def test_reaching_the_target_wins_at_once(duel):
    duel.put(0, d1="m", d3="m", d5="m", b4="m", d4="m", c2="m", f3="r")
    duel.players[0].hand += ["victory-point"] * 2
    duel.start("spend").play("play victory-point", "play victory-point").start("move")
    assert (duel.scores, duel.match.outcome) == ([14, 3], None)
    assert duel.play("move f3 e2").match.outcome == tw.Outcome((1, 2), "victory points")


def test_a_hex_that_both_sides_lose_in_one_phase_never_scores(table):
    game = table(target=5).clear(1, "g3").put(0, c1="m").put(1, d1="m").start("move")
    assert game.play("move c1 d1", "done", dice=[1, 1]).match.outcome is None


def test_a_town_occupied_for_two_rounds_running_eliminates_its_player(duel):
    occupy(duel, "g3", 1, 0).put(1, d5="mw^").start("move").finish_round()
    assert duel.match.outcome is None
    assert "OCCUPIED" in duel.trial.board()
    assert duel.finish_round().match.outcome == tw.Outcome((1, 2), "elimination")
    assert (duel.at("d5", 1), duel.scores) == ("", [6, 0])


def test_only_a_siege_eliminates_and_not_the_loss_of_every_piece(duel):
    duel.clear(1, "g3").start("move").finish_round().finish_round()
    assert (duel.match.outcome, duel.match.eliminated) == (None, ())
    assert duel.start("spend", 1).play("train melee").start("deploy", 1).play("deploy melee").at("g3", 1) == "m"
    assert "Only a siege eliminates" in GAME.rules.read_text(encoding="utf-8")


def test_a_round_of_relief_starts_the_count_again(duel):
    occupy(duel, "g3", 1, 0).start("move").finish_round().clear(0, "g3").start("move", 1).finish_round()
    assert duel.put(0, g3="m").start("move").finish_round().match.outcome is None


def test_a_town_won_back_between_two_counts_still_falls_at_the_second(duel):
    occupy(duel, "g3", 1, 0).start("move").finish_round().clear(0, "g3")
    assert "town g3, AT RISK" in duel.trial.board()
    assert duel.put(0, g3="m").finish_round().match.outcome == tw.Outcome((1, 2), "elimination")


def test_units_deployed_into_an_occupied_town_fight_before_they_could_leave(duel):
    duel.start("spend", 1).play("train melee worker")
    occupy(duel, "g3", 1, 0).hold(1, "town-portal").start("deploy", 1).play("deploy all", dice=[6, 1])
    assert ("P1 attacks P0" in duel.log, duel.at("g3", 1), duel.asked) == (True, "", ("spend", 0))


def test_an_ally_plays_on_and_the_team_shares_a_rank(teams):
    occupy(teams, "b1", 0, 1).start("move").finish_round().finish_round()
    assert (teams.match.outcome, teams.match.eliminated) == (None, (0,))
    occupy(occupy(teams, "g1", 1, 2), "b7", 3, 2).start("move", 2).finish_round().finish_round()
    assert teams.match.outcome == tw.Outcome((1, 3, 1, 3), "elimination")


def test_the_eliminated_rank_by_when_they_left_and_then_by_the_points_they_held(four):
    occupy(four, "g1", 1, 0).put(1, d4="m", d2="m").start("move").finish_round().finish_round()
    occupy(occupy(four, "g7", 2, 0), "b7", 3, 0).put(3, d6="m").start("move", 2).finish_round().finish_round()
    assert four.match.outcome == tw.Outcome((1, 4, 3, 2), "elimination")


def test_the_first_player_passes_over_the_eliminated(four):
    occupy(four, "g7", 2, 0).start("move")
    assert [four.finish_round().trial.view()["first_player"] for _ in range(4)] == [1, 3, 0, 1]


def test_points_rank_the_survivors_at_the_round_limit(table):
    game = table("human,orc,night-elf,undead", round_limit=2).put(2, d2="m")
    occupy(game, "g1", 1, 0).start("move").finish_round().finish_round()
    assert game.match.outcome == tw.Outcome((1, 4, 2, 3), "round limit")


def test_a_scoring_house_rule_can_decide_the_match(table):
    class Gift:
        @tw.hook(wrapper=True)
        def scoring(self):
            first, second = yield
            return [first, second + 11]

    game = table(house_rules=[tw.HouseRule(name="gift", summary="Eleven points for seat 1.", hooks=Gift())])
    assert game.put(1, f3="m").start("move", 1).play("move f3 e2").match.outcome.ranks == (2, 1)
