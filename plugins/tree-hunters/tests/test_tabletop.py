def test_a_move_is_picked_as_each_piece_and_then_its_place(table):
    trial = table("small upright, medium on small, large leans on medium")
    picks = trial.tabletop(0)["picks"]
    assert picks["pass"] == ["word:Pass"]
    assert picks["large on medium"] == ["piece:large poised/A3/0", "word:on medium"]
    assert picks["large flat and medium in large"][2:] == ["piece:medium upright/A2/0", "word:in large"]
