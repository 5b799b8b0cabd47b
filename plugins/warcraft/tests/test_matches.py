from collections import Counter

import pytest

from turnwright.testing import bot_matches, check_game, random_positions
from turnwright_warcraft import GAME
from turnwright_warcraft.pieces import CAPTIVE, OUTPOST, TRAINED, UNITS, WORKER

SETTINGS = {
    "two": (2, {}),
    "one-kind": (2, {"one-kind": True}),
    "three": (3, {}),
    "four": (4, {}),
    "teams": (4, {"teams": True}),
    "elf-gate": (3, {"scenario": "elf-gate"}),
    "captives": (2, {"scenario": "captives"}),
}
EVERY_ABILITY = ["area-attack", "heal", "slow-poison", "bloodlust", "raise-dead"]


def brawl():
    """A set in which everyone has every card and ability, on a map so small that random play is all battles."""
    levels, content = f"[{{ strength = 3, abilities = {EVERY_ABILITY} }}, {{ strength = 4 }}]", GAME.content()
    deck = ", ".join(f"{card} = 2" for card in content.cards)
    factions = "".join(f"[factions.{name}]\nranged = {levels}\ndeck = {{ {deck} }}\n" for name in content.factions)
    keeps = ", ".join(f'{{ piece = "keep", at = "{at}" }}' for at in ("a1", "d1", "a3", "d3"))
    return f"""{factions}
        [setups.standard]
        units = {{ melee = 1, ranged = 1, flying = 1 }}
        buildings = {{ melee = 2, ranged = 2, flying = 1, worker = 1 }}
        gold = 50
        lumber = 50
        cards = 10
        [pieces.keep]
        hexes = [{{ terrain = "town", points = 6 }}]
        [maps.pit]
        players = 4
        pieces = [{keeps}, {{ piece = "clearing", at = "b2" }}]
    """


def recount(match):
    """Points, from the pieces and cards alone."""
    players, tables, points = match.state.players, match.tables, Counter()
    for hex, worth in enumerate(tables.points):
        sides = {player.side for player in players for kind in UNITS if hex in player.pieces[kind]} if worth else ()
        if len(sides) == 1:
            points[sides.pop()] += worth
    for player in players[: match.seats]:
        tops = map(len, tables.factions[player.faction].strengths)
        points[player.side] += len(player.face_up) + sum(map(int.__eq__, player.levels, tops))
    return [points[player.side] for player in players[: match.seats]]


def audit(match):
    state, tables = match.state, match.tables
    devoured = [prey[:2] for army in state.battle.armies for prey in army.devoured] if state.battle else []
    for seat, player in enumerate(state.players[: match.seats]):
        cards = player.deck + player.hand + player.discards + player.face_up
        assert sorted(cards) == sorted(tables.factions[player.faction].deck)
        waiting = [*player.training, 0, sum(work.kind == OUTPOST for work in player.works)]
        for kind in (*TRAINED, CAPTIVE, OUTPOST):
            in_play = sum(player.pieces[kind].values()) + waiting[kind] + devoured.count((seat, kind))
            assert 0 <= player.reserve[kind] == tables.supply[kind] - in_play
        assert all(map(int.__le__, player.training, player.buildings))
        assert min(player.gold, player.lumber) >= 0
        assert state.battle or all(player.idle_workers(work.hex) >= 0 for work in player.works)
    stacked = Counter()
    for player in state.players:
        for kind in TRAINED:
            for hex, count in player.pieces[kind].items():
                stacked[player.side, hex, kind == WORKER] += count
    assert max(stacked.values(), default=0) <= 3
    assert list(match.scores) == recount(match)


@pytest.mark.parametrize("setting", ["one-kind", "teams", "elf-gate", "captives"])
def test_it_conforms_with_each_option(setting):
    seats, options = SETTINGS[setting]
    assert check_game(GAME, seats, options={**options, "round-limit": 2}, matches=1) > 30


def test_it_conforms_in_the_thick_of_battle():
    assert check_game(GAME, 4, options={"map": "pit", "round-limit": 2}, cards=brawl(), matches=1) > 100


@pytest.mark.parametrize("setting", SETTINGS)
def test_pieces_cards_and_points_add_up_after_every_move(setting):
    seats, options = SETTINGS[setting]
    for match in random_positions(GAME, seats, options=options, matches=2):
        audit(match)


@pytest.mark.parametrize("teams", [False, True])
def test_they_add_up_in_the_thick_of_battle(teams):
    phases = set()
    for match in random_positions(GAME, 4, options={"map": "pit", "teams": teams, "round-limit": 6}, cards=brawl()):
        audit(match)
        phases.add(match.phase)
    assert phases >= {"casualty", "poison", "join", "portal"}


def test_greedy_builds_expands_and_beats_random():
    for outcome, match in bot_matches(GAME, ["bot:greedy", "bot:random"], 6):
        assert outcome.ranks == (1, 2)
        assert sum(match.state.players[0].buildings) > 2


@pytest.mark.parametrize(
    ("setting", "ending"),
    [
        ("two", "victory points"),
        ("elf-gate", "gate held"),
        ("captives", "captive rescued"),
    ],
)
def test_greedy_bots_finish_their_matches(setting, ending):
    seats, options = SETTINGS[setting]
    reasons = [outcome.reason for outcome, _ in bot_matches(GAME, ["bot:greedy"] * seats, 4, options=options)]
    assert reasons.count(ending) >= 2


def test_the_estimate_favours_the_stronger_side(duel):
    assert duel.match.evaluate(0) == pytest.approx(0.5)
    assert duel.put(0, d3="mr", a2="ww").match.evaluate(0) > 0.6 > 0.4 > duel.match.evaluate(1)
