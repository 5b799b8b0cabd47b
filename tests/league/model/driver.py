"""Takes each step of a season twice: through the league's services, and in the model."""

from collections import Counter
from dataclasses import replace
from itertools import count, cycle

from django.apps import apps
from django.db import connection, transaction
from hypothesis import note

from tests.league import helpers
from tests.league.model import endings, records
from tests.league.model.league import League
from tests.league.model.standings import Standings
from turnwright.core.errors import Refusal
from turnwright_web.league.entries import ResultInput, SideInput
from turnwright_web.league.models import Player, Season, Table
from turnwright_web.league.services import (
    enrolments,
    groups,
    merges,
    next_season,
    playoff_review,
    playoffs,
    results,
    rounds,
    schedules,
    season_rules,
    seasons,
    seating,
    standings,
)

UNKNOWN = None
MOST_QUERIES = 10_000


def captain(entrant):
    return entrant.players[0].name


class Driver:
    """Each step says whether the model expects a refusal, and changes the model only if the product went ahead."""

    def __init__(self, rules, names, weights, lowest, reached):
        self.league = League(rules, names, lowest, dict.fromkeys(lowest, True), weights)
        self.reached = reached
        self.player_ids = {name: helpers.player(name).pk for name in names}
        terms = [seasons.Terms(game, lowest_wins=game in lowest, weight=weight) for game, weight in weights.items()]
        self.season_id = seasons.create("Winter", by=None, games=terms, **_settings(vars(rules))).pk
        self.turns = cycle([0, -1, -1])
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

    def member(self, name):
        """Either player can stand for a team, so they take turns."""
        return self.player(self._lineup(name)[next(self.turns)])

    def _lineup(self, name):
        return self.league.name_of(name).split("/")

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
        if self.league.partners:
            self.reached[f"{service.__name__} with teams"] += 1
        self.has_changed = True
        return True

    # Entries

    def enrol(self, names):
        league = self.league
        if league.rules.team_size > 1 and not set(names) <= set(league.entries):
            self._enrol_teams(names)
        elif self.attempt(enrolments.enrol, self.season, list(map(self.member, names)), refused=league.closed):
            league.entries |= dict.fromkeys(names)

    def _enrol_teams(self, names):
        partners = {name: self._new_partner() for name in names}
        lineups = [list(map(self.player, lineup)) for lineup in partners.items()]
        if self.attempt(enrolments.enrol_teams, self.season, lineups, refused=self.league.closed):
            self.league.entries |= dict.fromkeys(names)
            self.league.partners |= partners

    def _new_partner(self):
        name = f"Partner {len(self.player_ids)}"
        self.player_ids[name] = helpers.player(name).pk
        return name

    def withdraw(self, name):
        refused = self.league.closed or name not in self.league.active
        if self.attempt(enrolments.withdraw, self.season, self.member(name), refused=refused):
            self.league.withdraw(name)

    def request_bye(self, name, number):
        league = self.league
        refused = league.closed or name not in league.active or bool(league.playoff) or number < league.next_round
        refused |= number > max(league.next_round, league.rules.planned_rounds or number)
        granted = self.attempt(enrolments.request_bye, self.season, self.member(name), number, refused=refused)
        if granted and name not in league.excused(number):
            league.requested_byes.append(records.RequestedBye(name, number))

    def adjust(self, name, points):
        refused = self.league.closed or name not in self.league.entries or points == 0
        reason = next(self.reasons)
        if self.attempt(enrolments.adjust, self.season, self.member(name), points, reason=reason, refused=refused):
            self.league.adjustments.append(records.Adjustment(name, points))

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

    # Groups and rules

    def place(self, names, group_name):
        league = self.league
        group = league.group_called(group_name) if group_name else None
        moving = [name for name in names if league.groups.get(name) is not group]
        refused = (
            league.closed
            or not set(names) <= set(league.entries)
            or bool(group and not league.rules.grouping)
            or any(map(league.is_settled_in_division, moving))
        )
        self._discard_draft()
        if self.attempt(groups.place, self.season, list(map(self.member, names)), group_name, refused=refused):
            league.groups |= dict.fromkeys(names, group)

    def set_tier(self, division, tier):
        stored = self.season.groups.get(name=division.name)
        if self.attempt(groups.update, stored, name=division.name, tier=tier, refused=self.league.closed):
            division.tier = tier

    def change_rules(self, changes):
        if self.attempt(seasons.update, self.season, **_settings(changes), refused=self.league.closed):
            self.league.rules = replace(self.league.rules, **changes)
            self.reached["new columns after results"] += bool("columns" in changes and self.league.league_results)

    def weigh(self, game, weight):
        terms = seasons.Terms(game, lowest_wins=game in self.league.always_lowest, weight=weight)
        if self.attempt(seasons.set_game, self.season, terms, refused=self.league.closed):
            self.league.weights[game] = weight

    # Rounds

    def pair(self, game):
        league = self.league
        if not self.attempt(rounds.pair, self.season, game=game, again=True, refused=self._refuses_to_pair()):
            return False
        if league.tied_tables:
            self._add_replays(self.answer.round)
            return False
        round = self._read_round(self.answer.round)
        if league.playoff:
            assert sorted(round.players) == sorted(league.still_in)
        else:
            self._check_seating(round)
        return True

    def _refuses_to_pair(self):
        league, rules = self.league, self.league.rules
        if league.closed or league.tables_in_doubt:
            return True
        if league.playoff:
            return not league.tied_tables and len(league.still_in or ()) < 2
        if rules.planned_rounds and league.next_round > rules.planned_rounds:
            return True
        here = Counter(map(league.division_of, set(league.active) - league.excused(league.next_round)))
        if None in here and len(here) > 1:
            return True
        is_plain = (here and None not in here) or len(league.divisions) == 1
        is_enough = min(here.values(), default=0) >= min(rules.sides_at_table)
        return False if is_plain and is_enough and not rules.is_round_robin else UNKNOWN

    def _check_seating(self, round):
        """Of a league round, as it was drafted."""
        league = self.league
        for table in round.tables:
            assert len(table.players) in league.rules.sides_at_table
            assert league.are_in_one_division(table.players)
        if league.rules.is_round_robin:
            return
        assert sorted(round.players) == sorted(set(league.active) - league.excused(round.number))
        if league.rules.grouping in ("apart", "squads"):
            seated = [[league.groups.get(name) for name in table.players] for table in round.tables]
            sizes = Counter(group for table in seated for group in table if group)
            if 1 < max(sizes.values(), default=0) <= len(seated):
                assert all(table.count(group) < 2 for table in seated for group in sizes), f"not kept apart: {round}"
                self.reached["kept apart"] += 1

    def _add_replays(self, stored):
        latest, tied = self.league.playoff_rounds[-1], {table.id: table for table in self.league.tied_tables}
        for replay in stored.tables.exclude(pk__in=[table.id for table in latest.tables]):
            first = tied.pop(replay.replay_of_id)
            assert sorted(self._entrants(replay.sides)) == sorted(first.players)
            latest.tables.append(records.Table(replay.pk, list(first.players), first.game, replay_of=first))
            self.reached["replay"] += 1
        assert not tied

    def publish(self):
        league, draft = self.league, self.draft
        if not draft:
            return
        round = self._read_round(draft)
        fewest = min((len(table.players) for table in round.tables), default=0)
        if league.playoff:
            needed = 2 if round.is_final else league.playoff.advance + 1
            refused = set(round.players) != league.still_in or fewest < needed
        else:
            refused = fewest < min(league.rules.sides_at_table)
        if self.attempt(rounds.publish, draft, refused=refused):
            self._add_round(round)

    def pair_all(self, game):
        """Previews the rest of the schedule, and publishes it."""
        league = self.league
        is_offered = league.rules.format in ("heats", "round-robin") and not (league.playoff or league.closed)
        self._discard_draft()
        refused = UNKNOWN if is_offered else True
        if not self.attempt(schedules.pair_all, self.season, game=game, publish=False, refused=refused):
            return
        preview, first = [replace(one, is_published=True) for one in self.answer.rounds], league.next_round
        self.attempt(schedules.pair_all, self.season, game=game, publish=True, refused=False)
        assert self.answer.rounds == preview
        for round in map(self._read_round, self.season.rounds.filter(number__gte=first)):
            self._check_seating(round)
            self._add_round(round)
        assert league.rules.is_round_robin or len(league.rounds) == league.rules.planned_rounds
        self.reached["whole schedule"] += league.next_round > first + 1

    def _add_round(self, round):
        league = self.league
        note(f"    {round}")
        assert round.number == league.next_round
        assert len(round.players) == len(set(round.players)), "someone is in the round twice"
        assert set(round.players) <= set(league.active) - league.excused(round.number)
        if league.playoff:
            league.playoff.rounds.append(round)
            for table in round.tables:
                table.accepted_after = league.outcomes_before(round, table)
        else:
            league.rounds.append(round)

    def swap(self, round, one, other):
        """Two who each have a seat, an assigned bye or a wait in a published league round."""
        league = self.league
        is_played = any(league.result_at(table) for table in filter(None, map(round.table_of, [one, other])))
        refused = league.closed or is_played or not {one, other} <= set(league.active)
        stored = self.season.rounds.get(number=round.number)
        if self.attempt(seating.swap, stored, self.member(one), self.member(other), refused=refused):
            round.exchange({one: other, other: one})
            self._check_reseated(round, stored)

    def move(self, round, name, to):
        """In a published league round, to one of its tables, or to "assigned", "waiting" or "absent"."""
        league, old, new = self.league, round.table_of(name), to if isinstance(to, records.Table) else None
        refused = (
            league.closed
            or any(league.result_at(table) for table in (old, new) if table)
            or (name not in league.active and to != "absent")
            or bool(old and old is not new and len(old.players) == 2)
            or bool(new and len({name, *new.players}) * league.rules.team_size > 8)
        )
        stored, where = self.season.rounds.get(number=round.number), Table.objects.get(pk=new.id).number if new else to
        if self.attempt(seating.move, stored, [self.member(name)], where, any_size=True, refused=refused):
            league.take_out(round, name)
            (new.players if new else {"assigned": round.byes, "waiting": round.waiting, "absent": []}[to]).append(name)
            self._check_reseated(round, stored)

    def _check_reseated(self, round, stored):
        assert list(map(sorted, self._read_round(stored).places)) == list(map(sorted, round.places))

    def _read_round(self, stored):
        tables = [records.Table(one.pk, self._entrants(one.sides), stored.game) for one in stored.tables.all()]
        byes = list(stored.byes.select_related("player"))

        def resting(kind):
            names = [bye.player.name for bye in byes if bye.kind == kind]
            entrants = [name for name in names if name in self.league.names]
            assert sorted(names) == sorted(one for name in entrants for one in self._lineup(name)), "half of a team"
            return entrants

        assert set(resting("requested")) == self.league.excused(stored.number)
        seated = [table for table in tables if table.players]
        return records.Round(stored.number, seated, resting("assigned"), resting("waiting"))

    def _entrants(self, sides):
        """Each side must be one whole entrant."""
        by_lineup = {frozenset(self._lineup(name)): name for name in self.league.entries}
        return [by_lineup[frozenset(player.name for player in side)] for side in sides]

    # Results

    def record(self, result, lowest_wins, *, names_table):
        league, table = self.league, result.table
        entry = self._entry(result, lowest_wins, table if names_table else None)
        refused = False
        if result.in_season:
            if not (table and names_table):
                same = [one for one in league.open_tables if set(one.players) == set(result.players)]
                result.table = next((one for one in same if one.game in ("", result.game)), None)
            no_table = league.rules.format != "open" and not result.table
            taken = bool(result.table and league.result_at(result.table))
            refused = league.closed or no_table or taken or self._is_out_of_place(result)
        if self.attempt(results.record, entry, by=result.reporter, refused=refused):
            result.id = self.answer.pk
            result.status = records.PENDING if result.reporter else records.CONFIRMED
            result.lowest_wins = (
                league.lowest_wins(result.game, result.in_season) if lowest_wins is None else lowest_wins
            )
            league.remember_order(result, overrule=lowest_wins is not None and not result.reporter)
            league.results.append(result)

    def correct(self, result, finishes, game, played, lowest_wins):
        league, new = self.league, replace(result, finishes=finishes, game=game, played=played)
        same_players = set(new.players) == set(result.players)
        refused = league.is_frozen(result) or (result.in_season and self._is_out_of_place(new, same_players))
        entry = self._entry(new, lowest_wins, None)
        if not self.attempt(results.correct, results.get(result.id), entry, reason="Typed wrongly", refused=refused):
            return
        overrule = lowest_wins not in (None, result.lowest_wins)
        if lowest_wins is None:
            lowest_wins = result.lowest_wins if game == result.game else league.lowest_wins(game, result.in_season)
        result.finishes, result.game, result.played, result.lowest_wins = finishes, game, played, lowest_wins
        result.status, result.disputed = records.CONFIRMED, False
        league.remember_order(result, overrule=overrule)
        if any(result.table in round.tables for round in league.playoff_rounds[:-1]):
            self.reached["correction of an early play-off result"] += 1

    def _is_out_of_place(self, result, has_met_before=False):
        league, table = self.league, result.table
        if not set(result.players) <= set(league.entries):
            return True
        if table:
            return set(result.players) != set(table.players) or table.game not in ("", result.game)
        return not (has_met_before or league.are_in_one_division(result.players))

    def edit_note(self, result):
        stored, text = results.get(result.id), next(self.reasons)
        entry = replace(results.as_entry(stored), note=text)
        if self.attempt(results.correct, stored, entry, reason="A note", refused=self.league.is_frozen(result)):
            result.note = text

    def confirm(self, result, by):
        is_settled = result.status == records.CONFIRMED and not result.disputed
        may = by is None or (by in result.players and by != result.reporter and not result.disputed)
        refused = self.league.is_frozen(result) or is_settled or not may
        if self.attempt(results.confirm, results.get(result.id), by=by, refused=refused):
            result.status, result.disputed = records.CONFIRMED, False

    def dispute(self, result, by):
        refused = self.league.is_frozen(result) or by not in [None, *result.players]
        if self.attempt(results.dispute, results.get(result.id), by=by, reason="Not so", refused=refused):
            result.disputed = True

    def void(self, result, by):
        may = by is None or (by == result.reporter and result.status == records.PENDING)
        refused = self.league.is_frozen(result) or not may
        if self.attempt(results.void, results.get(result.id), by=by, reason="Never played", refused=refused):
            result.status, result.disputed = records.VOID, False

    def _entry(self, result, lowest_wins, table):
        sides = [
            SideInput(
                [*map(self.player, one.members)], one.place, one.score, forfeit=one.no_show, resigned=one.resigned
            )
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
        league, rank = self.league, Standings(self.league).overall
        eligible = [name for name in preferred or league.names if name in league.active and name in rank]
        order = sorted(eligible, key=rank.get)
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
        decision = {"chosen": list(map(self.member, chosen)), "reason": "By lot"}
        service = playoff_review.reseed if again else playoffs.start
        if self.attempt(service, self.season, **terms, **decision, refused=refused):
            seeds = list(map(captain, playoffs.seeds(self.season)))
            assert set(seeds) == set(order[:cut])
            assert seeds == sorted(seeds, key=rank.get)
            league.start_playoff(records.Playoff(seeds, advance, replays_ties=ties == "replay"))
            self.ranks_at_keep = None

    def seeds_are_misplaced(self):
        """UNKNOWN where it turns on a withdrawn player, a tie at the cut, or a change below the seeds since a keep."""
        league = self.league
        if not league.playoff:
            return False
        rank, seeds = Standings(league).overall, league.playoff.seeds
        if not set(seeds) <= set(rank):
            return True if self.ranks_at_keep is None else UNKNOWN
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
            rank = Standings(self.league).overall
            self.ranks_at_keep = [rank.get(seed) for seed in self.league.playoff.seeds]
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

    def try_next_season(self, preferred):
        """Starts it, looks at it and takes it back. A tie across a line goes by the order of `preferred`."""
        league, table = self.league, Standings(self.league)
        tiers = endings.next_tiers(table, preferred)
        is_tied = tiers != endings.next_tiers(table, preferred[::-1])
        with transaction.atomic():
            went_ahead = self.attempt(next_season.create, self.season, "Spring", refused=is_tied)
            if not went_ahead:
                chosen = list(map(self.member, endings.winners_of_ties(table, tiers)))
                went_ahead = self.attempt(next_season.create, self.season, "Spring", chosen=chosen, refused=UNKNOWN)
                self.reached["tie across a line"] += went_ahead
            if went_ahead:
                self._check_next_season(self.answer.season, tiers)
            transaction.set_rollback(True)
        self.reached["promotion"] += went_ahead and any(tier < league.tier_of(name) for name, tier in tiers.items())

    def _check_next_season(self, season, tiers):
        league, rows = self.league, standings.table(season)
        assert sorted(row.entrant.name for row in rows) == sorted(map(league.name_of, league.active))
        assert season_rules.of(season) == season_rules.of(self.season)
        for row in rows:
            name = captain(row.entrant)
            old = league.groups.get(name)
            if name in tiers and tiers[name] != old.tier:
                assert row.group.tier == tiers[name], f"the tier of {name}"
            else:
                assert (row.group and row.group.name) == (old and old.name), f"the group of {name}"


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


def _settings(rules):
    """The model's rules as the services take them."""
    if "columns" not in rules:
        return rules
    columns = [{"label": one.label, "formula": one.formula, "lowest": one.lowest} for one in rules["columns"]]
    return {**rules, "columns": columns}


def _all_rows():
    rows = {}
    with connection.cursor() as cursor:
        for stored in apps.get_app_config("league").get_models():
            cursor.execute(f"SELECT * FROM {stored._meta.db_table} ORDER BY 1")
            rows[stored] = cursor.fetchall()
    return rows
