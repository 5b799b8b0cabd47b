"""Random seasons, compared after each step with a model that was written from the manual.

TURNWRIGHT_TEST_MODEL_MINUTES=10 tries fresh seasons for that long. Add `-s` to see what they reached.
"""

import os
import time
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test as run_machine

from tests.league.model import chance
from tests.league.model.formulas import COLUMNS, POINTS_FORMULAS
from tests.league.model.machine import SeasonMachine as Machine

pytestmark = pytest.mark.django_db

MINUTES = float(os.environ.get("TURNWRIGHT_TEST_MODEL_MINUTES", 0))
MOST_TRIES = 40

# Shrinking a season takes minutes, and the report of a failure lists every step anyway.
UNSHRUNK = settings(phases=[Phase.generate], report_multiple_bugs=False, suppress_health_check=list(HealthCheck))

PLAIN = {"planned_rounds": None, "games_each": None, "team_size": 1, "grouping": "", "minimum_games": 0}
PAIRS = {**PLAIN, "smallest_table": 2, "largest_table": 2}
THREES = {**PLAIN, "smallest_table": 3, "largest_table": 3}
FOURS = {**PLAIN, "smallest_table": 3, "largest_table": 4}

# Chance alone would need minutes to reach every feature. A tour repeats each random step until it reaches its goals.
TOURS = {
    "swiss": (
        {**PAIRS, "format": "swiss", "grouping": "apart", "columns": [], "tiebreaks": chance.TIEBREAKS},
        [
            (Machine.take_next_step, "kept apart", "record"),
            (Machine.skip_round, "last round skipped"),
            (Machine.take_next_step, "finished play-off"),
            (Machine.take_next_step, "correction of an early play-off result", "tables in doubt"),
        ],
    ),
    "divisions": (
        {**THREES, "format": "round-robin", "games_each": 3, "grouping": "divisions", "promoted": 1, "relegated": 1},
        [
            (Machine.start_next_season, "tie across a line"),
            (Machine.pair_all, "whole schedule"),
            (Machine.take_next_step, "divisions", "waiting", "record"),
            (Machine.close_and_reopen, "classification by the table", "promotion"),
            (Machine.take_next_step, "play-off across divisions"),
        ],
    ),
    "squads": (
        {**FOURS, "format": "heats", "planned_rounds": 2, "grouping": "squads", "columns": COLUMNS[7:12]},
        [
            (Machine.pair_all, "whole schedule"),
            (Machine.take_next_step, "heats", "squads"),
            (Machine.correct_any, "no-show", "lowest first", "result left out of a column"),
            (Machine.adjust, "adjust"),
        ],
    ),
    "lasting teams": (
        {**PLAIN, "format": "swiss", "smallest_table": 4, "largest_table": 4, "team_size": 2},
        [
            (Machine.skip_round, "request_bye with teams", "publish with teams"),
            (Machine.reseat, "swap with teams", "move with teams"),
            (Machine.adjust, "adjust with teams"),
            (Machine.merge_or_undo, "merge with teams", "undo with teams"),
            (Machine.withdraw, "withdraw with teams"),
            (Machine.enrol, "enrol with teams"),
            (Machine.take_next_step, "finished play-off of teams"),
        ],
    ),
    "formulas": (
        {**FOURS, "format": "open", "points_formula": next(iter(POINTS_FORMULAS)), "minimum_games": 1},
        [
            (Machine.record_without_table, "points formula", "weights", "below the minimum"),
            (Machine.merge_or_undo, "merge"),
            (Machine.change_rules, "new columns after results", "set_game"),
        ],
    ),
}


@pytest.mark.parametrize("tour", TOURS)
@settings(UNSHRUNK, max_examples=1)
@given(seed=st.just(1))
def test_each_kind_of_league_follows_the_manual(tour, seed):
    fixed, steps = TOURS[tour]
    dice, reached = Random(f"{tour} {seed}"), Counter()
    machine = Machine(reached, playoff_shapes=[(5, 2, 1)])
    try:
        machine.set_up(dice, replace(chance.rules(dice), **fixed), {"Chess": 0.5, "Golf": 2}, size=8)
        for step, *goals in steps:
            for _ in range(MOST_TRIES):
                step(machine, dice)
                machine.product_agrees_with_model()
                if not (missing := [goal for goal in goals if not reached[goal]]):
                    break
            assert missing == []
    finally:
        machine.teardown()


def test_any_season_follows_the_manual():
    reached = Counter()
    batch = settings(UNSHRUNK, max_examples=12 if MINUTES else 3, stateful_step_count=30, derandomize=not MINUTES)
    end = time.monotonic() + 60 * MINUTES
    while not reached or time.monotonic() < end:
        run_machine(lambda: Machine(reached), settings=batch)
    print(dict(sorted(reached.items())))
    assert reached["record"]
    assert reached["refusal"]
