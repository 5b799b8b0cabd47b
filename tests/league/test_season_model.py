"""Random seasons, compared after each step with a model that was written from the manual.

TURNWRIGHT_TEST_MODEL_MINUTES=10 tries fresh seasons for that long. Add `-s` to see what they reached.
"""

import os
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

from django.core.management.color import no_style
from django.db import connection, transaction
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run_machine
from pytest import approx

from tests.league import season_formulas as formulas
from tests.league.season_driver import UNKNOWN, Driver
from tests.league.season_model import Finish, Result, Rules
from turnwright_web.league.models import Player, Season
from turnwright_web.league.services import playoff_review, playoffs, ratings, standings

MINUTES = float(os.environ.get("TURNWRIGHT_TEST_MODEL_MINUTES", 0))
NAMES = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo"]
GAMES = ["Chess", "Golf"]
TIEBREAKS = ["score-for", "score-difference", "wins", "head-to-head", "buchholz", "buchholz-cut1", "sonneborn-berger"]
FIRST_DAY = datetime(2020, 1, 1, 12, tzinfo=UTC)
MUST_REACH = ["finished play-off", "correction of an early play-off result", "tables in doubt", "merge", "close"]

# Hypothesis picks the steps and a seed for each. Its own draws favour the simplest, and would seldom get to a final.
DICE = st.randoms(use_true_random=True)


def random_rules(dice):
    smallest, largest = dice.choice([(2, 2), (3, 4)])
    win, draw, loss = dice.choice([(3, 1, 0), (1, 0.5, 0), (3, 2, 1)])
    return Rules(
        format=dice.choice(["open", "swiss", "round-robin"]),
        smallest_table=smallest,
        largest_table=largest,
        win_points=win,
        draw_points=draw,
        loss_points=loss,
        place_points=dice.choice([[], [], [], [[5, 3, 2, 1], [5, 3, 1]], [[4, 2, 1]], [[2, 0], [6, 3, 1, 0]]]),
        bye_points=dice.choice([None, None, 1, 2]),
        requested_bye_points=dice.choice([0, 1]),
        missed_round_points=dice.choice([0, 0, 0.5]),
        best_of=dice.choice([None, None, 1, 2]),
        tiebreaks=dice.sample(TIEBREAKS, dice.choice([0, 1, 2, 3, 7])),
    )


def random_finishes(dice, players):
    by_place = dice.random() < 0.3
    finishes = []
    for player in players:
        score = dice.choice([-1, 0, 2, 3.5, 7])
        luck = dice.random()
        if luck < 0.08:
            finishes.append(Finish(player, no_show=True))
        elif luck < 0.12:
            finishes.append(Finish(player, resigned=True))
        elif by_place:
            finishes.append(Finish(player, dice.choice([None, score]), place=dice.randint(1, len(players))))
        else:
            finishes.append(Finish(player, score))
    return finishes


def random_score_order(dice):
    return dice.choice([None, None, True, False])


class SeasonMachine(RuleBasedStateMachine):
    def __init__(self, reached):
        super().__init__()
        self.reached = reached
        self.states = set()
        self.cleanup = ExitStack()
        self.cleanup.enter_context(transaction.atomic())
        # Ids seed the pairings, and PostgreSQL doesn't roll its sequences back.
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [Season, Player]):
                cursor.execute(statement)

    def teardown(self):
        self.reached.update(["season", *self.states])
        transaction.set_rollback(True)
        self.cleanup.close()

    @initialize(dice=DICE)
    def start_season(self, dice):
        rules, game, lowest = random_rules(dice), dice.choice(["", "", "Golf"]), dice.random() < 0.5
        note(f"  {rules}, {game or 'any game'}, fixed as lowest wins: {lowest}")
        self.driver = Driver(rules, NAMES, game, lowest, self.reached)
        self.league = self.driver.league
        self.games = [game] if game else GAMES
        self.rounds_before_playoff = dice.randint(1, 4)
        self.driver.enrol(dice.sample(NAMES, dice.randint(4, 8)))
        self.go_on(dice, steps=dice.choice([0, 2, 6, 10]))

    # What an organiser would do next

    @rule(dice=DICE, steps=st.sampled_from([2, 1, 4]))
    def go_on(self, dice, steps):
        for _ in range(steps):
            self.take_next_step(dice)
            self.product_agrees_with_model()

    def take_next_step(self, dice):
        league, driver = self.league, self.driver
        if league.closed:
            driver.reopen()
        elif league.tables_in_doubt:
            dice.choice([driver.void_tables, driver.keep_tables])()
        elif league.open_tables:
            for table in league.open_tables:
                self.record(dice, table.players, table)
        elif league.unsettled:
            for result in league.unsettled:
                driver.confirm(result, by=None)
        elif league.playoff_winner:
            if league.playoff_results:
                self.correct(dice, dice.choice(league.playoff_results))
        elif not league.playoff and len(league.rounds) >= self.rounds_before_playoff:
            self.seed(dice, again=False)
        elif driver.pair():
            driver.publish()
        else:
            self.rounds_before_playoff = len(league.rounds)

    # Entries

    @rule(dice=DICE)
    def enrol(self, dice):
        withdrawn = [name for name in self.league.entries if name not in self.league.active]
        self.driver.enrol([dice.choice(self.league.players + withdrawn * 5)])

    @rule(dice=DICE)
    def withdraw(self, dice):
        self.driver.withdraw(self.someone(dice))

    @rule(dice=DICE)
    def request_bye(self, dice):
        self.driver.request_bye(self.someone(dice), self.league.next_round + dice.choice([-1, 0, 0, 0, 1]))

    @rule(dice=DICE)
    def adjust(self, dice):
        self.driver.adjust(self.someone(dice), dice.choice([-4, -1, 0, 0.5, 3]))

    @rule(dice=DICE)
    def merge_or_undo(self, dice):
        league = self.league
        if league.merges and (dice.random() < 0.6 or len(league.players) < 7):
            self.driver.undo_merge(dice.choice(list(league.merges)))
            return
        pairs = [(one, other) for one in league.players for other in league.players]
        possible = [pair for pair in pairs if pair[0] in league.entries and not league.are_two_people(*pair)]
        duplicate, keeper = dice.choice(possible if possible and dice.random() < 0.8 else pairs)
        self.driver.merge(duplicate, keeper)
        if duplicate in league.merges and dice.random() < 0.4:
            self.product_agrees_with_model()
            dice.choice([self.adjust, self.request_bye, self.take_next_step, self.take_next_step])(dice)
            self.product_agrees_with_model()
            self.driver.undo_merge(duplicate)

    # Rounds

    @rule(dice=DICE)
    def draft_round(self, dice):
        if self.driver.pair() and dice.random() < 0.6:
            for change in dice.choices([self.withdraw, self.withdraw, self.enrol, self.request_bye], k=2):
                change(dice)
            self.driver.publish()

    @precondition(lambda self: self.driver.draft)
    @rule()
    def publish_draft(self):
        self.driver.publish()

    # Results

    @precondition(lambda self: self.league.all_rounds)
    @rule(dice=DICE)
    def record_at_table(self, dice):
        table = dice.choice(self.league.open_tables or self.league.all_rounds[-1].tables)
        self.record(dice, table.players, table, reports=0.5)

    @rule(dice=DICE)
    def record_without_table(self, dice):
        in_season = dice.random() < (0.8 if self.league.rules.format == "open" else 0.2)
        self.record(dice, self.some_players(dice), None, reports=0.4, in_season=in_season)

    @precondition(lambda self: self.league.results)
    @rule(dice=DICE)
    def correct_any(self, dice):
        self.correct(dice, dice.choice(self.league.results))

    @precondition(lambda self: self.league.playoff_results)
    @rule(dice=DICE)
    def correct_or_void_in_playoff(self, dice):
        result = dice.choice(self.league.playoff_results)
        if dice.random() < 0.25:
            self.driver.void(result, by=None)
            return
        as_it_was = result.finishes, result.game, result.played, result.lowest_wins
        self.correct(dice, result)
        if dice.random() < 0.25:
            self.product_agrees_with_model()
            self.driver.correct(result, *as_it_was)

    @precondition(lambda self: self.league.results)
    @rule(dice=DICE, action=st.sampled_from([Driver.confirm, Driver.dispute, Driver.void]))
    def answer_result(self, dice, action):
        result = dice.choice(self.league.results + self.league.unsettled * 10)
        action(self.driver, result, by=dice.choice([None, None, *result.players, self.someone(dice)]))

    @precondition(lambda self: self.league.unsettled)
    @rule(dice=DICE)
    def edit_note(self, dice):
        self.driver.edit_note(dice.choice(self.league.unsettled))

    # The play-off and the end

    @rule(dice=DICE)
    def start_or_review_playoff(self, dice):
        if not self.league.playoff:
            self.seed(dice, again=dice.random() < 0.1)
        elif self.league.tables_in_doubt or dice.random() < 0.1:
            dice.choice([self.driver.void_tables, self.driver.keep_tables])()
        elif dice.random() < 0.7:
            self.driver.keep_seeds()
        else:
            self.seed(dice, again=dice.random() < 0.9)

    @rule(dice=DICE)
    def close_and_reopen(self, dice):
        """A season that stays closed refuses nearly every step, so most are reopened at once."""
        self.driver.close()
        self.product_agrees_with_model()
        if dice.random() < 0.7:
            self.driver.reopen()

    # The details of a step

    def someone(self, dice):
        """Usually an active entrant, and often one who has had a duplicate merged into them."""
        keepers = [merge.keeper for merge in self.league.merges.values() if merge.keeper in self.league.players]
        return dice.choice(self.league.players + self.league.active * 3 + keepers * 10)

    def some_players(self, dice):
        entrants = list(self.league.entries)
        pool = entrants if len(entrants) >= 4 and dice.random() < 0.9 else self.league.players
        return dice.sample(pool, dice.randint(2, 4))

    def some_time(self, dice):
        """Mostly the latest yet; otherwise back-dated, and then often to the very time of another result."""
        latest = len(self.league.results)
        return FIRST_DAY + timedelta(days=dice.randint(0, latest) if dice.random() < 0.3 else latest)

    def record(self, dice, players, table, reports=0.1, in_season=True):
        result = Result(
            random_finishes(dice, players),
            game=dice.choice(self.games if in_season else GAMES),
            played=self.some_time(dice),
            in_season=in_season,
            table=table,
            reporter=dice.choice(players) if dice.random() < reports else None,
        )
        self.driver.record(result, random_score_order(dice), names_table=dice.random() < 0.7)

    def correct(self, dice, result):
        players = self.some_players(dice) if dice.random() < (0.05 if result.table else 0.4) else result.players
        if not set(players) <= set(self.league.players):
            return  # A void result can still name someone who has been merged away.
        game = dice.choice([result.game, *self.games])
        played = dice.choice([result.played, self.some_time(dice)])
        self.driver.correct(result, random_finishes(dice, players), game, played, random_score_order(dice))

    def seed(self, dice, again):
        preferred = dice.sample(NAMES, len(NAMES)) if dice.random() < 0.9 else []
        table_size, advance = dice.choice([(2, 1), (2, 1), (2, 1), (3, 1), (4, 1), (4, 2)])
        cut = min(dice.randint(2, 8), max(2, len(self.league.active) + (dice.random() < 0.1)))
        self.driver.seed(preferred, cut, table_size, advance, dice.choice(["seed", "replay"]), again=again)

    # The comparison

    @invariant()
    def product_agrees_with_model(self):
        if not self.driver.has_changed:
            return
        self.driver.has_changed = False
        season = self.driver.season
        self.check_results(season)
        self.check_standings(season)
        self.check_playoff(season)
        for game in ["", *GAMES]:
            self.check_ratings(game)

    def check_results(self, season):
        stored = season.results.exclude(status="void").values_list("pk", "status", "disputed", "lowest_wins", "table")
        assert set(stored) == {
            (result.id, result.status, result.disputed, result.lowest_wins, result.table and result.table.id)
            for result in self.league.live_results
            if result.in_season
        }

    def check_standings(self, season):
        table, expected = standings.table(season), formulas.standings(self.league)
        assert sorted(row.player.name for row in table) == sorted(expected)
        assert [row.rank for row in table] == sorted(row.rank for row in table)
        for row in table:
            for figure, value in asdict(expected[row.player.name]).items():
                if figure != "rank":
                    assert getattr(row, figure) == approx(value), f"{figure} of {row.player}"
        assert {row.player.name: row.rank for row in table} == {name: row.rank for name, row in expected.items()}
        assert {player.name for player in playoffs.champions(season, table)} == formulas.champions(self.league)

    def check_playoff(self, season):
        league = self.league
        if not league.playoff:
            return
        assert [entrant.name for entrant in playoffs.seeds(season)] == league.playoff.seeds
        doubted = playoffs.in_doubt(playoffs.bracket(season))
        assert {heat.table.pk for heat in doubted} == {table.id for table in league.tables_in_doubt}
        if (misplaced := self.driver.seeds_are_misplaced()) is not UNKNOWN:
            assert bool(playoff_review.misplaced_seeds(season)) == misplaced
        states = {"finished play-off": league.playoff_winner, "tables in doubt": doubted, "misplaced seeds": misplaced}
        self.states |= {state for state, holds in states.items() if holds}

    def check_ratings(self, game):
        stored, expected = ratings.table(game), formulas.ratings(self.league, game)
        assert sorted(row.player.name for row in stored) == sorted(expected), f"who is rated in {game or 'all games'}"
        for row in stored:
            due = expected[row.player.name]
            assert (row.elo, row.mu, row.sigma, row.skill, row.played) == approx(
                (due.elo, due.mu, due.sigma, due.mu - 3 * due.sigma, due.played), abs=1e-6
            ), f"the ratings of {row.player} in {game or 'all games'}"


def test_standings_ratings_and_champion_follow_the_manual_through_any_season(db):
    reached = Counter()
    # Shrinking a season takes minutes, and the report of a failure lists every step anyway.
    batch = settings(
        max_examples=8,
        stateful_step_count=30,
        derandomize=not MINUTES,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    end = time.monotonic() + 60 * MINUTES
    while not reached or time.monotonic() < end:
        run_machine(lambda: SeasonMachine(reached), settings=batch)
    print(dict(sorted(reached.items())))
    assert [state for state in MUST_REACH if not reached[state]] == []
