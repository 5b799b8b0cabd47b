def test_every_attack_says_its_chance_and_is_picked_from_its_piece_to_its_target(yard):
    table = yard("Lc4 Se5", "Lb4 Md4 Se6").tabletop(0)
    notes = table["move_notes"]
    assert notes["move c4 b4"] == "smush-off with P1's large: wins 50%"
    assert notes["move c4 d4"] == "smushes P1's medium, for certain"
    assert table["picks"]["shoot e5 e6"] == ["piece:small/e5/0", "space:e6"]


def test_the_pieces_on_an_exit_are_one_stack_that_says_whose_they_are(yard):
    table = yard("Lc4 Sb1 Sb1", "Mh8 Lb1").tabletop(0)
    (stack,) = [piece for piece in table["pieces"] if piece["space"] == "b1"]
    assert (stack["count"], stack["note"]) == (3, "P0: 2 smalls; P1: 1 large")
    assert table["picks"]["return small b1 c1"] == [stack["key"], "word:Return a small", "space:c1"]
