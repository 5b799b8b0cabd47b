"""The other engines' side of the engine benchmark. It runs in their own environment, and imports no Turnwright.

Each line of input is `NAME SECONDS`, and is answered with `[decisions, forced, matches, cpu_seconds]`.
"""

import json
import random
import sys
import time
from functools import cache
from itertools import count

seeds = count(1)


def new_catan():
    from catanatron import Color, Game, RandomPlayer

    return Game([RandomPlayer(colour) for colour in Color], seed=next(seeds))


def play_catan():
    """The loop of `Game.play`, without its two copies."""
    from catanatron.game import TURNS_LIMIT

    game, decisions, forced = new_catan(), 0, 0
    while game.winning_color() is None and game.state.num_turns < TURNS_LIMIT:
        forced += len(game.state.playable_actions) == 1
        game.play_tick()
        decisions += 1
    return decisions, forced


@cache
def catan_in_mid_game():
    game = new_catan()
    for _ in range(play_catan()[0] // 2):
        if game.winning_color() is None:
            game.play_tick()
    return game


def copy_catan():
    copy = catan_in_mid_game().copy
    for _ in range(100):
        copy()
    return 100, 0


@cache
def spiel_game(name):
    import open_spiel.python.games  # noqa: F401  Registers the games written in Python.
    import pyspiel

    return pyspiel.load_game(name)


def play_spiel(name):
    state, decisions, forced = spiel_game(name).new_initial_state(), 0, 0
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, weights = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(random.choices(outcomes, weights)[0])
            continue
        actions = state.legal_actions()
        state.apply_action(actions[int(random.random() * len(actions))])
        decisions += 1
        forced += len(actions) == 1
    return decisions, forced


def measure(name, seconds):
    run = {"catanatron": play_catan, "catanatron-copy": copy_catan}.get(name) or (lambda: play_spiel(name))
    decisions = forced = matches = 0
    began = time.process_time()
    while not matches or time.process_time() - began < seconds:
        for _ in range(1 if name == "catanatron" else 10):
            made, unchosen = run()
            decisions, forced, matches = decisions + made, forced + unchosen, matches + 1
    return decisions, forced, matches, time.process_time() - began


if __name__ == "__main__":
    for line in sys.stdin:
        name, seconds = line.split()
        print(json.dumps(measure(name, float(seconds))), flush=True)
