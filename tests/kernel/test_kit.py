import turnwright as tw
from turnwright.kit.board import board_data
from turnwright.kit.terminal import board_lines


def test_a_square_grid_has_no_neighbours_across_its_edges():
    grid = tw.SquareGrid(3, 2)
    assert [grid.names[square] for square in grid.neighbours[grid.by_name["c1"]]] == ["b1", "c2"]
    assert grid.rays[grid.by_name["a2"]] == ((0,), (4, 5))


def test_distances_go_round_what_is_left_out():
    grid = tw.SquareGrid(3, 2)
    walked = tw.distances([0], lambda square: [near for near in grid.neighbours[square] if near != 1])
    assert walked == {0: 0, 3: 1, 4: 2, 5: 3, 2: 4}


def test_art_is_transparent_and_shapes_stay_out_of_the_terminal():
    board = tw.Board(6, 3)
    board.text(1, 1, "owl")
    board.box(0, 0, 6, 3)
    board.path([(0, 0), (6, 3)])
    board.panel("Dice", ["6, 1"])
    drawn = ["".join(text for text, _ in line) for line in board_lines(board_data(board))]
    assert drawn == ["╭────╮", "│owl │", "╰────╯", "Dice: 6, 1"]


def test_words():
    assert [tw.plural(1, "die", "dice"), tw.plural(0, "owl"), tw.listing([6, 4, 1])] == [
        "1 die",
        "0 owls",
        "6, 4 and 1",
    ]
    assert tw.ranks_by([5, 9, 9, 1]) == (3, 1, 1, 4)
