from turnwright.cli.output import safe
from turnwright.cli.patterns import next_words, summarise

MOVES = [f"attack {origin} hall {dice}" for origin in ("north", "south") for dice in (1, 2, 3)] + ["end"]


def test_many_moves_become_one_pattern_for_each_verb():
    assert summarise(MOVES) == ["attack {north|south} hall {1-3}", "end"]


def test_a_pattern_suggests_no_illegal_move():
    moves = ["move a1 a2", "move a1 b1", "move c3 c4", "move b2 b1", "move b2 a2"]
    assert summarise(moves) == ["move {a1|b2} {a2|b1}", "move c3 c4"]


def test_moves_with_too_little_in_common_become_one_loose_pattern():
    assert summarise([f"swap {number} {number + 1}" for number in range(30)]) == ["swap {0-29} {1-30}"]


def test_a_long_list_of_alternatives_says_how_many_it_leaves_out():
    assert summarise([f"go {letter}" for letter in "abcdefghijklmno"]) == ["go {a|b|c|d|e|f|g|h|i|j|k|l|…3 more}"]


def test_completion_offers_only_words_that_continue_a_legal_move():
    assert next_words("", MOVES) == ["attack", "end"]
    assert next_words("ATTACK  s", MOVES) == ["south"]
    assert next_words("attack north hall ", MOVES) == ["1", "2", "3"]
    assert next_words("end ", MOVES) == []


def test_control_codes_never_reach_the_terminal():
    assert safe("a\x1b[2Jb\x9b\r\u202ec\n[bold]") == "a\ufffd[2Jb\ufffd\ufffd\ufffdc\n[bold]"
