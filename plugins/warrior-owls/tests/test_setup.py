from collections import Counter

import pytest

import turnwright as tw
from turnwright.testing import Trial
from turnwright_warrior_owls.teams import EVIL, GOOD

GAME = "warrior-owls"


def placed(trial, count=15):
    return trial.play(*["place moon crown"] * count)


def test_the_tree_has_five_specks_on_top_and_six_doors_from_a_ring_that_open_on_none_of_them():
    trial = Trial(GAME)
    tree, spaces = trial.match.tables.tree, trial.view()["spaces"]
    ring = [space.name for space in tree.outside]
    assert [room.specks for room in sorted(tree.rooms, key=lambda room: room.y)] == [1] * 5 + [0] * 7
    assert len(ring) == 6
    for at, name in enumerate(ring):
        (room,) = set(spaces[name]["adjacent"]) - {ring[at - 1], ring[(at + 1) % 6]}
        assert len(spaces[name]["adjacent"]) == 3
        assert room not in ring and not spaces[room]["specks"]


@pytest.mark.parametrize(("seats", "evil"), [(2, 1), (3, 2), (4, 2), (5, 3), (6, 3), (7, 4), (8, 4)])
def test_evil_gets_half_the_players_rounded_up(seats, evil):
    assert Counter(Trial(GAME, seats).state.teams) == {EVIL: evil, GOOD: seats - evil}


@pytest.mark.parametrize("seats", [1, 9])
def test_two_to_eight_play(seats):
    with pytest.raises(tw.Refusal, match="2 to 8 players"):
        Trial(GAME, seats)


def test_allegiances_are_dealt_at_random():
    assert len({Trial(GAME, 4, seed=seed).state.teams for seed in range(40)}) == 6


def test_the_tactic_doors_are_random_and_differ():
    doors = {Trial(GAME, seed=seed).state.tactic_doors for seed in range(100)}
    assert len(doors) > 20 and all(spy != net for spy, net in doors)


def test_only_a_team_knows_its_tactic_door():
    trial = placed(Trial(GAME, 4, picks=[EVIL, GOOD, EVIL, GOOD, 0, 1]))
    doors = {seat: [team["tactic_door"] for team in trial.view(seat)["teams"].values()] for seat in (0, 1, 2, None)}
    assert doors == {0: ["moon-bough", None], 1: [None, "stars-limb"], 2: ["moon-bough", None], None: [None, None]}
    assert "moon-bough" in trial.board(0) and "moon-bough" not in trial.board(1) + "".join(trial.events(1))


def test_fifteen_placing_turns_go_clockwise_and_stack_without_limit():
    trial, order = Trial(GAME, 4), []
    while trial.match.phase == "place":
        assert len(trial.moves) == 6 * 12
        order.append(trial.match.seat)
        placed(trial, 1)
    assert order == [0, 1, 2, 3] * 3 + [0, 1, 2]
    stacks = {name: (space["holder"], space["owls"]) for name, space in trial.view()["spaces"].items() if space["owls"]}
    assert stacks == {"moon": ("evil", 15), "crown": ("good", 15)}


def test_nothing_shows_another_allegiance_until_the_last_owl_is_placed():
    one = placed(Trial(GAME, 4, picks=[EVIL, GOOD, EVIL, GOOD, 0, 1]), 14)
    other = placed(Trial(GAME, 4, picks=[EVIL, EVIL, GOOD, GOOD, 0, 2]), 14)
    for seat in (0, None):
        assert (one.view(seat), one.events(seat), one.board(seat)) == (
            other.view(seat),
            other.events(seat),
            other.board(seat),
        )
    assert one.view(0)["allegiances"] == ["evil", None, None, None]
    assert one.match.scores == [0, 0, 0, 0]


def test_allegiances_are_then_revealed_and_evil_starts():
    trial = placed(Trial(GAME, 3, picks=[GOOD, EVIL, EVIL]))
    assert trial.view()["allegiances"] == ["good", "evil", "evil"]
    assert trial.events()[-1] == "Allegiances are revealed. Evil: P1 and P2. Good: P0."
    assert (trial.match.seat, trial.match.phase, trial.match.scores) == (1, "attack", [1, 0, 0])


@pytest.mark.parametrize(("teamwork", "order"), [("rotate", [1, 0, 2, 3, 4, 0, 1, 3]), ("agree", [1, 0] * 4)])
def test_team_mates_take_turns_in_rotation_or_leave_them_to_one(teamwork, order):
    trial = placed(Trial(GAME, 5, options={"teamwork": teamwork}, picks=[GOOD, EVIL, EVIL, GOOD, EVIL]))
    for seat in order:
        assert (trial.match.seat, trial.match.phase) == (seat, "attack")
        trial.play("end")
