"""A large league: pairing, the admin's pages, formulas, recording a result and rebuilding ratings.

Run as `python -m tests.benchmarks.league`. It builds its own SQLite league in a temporary folder.
"""

import argparse
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta

from turnwright_web import boot

GAMES = ["homestead", "vankor-wars", "warrior-owls", "Go", "Hearts"]
SWISS_ROUNDS = 10
CHUNK = 1000
STEPS = ["build", "rebuild", "record", "pages", "formulas"]
FORMULAS = [
    "sum(100 * score * sides / (4 * table(score)))",
    "sum(place == 2)",
    "mean(score / top(score))",
    "sum(beaten) / sum(sides - 1)",
    "opponents(max(1/3, total / (3 * rounds)))",
]


class Report:
    def __init__(self, clock):
        self.clock, self.missed = clock, []

    def time(self, label, limit, work, repeats=1):
        """The median of the repeats."""
        times = []
        for _ in range(repeats):
            started = self.clock()
            outcome = work()
            times.append(self.clock() - started)
        self.line(label, statistics.median(times), limit, "s")
        return outcome

    def line(self, label, value, limit, unit):
        print(f"{label:<52}{value:9.3f} {unit:<3} limit {limit:<4} {'MISSED' * (value > limit)}", flush=True)
        if value > limit:
            self.missed.append(label)


def add(entries):
    from turnwright_web.league.services import batches

    batch = batches.begin("Benchmark", by=None)
    for start in range(0, len(entries), CHUNK):
        batches.add_results(batch, entries[start : start + CHUNK])
    batches.show(batch, by=None)


def build(player_count, result_count, report):
    """Years of games at tables of two to five, and then a Swiss season of everyone."""
    from turnwright_web.league.entries import ResultInput, SideInput, ranked
    from turnwright_web.league.services import enrolments, games, players, rounds, seasons

    chance, played_games = random.Random(1), [games.remember(game) for game in GAMES]
    everyone = [players.create(f"Player {number}", by=None) for number in range(player_count)]

    def sides(seated):
        return ranked([SideInput([player], score=chance.randrange(40)) for player in seated], lowest_wins=False)

    earlier = result_count - SWISS_ROUNDS * (player_count // 2)
    first = datetime.now(UTC) - timedelta(minutes=20 * earlier + 1)
    add(
        [
            ResultInput(sides(chance.sample(everyone, chance.randint(2, 5))), chance.choice(played_games), played)
            for played in (first + timedelta(minutes=20 * number) for number in range(earlier))
        ]
    )
    tiebreaks = ["head-to-head", "buchholz", "sonneborn-berger", "score-difference"]
    season = seasons.create("Swiss", by=None, format="swiss", games=[seasons.Terms("Go")], tiebreaks=tiebreaks)
    enrolments.enrol(season, everyone, by=None)
    for number in range(1, SWISS_ROUNDS + 1):
        if number == SWISS_ROUNDS:
            report.time("Pair round 10 of a Swiss", 1, lambda: rounds.pair(season, by=None, again=True), repeats=3)
        round = rounds.publish(rounds.pair(season, by=None).round, by=None)
        tables = round.tables.prefetch_related("seats__player")
        add([ResultInput(sides(table.players), "Go", season=season, table=table) for table in tables])


def rebuild(report):
    from turnwright_web.league.services import ratings

    report.time("Rebuild all ratings", 15, ratings.rebuild)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    report.line("  the process's peak memory", peak, 500, "MB")


def record(report):
    from turnwright_web.league.entries import ResultInput, SideInput
    from turnwright_web.league.models import Player
    from turnwright_web.league.services import ratings, results

    everyone, chance = list(Player.objects.all()), random.Random(2)

    def one_result():
        sides = [SideInput([player], place) for place, player in enumerate(chance.sample(everyone, 4), 1)]
        results.record(ResultInput(sides, "Go"), by=None)
        ratings.catch_up()

    report.time("Record a result and update the ratings", 0.1, one_result, repeats=9)


def organiser():
    from django.test import Client

    from turnwright_web.league.services import accounts

    accounts.organiser_link("Olive")
    client = Client(headers={"host": "localhost"})
    client.force_login(accounts.find_login("Olive"))
    return client


def load(report, client, addresses):
    from django.core.cache import caches

    def render(address):
        caches["pages"].clear()  # Or a public page would be timed from the cache.
        return client.get(address)

    for label, address in addresses.items():
        response = report.time(f"Page: {label}", 0.5, lambda address=address: render(address), repeats=3)
        assert response.status_code == 200, f"{address} answered {response.status_code}"


def formulas(report):
    """Seasons of 5,000 results with five formula columns, and three heats for 300."""
    from django.urls import reverse

    from turnwright_web.common.site import admin_url
    from turnwright_web.league.entries import ResultInput, SideInput, ranked
    from turnwright_web.league.models import Player
    from turnwright_web.league.services import enrolments, schedules, season_rules, seasons

    everyone, chance, client = list(Player.objects.all()), random.Random(3), organiser()
    columns = [{"label": f"Column {number}", "formula": formula} for number, formula in enumerate(FORMULAS)]
    for size in 2, 4:
        season = seasons.create(f"Tables of {size}", by=None, columns=columns, largest_table=size)
        enrolments.enrol(season, everyone, by=None)
        tables = (chance.sample(everyone, size) for _ in range(5000))
        played = ([SideInput([player], score=chance.randrange(2, 11)) for player in table] for table in tables)
        add([ResultInput(ranked(sides, lowest_wins=False), "Go", season=season) for sides in played])
        pages = {"admin": admin_url("league_season_change", season.pk)}
        pages["public"] = reverse("public:season", args=[season.pk])
        load(report, client, {f"five formulas, tables of {size}, {name}": page for name, page in pages.items()})

    heats = seasons.create("Heats", by=None, **season_rules.preset("catan").settings())
    enrolments.enrol(heats, everyone[:300], by=None)
    report.time("Draw and publish three heats for 300", 5, lambda: schedules.pair_all(heats, by=None, publish=True))


def pages(report):
    from django.urls import reverse

    from turnwright_web.common.site import admin_url
    from turnwright_web.league.models import Player, Result, Season
    from turnwright_web.league.services import rounds

    season, player, result = Season.objects.get(), Player.objects.first(), Result.objects.exclude(table=None).first()
    draft, listed = rounds.pair(season, by=None).round, reverse("admin:league_result_changelist")
    addresses = {
        "home": admin_url("index"),
        f"standings, {season.results.count():,} results": admin_url("league_season_change", season.pk),
        **{name: admin_url(f"league_season_{name}", season.pk) for name in ("entrants", "games", "settings", "pair")},
        "closing a season": admin_url("league_season_close", season.pk),
        "a draft round": admin_url("league_round", draft.pk),
        "a played round": admin_url("league_round", result.table.round_id),
        "printed pairings": admin_url("league_round_print", draft.pk),
        **{
            f"list of {name}s": admin_url(f"league_{name}_changelist")
            for name in ("season", "player", "result", "action")
        },
        "results, a middle page": f"{listed}?p={Result.objects.count() // 100 + 1}",
        "results of a season": f"{listed}?season={season.pk}",
        "results of a game": f"{listed}?game=Go",
        "results, searching one player": f"{listed}?q=player+12",
        "results, searching all players": f"{listed}?q=player",
        "log, searching": f"{admin_url('league_action_changelist')}?q=player+12",
        "players by results": f"{admin_url('league_player_changelist')}?o=-3",
        "a player": admin_url("league_player_change", player.pk),
        "merging a player": admin_url("league_player_merge", player.pk),
        "a result": admin_url("league_result_change", result.pk),
        "the result form": admin_url("league_result_add"),
        "correcting a result": admin_url("league_result_correct", result.pk),
        "voiding a result": admin_url("league_result_void", result.pk),
        "ratings": admin_url("league_ratings"),
        "settings": admin_url("league_settings"),
    }
    load(report, organiser(), addresses)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--results", type=int, default=100_000)
    parser.add_argument("--cpu", action="store_true", help="measure CPU time, for a machine that isn't idle")
    parser.add_argument("--step", choices=STEPS, help="one step, in TURNWRIGHT_HOME")
    asked = parser.parse_args()
    if asked.step:
        boot.start()
        report = Report(time.process_time if asked.cpu else time.perf_counter)
        steps = {"rebuild": rebuild, "record": record, "pages": pages, "formulas": formulas}
        steps.get(asked.step, lambda report: build(asked.players, asked.results, report))(report)
        sys.exit(bool(report.missed))
    print(f"{asked.players:,} players and {asked.results:,} results", flush=True)
    # Each step has a process of its own, so that one's memory isn't counted against the next.
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "TURNWRIGHT_HOME": home}
        env.pop("TURNWRIGHT_DATABASE_URL", None)
        command = [sys.executable, "-m", "tests.benchmarks.league", *sys.argv[1:], "--step"]
        codes = [subprocess.call([*command, step], env=env) for step in STEPS]
    sys.exit(any(codes))


if __name__ == "__main__":
    main()
