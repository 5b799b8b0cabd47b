"""Takes each step of a season twice: through the league's services, and in the model."""

from dataclasses import asdict, replace
from itertools import count

from django.apps import apps
from django.db import connection
from hypothesis import note

from tests.league import helpers
from tests.league import season_formulas as formulas
from tests.league import season_model as model
from turnwright.core.errors import Refusal
from turnwright_web.league.entries import ResultInput, SideInput
from turnwright_web.league.models import Player, Season, Table
from turnwright_web.league.services import enrolments, merges, playoff_review, playoffs, results, rounds, seasons

UNKNOWN = None
MOST_QUERIES = 2000


class Driver:
    """Each step says whether the model expects a refusal, and changes the model only if the product went ahead."""

    def __init__(self, rules, names, fixed_game, fixed_lowest, reached):
        lowest = {fixed_game} if fixed_game and fixed_lowest else set()
        self.league = model.League(rules, names, lowest, dict.fromkeys(lowest, True))
        self.reached = reached
        self.player_ids = {name: helpers.player(name).pk for name in names}
        terms = [seasons.Terms(fixed_game, lowest_wins=fixed_lowest)] if fixed_game else []
        self.season_id = seasons.create("Winter", by=None, games=terms, **asdict(rules)).pk
        self.reasons = (f"Reason {number}" for number in count(1))
        self.answer = None
        self.ranks_at_keep = None
        self.has_changed = True

    @property
    def season(self):
        """Read afresh, as each request would."""
        return Season.objects.get(pk=self.season_id)

    @property
    def draft(self):
        return self.season.rounds.filter(published_at=None).first()

    def player(self, name):
        return name and Player.everything.get(pk=self.player_ids[name])

    def attempt(self, service, *args, refused, by=None, **options):
        """Calls the service and says whether it went ahead. `refused` is True, False or UNKNOWN."""
        note(f"  {service.__name__}({', '.join(map(_described, args))}) {options or ''} by {by or 'an organiser'}")
        before = _all_rows() if refused is not False else None
        try:
            with connection.execute_wrapper(_query_limit(service)):
                self.answer = service(*args, by=self.player(by), **options)
        except Refusal as refusal:
            note(f"    refused: {refusal}")
            assert refused is not False, f"{service.__name__} was refused: {refusal}"
            assert _all_rows() == before, f"{service.__name__} was refused, but changed something"
            self.reached["refusal"] += 1
            return False
        assert not refused, f"{service.__name__} should have been refused"
        self.reached[service.__name__] += 1
        self.has_changed = True
        return True

    # Entries

    def enrol(self, names):
        if self.attempt(enrolments.enrol, self.season, list(map(self.player, names)), refused=self.league.closed):
            self.league.entries |= dict.fromkeys(names)

    def withdraw(self, name):
        refused = self.league.closed or name not in self.league.active
        if self.attempt(enrolments.withdraw, self.season, self.player(name), refused=refused):
            self.league.withdraw(name)

    def request_bye(self, name, number):
        league = self.league
        refused = league.closed or name not in league.active or bool(league.playoff) or number < league.next_round
        granted = self.attempt(enrolments.request_bye, self.season, self.player(name), number, refused=refused)
        if granted and name not in league.excused(number):
            league.requested_byes.append(model.RequestedBye(name, number))

    def adjust(self, name, points):
        refused = self.league.closed or name not in self.league.entries or points == 0
        reason = next(self.reasons)
        if self.attempt(enrolments.adjust, self.season, self.player(name), points, reason=reason, refused=refused):
            self.league.adjustments.append(model.Adjustment(name, points))

    def merge(self, duplicate, keeper):
        league = self.league
        self._discard_draft()
        changes_closed_table = league.closed and duplicate in league.entries and keeper in league.entries
        refused = duplicate == keeper or league.are_two_people(duplicate, keeper) or changes_closed_table
        if self.attempt(merges.merge, self.player(duplicate), self.player(keeper), refused=refused):
            league.merge(duplicate, keeper)

    def undo_merge(self, duplicate):
        league, merge = self.league, self.league.merges[duplicate]
        self._discard_draft()
        refused = merge.keeper in league.merges or (league.closed and len(merge.entries) == 2)
        if not refused and duplicate in merge.entries and (league.closed or league.playoff):
            refused = UNKNOWN
        if self.attempt(merges.undo, self.player(duplicate), refused=refused):
            league.undo_merge(duplicate)

    def _discard_draft(self):
        """The model knows a round only once it is published, so it couldn't follow a merge through a draft."""
        if draft := self.draft:
            rounds.discard(draft, by=None)

    # Rounds

    def pair(self):
        league = self.league
        here = set(league.active) - league.excused(league.next_round)
        if league.closed or league.tables_in_doubt:
            refused = True
        elif league.playoff:
            refused = not league.tied_tables and len(league.still_in or ()) < 2
        elif "round-robin" in league.rules.format or len(here) < league.rules.smallest_table:
            refused = UNKNOWN
        else:
            refused = False
        if not self.attempt(rounds.pair, self.season, again=True, refused=refused):
            return False
        if league.tied_tables:
            self._add_replays(self.answer.round)
            return False
        seated = _read_round(self.answer.round).players
        if league.playoff:
            assert sorted(seated) == sorted(league.still_in)
        elif "round-robin" not in league.rules.format:
            assert sorted(seated) == sorted(here)
        return True

    def _add_replays(self, stored):
        latest, tied = self.league.playoff_rounds[-1], {table.id: table for table in self.league.tied_tables}
        for replay in stored.tables.exclude(pk__in=[table.id for table in latest.tables]):
            first = tied.pop(replay.replay_of_id)
            assert sorted(player.name for player in replay.players) == sorted(first.players)
            latest.tables.append(model.Table(replay.pk, list(first.players), replay_of=first))
            self.reached["replay"] += 1
        assert not tied

    def publish(self):
        league, draft = self.league, self.draft
        if not draft:
            return
        round = _read_round(draft)
        sizes = [len(table.players) for table in round.tables]
        if league.playoff:
            fewest = 2 if round.is_final else league.playoff.advance + 1
            refused = set(round.players) != league.still_in or min(sizes, default=0) < fewest
        else:
            refused = min(sizes, default=0) < league.rules.smallest_table
        if not self.attempt(rounds.publish, draft, refused=refused):
            return
        note(f"    {round}")
        assert round.number == league.next_round
        assert len(round.players) == len(set(round.players)), "someone is in the round twice"
        assert set(round.players) <= set(league.active) - league.excused(round.number)
        if league.playoff:
            league.playoff.rounds.append(round)
            for table in round.tables:
                table.accepted_after = league.outcomes_before(round, table)
        else:
            assert max(sizes) <= league.rules.largest_table
            league.rounds.append(round)

    # Results

    def record(self, result, lowest_wins, *, names_table):
        league, table = self.league, result.table
        entry = self._entry(result, lowest_wins, table if names_table else None)
        refused = False
        if result.in_season:
            if not (table and names_table):
                same = [one for one in league.open_tables if set(one.players) == set(result.players)]
                result.table = same[0] if same else None
            no_table = league.rules.format != "open" and not result.table
            taken = bool(result.table and league.result_at(result.table))
            refused = league.closed or no_table or taken or not set(result.players) <= set(league.entries)
        if self.attempt(results.record, entry, by=result.reporter, refused=refused):
            result.id = self.answer.pk
            result.status = model.PENDING if result.reporter else model.CONFIRMED
            result.lowest_wins = (
                league.lowest_wins(result.game, result.in_season) if lowest_wins is None else lowest_wins
            )
            league.remember_order(result, overrule=lowest_wins is not None and not result.reporter)
            league.results.append(result)

    def correct(self, result, finishes, game, played, lowest_wins):
        league, new = self.league, replace(result, finishes=finishes, game=game, played=played)
        strangers = result.in_season and not set(new.players) <= set(league.entries)
        refused = (
            league.is_frozen(result) or strangers or bool(result.table and set(new.players) != set(result.players))
        )
        entry = self._entry(new, lowest_wins, None)
        if not self.attempt(results.correct, results.get(result.id), entry, reason="Typed wrongly", refused=refused):
            return
        overrule = lowest_wins not in (None, result.lowest_wins)
        if lowest_wins is None:
            lowest_wins = result.lowest_wins if game == result.game else league.lowest_wins(game, result.in_season)
        result.finishes, result.game, result.played, result.lowest_wins = finishes, game, played, lowest_wins
        result.status, result.disputed = model.CONFIRMED, False
        league.remember_order(result, overrule=overrule)
        if any(result.table in round.tables for round in league.playoff_rounds[:-1]):
            self.reached["correction of an early play-off result"] += 1

    def edit_note(self, result):
        stored, text = results.get(result.id), next(self.reasons)
        entry = replace(results.as_entry(stored), note=text)
        if self.attempt(results.correct, stored, entry, reason="A note", refused=self.league.is_frozen(result)):
            result.note = text

    def confirm(self, result, by):
        is_settled = result.status == model.CONFIRMED and not result.disputed
        may = by is None or (by in result.players and by != result.reporter and not result.disputed)
        refused = self.league.is_frozen(result) or is_settled or not may
        if self.attempt(results.confirm, results.get(result.id), by=by, refused=refused):
            result.status, result.disputed = model.CONFIRMED, False

    def dispute(self, result, by):
        refused = self.league.is_frozen(result) or by not in [None, *result.players]
        if self.attempt(results.dispute, results.get(result.id), by=by, reason="Not so", refused=refused):
            result.disputed = True

    def void(self, result, by):
        may = by is None or (by == result.reporter and result.status == model.PENDING)
        refused = self.league.is_frozen(result) or not may
        if self.attempt(results.void, results.get(result.id), by=by, reason="Never played", refused=refused):
            result.status, result.disputed = model.VOID, False

    def _entry(self, result, lowest_wins, table):
        sides = [
            SideInput([self.player(one.player)], one.place, one.score, forfeit=one.no_show, resigned=one.resigned)
            for one in result.finishes
        ]
        return ResultInput(
            sides,
            game=result.game,
            played=result.played,
            season=self.season if result.in_season else None,
            table=table and Table.objects.get(pk=table.id),
            lowest_wins=lowest_wins,
            note=result.note,
        )

    # The play-off and the end

    def seed(self, preferred, cut, table_size, advance, ties, *, again):
        """Starts or reseeds the play-off. A tie at the cut goes to those who come first in `preferred`, if anyone."""
        league, rank = self.league, formulas.ranks(self.league)
        order = sorted((name for name in preferred or league.names if name in league.active), key=rank.get)
        is_level_at_cut = cut < len(order) and rank[order[cut - 1]] == rank[order[cut]]
        chosen = [name for name in order[:cut] if is_level_at_cut and preferred and rank[name] == rank[order[cut]]]
        waiting = [*(result.table for result in league.unsettled), *league.open_tables]
        refused = (
            league.closed
            or again != bool(league.playoff)
            or any(table not in league.playoff_tables for table in waiting)
            or cut > len(order)
            or (is_level_at_cut and not chosen)
        )
        terms = {"cut": cut, "table_size": table_size, "advance": advance, "ties": ties}
        decision = {"chosen": list(map(self.player, chosen)), "reason": "By lot"}
        service = playoff_review.reseed if again else playoffs.start
        if self.attempt(service, self.season, **terms, **decision, refused=refused):
            seeds = [entrant.name for entrant in playoffs.seeds(self.season)]
            assert set(seeds) == set(order[:cut])
            assert seeds == sorted(seeds, key=rank.get)
            league.start_playoff(model.Playoff(seeds, advance, replays_ties=ties == "replay"))
            self.ranks_at_keep = None

    def seeds_are_misplaced(self):
        """UNKNOWN where it turns on a withdrawn player, a tie at the cut, or a change below the seeds since a keep."""
        league = self.league
        if not league.playoff:
            return False
        rank, seeds = formulas.ranks(league), league.playoff.seeds
        lowest = max(rank[seed] for seed in seeds)
        rivals = [name for name in rank if name not in seeds and rank[name] <= lowest]
        in_order = seeds == sorted(seeds, key=rank.get)
        if in_order and not rivals:
            return False
        if self.ranks_at_keep == [rank[seed] for seed in seeds]:
            return UNKNOWN
        if not in_order or any(rank[name] < lowest and name in league.active for name in rivals):
            return True
        return UNKNOWN

    def keep_seeds(self):
        misplaced = self.seeds_are_misplaced()
        refused = self.league.closed or (UNKNOWN if misplaced is UNKNOWN else not misplaced)
        if self.attempt(playoff_review.keep_seeds, self.season, reason="Too late", refused=refused):
            rank = formulas.ranks(self.league)
            self.ranks_at_keep = [rank[seed] for seed in self.league.playoff.seeds]
            assert not playoff_review.misplaced_seeds(self.season)

    def void_tables(self):
        refused = self.league.closed or not self.league.tables_in_doubt
        if self.attempt(playoff_review.void_tables, self.season, reason="Wrong players", refused=refused):
            self.league.void_tables()

    def keep_tables(self):
        refused = self.league.closed or not self.league.tables_in_doubt
        if self.attempt(playoff_review.keep_tables, self.season, reason="Too late", refused=refused):
            self.league.keep_tables()

    def close(self):
        if self.attempt(seasons.close, self.season, refused=self.league.closed or bool(self.league.unsettled)):
            self.league.closed = True

    def reopen(self):
        if self.attempt(seasons.reopen, self.season, reason="A mistake", refused=not self.league.closed):
            self.league.closed = False


def _query_limit(service):
    """Turns an endless loop in a service into a failure that lists its steps."""
    queries = count(1)

    def execute_within_limit(execute, *args):
        assert next(queries) != MOST_QUERIES, f"{service.__name__} doesn't seem to end"
        return execute(*args)

    return execute_within_limit


def _described(argument):
    if not isinstance(argument, ResultInput):
        return str(argument)
    sides = []
    for side in argument.sides:
        place = f"#{side.place}" if side.place else ""
        score = "" if side.score is None else f"={side.score}"
        sides.append(f"{side.members[0]}{place}{score}{' no-show' * side.forfeit}{' resigned' * side.resigned}")
    where = argument.table or argument.season or "a friendly"
    return f"{sides}, {argument.game}, {argument.played:%d %b}, {where}, lowest_wins={argument.lowest_wins}"


def _read_round(stored):
    tables = [model.Table(table.pk, [player.name for player in table.players]) for table in stored.tables.all()]
    byes = stored.season.byes.filter(round_number=stored.number, kind="assigned")
    return model.Round(stored.number, [table for table in tables if table.players], [bye.player.name for bye in byes])


def _all_rows():
    rows = {}
    with connection.cursor() as cursor:
        for stored in apps.get_app_config("league").get_models():
            cursor.execute(f"SELECT * FROM {stored._meta.db_table} ORDER BY 1")
            rows[stored] = cursor.fetchall()
    return rows
