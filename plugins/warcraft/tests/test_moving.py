def targets(game, start):
    return {move.split()[-1] for move in game.moves if move.startswith(f"move {start} ")}


def test_units_on_foot_go_one_hex(duel):
    duel.put(0, c2="r").start("move").play("move melee a3 b3", "move ranged c2 d2")
    assert not targets(duel, "melee b3") | targets(duel, "ranged d2")


def test_flyers_and_workers_go_two(duel):
    duel.put(0, b2="f").start("move").play("move flying b2 c2", "move flying c2 d2", "move worker a3 b2")
    assert (duel.at("d2", 0), duel.at("b2", 0)) == ("f", "w")
    assert not targets(duel, "flying d2") | targets(duel, "worker b2")


def test_only_flyers_enter_mountains(duel):
    duel.put(0, b3="mrfw").start("move")
    assert [move for move in duel.moves if move.endswith("c3")] == ["move flying b3 c3"]
    assert "Only flyers" in duel.refusal("move melee b3 c3")


def test_a_unit_stops_among_any_enemy_pieces(table):
    for enemy in "mw^":
        game = table().put(0, b2="f").put(1, c2=enemy).start("move").play("move flying b2 c2")
        assert not targets(game, "flying c2")


def test_a_worker_enters_an_enemy_hex_only_behind_a_unit_and_stops_there(duel):
    duel.put(0, b2="mw").put(1, c2="w").start("move")
    assert "only follow your units" in duel.refusal("move worker b2 c2")
    duel.play("move melee b2 c2", "move worker b2 c2")
    assert duel.at("c2", 0) == "mw"
    assert not targets(duel, "worker c2")


def test_a_hex_has_room_for_three_units_and_three_workers(duel):
    duel.put(0, b3="mfw").start("move")
    assert not [move for move in duel.moves if move.endswith("a3")]
    duel.play("move worker a3 a2")
    assert [move for move in duel.moves if move.endswith("b3 a3")] == ["move worker b3 a3"]


def test_a_full_hex_cannot_be_crossed(duel):
    duel.put(0, a2="f", b2="mmm").start("move")
    assert "block the way" in duel.refusal("move flying a2 c2")


def test_allies_share_a_hexs_room_and_do_not_stop_each_other(teams):
    teams.put(0, b2="mmf").put(2, c2="mm").start("move").play("move flying b2 c2")
    assert "c2" not in targets(teams, "melee b2")
    assert teams.play("move flying c2 d2").at("d2", 0) == "f"


def test_one_command_moves_a_stacks_units_and_another_its_workers(duel):
    assert duel.play("move a3 b3").at("b3", 0) == "mmm"
    assert duel.play("move a3 to a2").at("a2", 0) == "www"


def test_a_command_may_name_some_pieces_or_all(table):
    assert table().play("move 2 melee 1 worker a3 b3").at("b3", 0) == "mmw"
    assert table().play("move all a3 b3").at("b3", 0) == "mmmwww"
    assert table().play("move all workers from a3 to b4").at("b4", 0) == "www"
    assert table().play("move 2 a3 b3").at("b3", 0) == "mm"


def test_a_route_goes_round_enemies_or_by_the_hex_named(table):
    assert "from a3 to a4" in table().put(1, b3="m").start("move").play("move worker a3 b4").log
    assert "from a3 to b3" in table().play("move worker a3 b3 b4").log


def test_passing_a_fresh_piece_leaves_it_both_its_steps(duel):
    duel.put(0, b3="w").start("move").play("move worker a3 b3 b2", "move worker b3 b4 c4")
    assert (duel.at("b2", 0), duel.at("b3", 0), duel.at("c4", 0)) == ("w", "", "w")


def test_commas_join_commands_and_a_spare_done_does_not_end_the_next_phase(duel):
    duel.start("move", 1).play("move g3 f3, move 3 workers g3 e2, done")
    assert (duel.asked, duel.at("e2", 1)) == (("spend", 0), "www")


def test_a_wrong_move_is_explained(table):
    for command, reason in {
        "move melee a3 b2": "is 2 steps, and that melee has 1 left",
        "move ranged a3 b3": "too few ranged pieces at a3",
        "move 4 melee a3 b3": "too few melee pieces at a3",
        "move c2 d2": "nothing at c2",
        "move melee a3 a9": "no hex a9",
        "move melee a3 a3": "named twice",
        "move melee": "the hex to leave",
        "train melee": "belongs to your Spend",
        "play curse": "Your hand has: none",
    }.items():
        assert reason in table().refusal(command)


def test_a_spare_done_after_a_spend_does_not_end_the_same_players_move(duel):
    duel.fund(1, 1, 0).start("spend", 1).play("train worker, done")
    assert (duel.match.round, duel.asked) == (2, ("move", 1))


def test_the_host_joins_commands_that_have_no_done(duel):
    assert duel.play("move a3 to b3, move 2 workers a3 a2").at("a2", 0) == "ww"
