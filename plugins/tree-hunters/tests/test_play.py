"""Whole matches: conformance, the picture and the bots."""

from collections import Counter

import pytest

from turnwright.testing import bot_matches, check_game, random_positions
from turnwright_tree_hunters.drawing import BAND, PICTURE_WIDTH
from turnwright_tree_hunters.scoring import gain


@pytest.mark.parametrize(
    "settings",
    [
        {"options": {"round-limit": 10}},
        {"seats": 2, "rules_version": 1},
        {"options": {"lone-pieces": True, "target": 20, "first-player": 2, "round-limit": 8}},
        {"seats": 3, "cards": "[pyramids.small]\nheight = 8\nbase = 8\npips = 0\n[pyramids.medium]\nheight = 32"},
    ],
)
def test_it_conforms(settings):
    assert check_game("tree-hunters", matches=1, **settings) > 0


@pytest.mark.parametrize("seats", [2, 3, 8])
def test_a_recount_from_the_pieces_gives_the_same_points(seats):
    def ratings(arrangement):
        supports = {support for placed in arrangement for support in placed.supports}
        unit = [piece for piece, placed in enumerate(arrangement) if placed.supports or piece in supports]
        extra = max(0, len(unit) - 1)
        return [
            extra + sum(piece + 1 for piece in unit if arrangement[piece].pose == pose) for pose in ("flat", "upright")
        ]

    points = [0] * seats
    for match in random_positions("tree-hunters", seats, matches=20):
        offense, defense = zip(
            *(ratings(match.tables.arrangements[at]) for at in match.state.arrangements), strict=True
        )
        seat = match.seat
        if not match.out_of_rounds and offense[seat - 1] <= defense[seat]:
            points[seat] += max(0, offense[seat] - defense[(seat + 1) % seats])
        assert match.scores == points
        if match.outcome:
            points = [0] * seats


def test_the_board_shows_pieces_ratings_and_who_hunts_whom(table):
    board = table("small in medium in large", "large leans on medium on small upright", "tree").board()
    assert board.splitlines() == [
        "                    P0",
        "                    offense 8   defense 2     points 0 of 8",
        " [S[=M[==L==>       large flat, medium in large, small in medium",
        "▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔  set to score 3 from P1",
        "",
        "      \\             P1",
        " /_M_\\ L            offense 2   defense 5     points 0 of 8",
        "  /S\\   \\           small upright, medium on small, large leans on medium",
        "▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔  held off by P2",
        "",
        "   /S\\              P2",
        "  /_M_\\             offense 2   defense 8     points 0 of 8",
        " /__L__\\            large upright, medium on large, small on medium",
        "▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔  held off by P0",
        "Who hunts whom: P0 → P1 → P2 → P0",
    ]


def test_every_arrangement_is_drawn_whole_within_its_place(table):
    trial = table()
    for number in range(len(trial.match.tables.arrangements)):
        trial.state.arrangements[0] = number
        lines = trial.board().splitlines()[:BAND]
        picture = "".join(line[:PICTURE_WIDTH] for line in lines)
        assert sorted(filter(str.isalpha, picture)) == ["L", "M", "S"]
        assert lines[2].endswith(trial.view()["players"][0]["arrangement"])


def test_greedy_beats_random():
    ranks = Counter(outcome.ranks for outcome, _ in bot_matches("tree-hunters", ["bot:greedy", "bot:random"], 200))
    assert ranks[1, 2] >= 100
    assert ranks[1, 2] >= 9 * ranks[2, 1]


def test_advice_never_concedes_the_winning_point(table):
    trial = table("large leans on medium on small upright", "nest")
    trial.state.points[1] = 7
    merits = dict(zip(trial.moves, trial.match.advise(), strict=True))
    assert merits["large flat and medium in large"] < merits["pass"]


@pytest.mark.parametrize("lone", [False, True])
def test_with_two_players_greedy_never_concedes_a_point_whatever_its_rival_does(table, lone):
    trial = table(options={"lone-pieces": lone})
    catalogue, match = trial.match.tables, trial.match
    rivals = {ratings: number for number, ratings in enumerate(catalogue.ratings)}.values()
    reached = trial.state.arrangements[:1]
    for own in reached:
        for rival in rivals:
            match.state.arrangements[:], match.moves = [own, rival], catalogue.moves[own]
            merits = match.advise()
            best = max(merits)
            chosen = [move.result for move, merit in zip(match.moves, merits, strict=True) if merit == best]
            for result in chosen:
                match.state.arrangements[0] = result
                assert gain(match, 1) == 0
            reached += set(chosen) - set(reached)
    assert len(reached) > 50


def test_with_three_players_greedy_matches_are_seldom_drawn():
    ranks = [outcome.ranks for outcome, _ in bot_matches("tree-hunters", ["bot:greedy"] * 3, 30)]
    assert sum(rank.count(1) == 1 for rank in ranks) >= 22


def test_the_leader_is_given_the_better_chance(table):
    trial = table("nest", "nest")
    trial.state.points[:] = [5, 1]
    assert trial.match.evaluate(0) > 0.7 > 0.3 > trial.match.evaluate(1)


def test_with_two_players_anyone_who_has_a_unit_can_parry_every_threat(table):
    tables = table().match.tables
    for own, moves in zip(tables.ratings, tables.moves, strict=True):
        answers = {tables.ratings[move.result] for move in moves}
        for rival in set(tables.ratings) if own != (0, 0) else ():
            assert any(defense >= rival.offense or offense > rival.defense for offense, defense in answers)
