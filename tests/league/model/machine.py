"""The steps that a season can take, for Hypothesis to choose among."""

from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

from django.core.management.color import no_style
from django.db import connection, transaction
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.league.model import chance, comparison
from tests.league.model.driver import Driver
from tests.league.model.records import Result
from turnwright_web.league.models import Player, Season

NAMES = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"]
GROUPS = ["Red", "Green", "Blue"]
GAMES = ["Chess", "Golf"]
# The cut, the size of a table, and how many advance from it.
PLAYOFF_SHAPES = [(cut, *table) for cut in range(2, 9) for table in [(2, 1), (2, 1), (2, 1), (3, 1), (4, 1), (4, 2)]]
FIRST_DAY = datetime(2020, 1, 1, 12, tzinfo=UTC)

# Hypothesis picks the steps and a seed for each. Its own draws favour the simplest, and would seldom get to a final.
DICE = st.randoms(use_true_random=True)


class SeasonMachine(RuleBasedStateMachine):
    def __init__(self, reached, playoff_shapes=PLAYOFF_SHAPES):
        super().__init__()
        self.playoff_shapes = playoff_shapes
        self.reached = reached
        self.rated_results = None
        self.cleanup = ExitStack()
        self.cleanup.enter_context(transaction.atomic())
        # Ids seed the pairings, and PostgreSQL doesn't roll its sequences back.
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [Season, Player]):
                cursor.execute(statement)

    def teardown(self):
        self.reached["season"] += 1
        transaction.set_rollback(True)
        self.cleanup.close()

    @initialize(dice=DICE)
    def start_season(self, dice):
        weights = {game: chance.weight(dice) for game in dice.choice([[], ["Golf"], GAMES])}
        self.set_up(dice, chance.rules(dice), weights, size=dice.randint(4, 10))
        self.go_on(dice, steps=dice.choice([0, 2, 4, 8]))

    def set_up(self, dice, rules, weights, size):
        lowest = {"Golf"} if weights and dice.random() < 0.5 else set()
        note(f"  {rules}, weights {weights}, lowest wins in {lowest}")
        self.driver = Driver(rules, NAMES, weights, lowest, self.reached)
        self.league = self.driver.league
        self.games = list(weights) or GAMES
        self.rounds_before_playoff = dice.randint(1, 4)
        entrants = dice.sample(NAMES, size)
        self.driver.enrol(entrants)
        if rules.grouping:
            count = min(dice.randint(2, 3), len(entrants) // min(rules.sides_at_table))
            for index, group in enumerate(GROUPS[:count]):
                self.driver.place(entrants[index::count], group)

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
            for table in league.open_tables[:8]:
                self.record(dice, table.players, table)
        elif league.unsettled:
            self.confirm_all()
        elif league.playoff_winner:
            if league.playoff_results:
                self.correct(dice, dice.choice(league.playoff_results))
        elif not league.playoff and len(league.rounds) >= self.rounds_before_playoff:
            self.seed(dice, again=False)
        elif league.rules.format in ("heats", "round-robin") and not league.playoff and dice.random() < 0.3:
            self.pair_all(dice)
        elif self.pair(dice):
            driver.publish()
            if dice.random() < 0.3:
                self.reseat(dice)
        else:
            self.rounds_before_playoff = len(league.rounds)

    # Entries

    @rule(dice=DICE)
    def enrol(self, dice):
        withdrawn = [name for name in self.league.entries if name not in self.league.active]
        name = dice.choice(self.league.players + withdrawn * 5)
        self.driver.enrol([name])
        if self.league.rules.grouping and not self.league.groups.get(name) and dice.random() < 0.8:
            self.driver.place([name], dice.choice(GROUPS))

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
        if league.merges and (dice.random() < 0.6 or len(league.players) < 9):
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

    # Groups and rules

    @rule(dice=DICE)
    def regroup(self, dice):
        divisions = [division for division in self.league.divisions if division]
        if divisions and dice.random() < 0.4:
            self.driver.set_tier(dice.choice(divisions), dice.randint(1, 4))
        else:
            self.driver.place([self.someone(dice)], dice.choice([*GROUPS, ""]))

    @rule(dice=DICE)
    def change_rules(self, dice):
        if self.league.weights and dice.random() < 0.3:
            self.driver.weigh(dice.choice(self.games), chance.weight(dice))
        else:
            self.driver.change_rules(dice.choice([chance.ranking, chance.ranking, chance.scoring])(dice))

    # Rounds

    @rule(dice=DICE)
    def pair_all(self, dice):
        self.driver.pair_all(dice.choice(["", *self.league.weights]))

    @rule(dice=DICE)
    def reseat(self, dice):
        """A merge's keeper stays put, since the manual doesn't say whose a changed place is once that is undone."""
        if not self.league.rounds:
            return
        round = dice.choice([*self.league.rounds, *self.league.rounds[-1:] * 5])
        keepers = [merge.keeper for merge in self.league.merges.values()]
        movable = [name for name in self.league.entries if name not in keepers]
        placed = [name for name in round.players if name in movable]
        if len(placed) > 1 and dice.random() < 0.6:
            self.driver.swap(round, *dice.sample(placed, 2))
        elif movable:
            self.driver.move(round, dice.choice(movable), dice.choice([*round.tables, "assigned", "waiting", "absent"]))

    @rule(dice=DICE)
    def draft_round(self, dice):
        if self.pair(dice) and dice.random() < 0.6:
            for change in dice.choices([self.withdraw, self.withdraw, self.enrol, self.request_bye], k=2):
                change(dice)
            self.driver.publish()

    @rule(dice=DICE)
    def skip_round(self, dice):
        self.driver.request_bye(self.someone(dice), self.league.next_round)
        if self.pair(dice):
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
        if dice.random() < 0.7:
            self.confirm_all()
        self.driver.close()
        self.product_agrees_with_model()
        self.start_next_season(dice)
        if dice.random() < 0.7:
            self.driver.reopen()

    @rule(dice=DICE)
    def start_next_season(self, dice):
        self.driver.try_next_season(dice.sample(NAMES, len(NAMES)))

    # The details of a step

    def confirm_all(self):
        for result in self.league.unsettled:
            self.driver.confirm(result, by=None)

    def pair(self, dice):
        return self.driver.pair(dice.choice(self.games) if self.league.weights else "")

    def finishes(self, dice, players, in_season):
        return chance.finishes(dice, players, self.league.partners if in_season else {})

    def someone(self, dice):
        """Usually an active entrant, and often one who has had a duplicate merged into them."""
        keepers = [merge.keeper for merge in self.league.merges.values() if merge.keeper in self.league.players]
        return dice.choice(self.league.players + self.league.active * 3 + keepers * 10)

    def some_players(self, dice):
        entrants = dice.choice([list(self.league.entries), *self.league.divisions.values()])
        pool = entrants if len(entrants) >= 2 and dice.random() < 0.9 else self.league.players
        return dice.sample(pool, dice.randint(2, min(4, len(pool))))

    def some_time(self, dice):
        """Mostly the latest yet; otherwise back-dated, and then often to the very time of another result."""
        latest = len(self.league.results)
        return FIRST_DAY + timedelta(days=dice.randint(0, latest) if dice.random() < 0.3 else latest)

    def record(self, dice, players, table, reports=0.1, in_season=True):
        is_of_its_round = table and table.game and dice.random() < 0.95
        result = Result(
            self.finishes(dice, players, in_season),
            game=table.game if is_of_its_round else dice.choice(self.games if in_season else GAMES),
            played=self.some_time(dice),
            in_season=in_season,
            table=table,
            reporter=dice.choice(players) if dice.random() < reports else None,
        )
        self.driver.record(result, chance.score_order(dice), names_table=dice.random() < 0.7)

    def correct(self, dice, result):
        players = self.some_players(dice) if dice.random() < (0.05 if result.table else 0.4) else result.players
        if not set(players) <= set(self.league.players):
            return  # A void result can still name someone who has been merged away.
        game = dice.choice([result.game, result.game, *self.games])
        played = dice.choice([result.played, self.some_time(dice)])
        finishes = self.finishes(dice, players, result.in_season)
        self.driver.correct(result, finishes, game, played, chance.score_order(dice))

    def seed(self, dice, again):
        preferred = dice.sample(NAMES, len(NAMES)) if dice.random() < 0.9 else []
        cut, table_size, advance = dice.choice(self.playoff_shapes)
        cut = min(cut, max(2, len(self.league.active) + (dice.random() < 0.1)))
        self.driver.seed(preferred, cut, table_size, advance, dice.choice(["seed", "replay"]), again=again)

    # The comparison

    @invariant()
    def product_agrees_with_model(self):
        if not self.driver.has_changed:
            return
        self.driver.has_changed = False
        self.reached.update(comparison.check_season(self.driver))
        if (results := repr(self.league.results)) != self.rated_results:
            self.rated_results = results
            for game in ["", *GAMES]:
                comparison.check_ratings(self.league, game)
