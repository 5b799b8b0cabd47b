"""A round is announced, and every player opens the season's page on a phone while a scorekeeper enters results."""

import json
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random

from tests.benchmarks.serving.clients import api_headers, connect, fetch
from tests.benchmarks.serving.figures import Figure

PHONES, SECONDS, ROUNDS_PLAYED = 300, 10, 5


def build():
    """Runs on the league. It prints the season's number, a scorekeeper's token and the tables of the new round."""
    from tests.benchmarks.league import add
    from tests.league import helpers
    from turnwright_web.api.services import access
    from turnwright_web.league.entries import ResultInput, SideInput
    from turnwright_web.league.services import ratings, seasons

    names, tiebreaks = " ".join(f"Player-{number}" for number in range(PHONES)), ["buchholz", "sonneborn-berger"]
    season = helpers.season(names, "Open", format="swiss", games=[seasons.Terms("Go")], tiebreaks=tiebreaks)
    for _ in range(ROUNDS_PLAYED):
        played = []
        for table in helpers.pair(season).tables.prefetch_related("seats__player"):
            sides = [SideInput([player], place) for place, player in enumerate(table.players, 1)]
            played.append(ResultInput(sides, "Go", season=season, table=table))
        add(played)
    ratings.catch_up()
    token = access.issue(helpers.login("Kim", "Scorekeeper").player, by=None)
    print(json.dumps([season.pk, token, helpers.seated(helpers.pair(season))]))


class Hall:
    """All its phones have one address. None has a file cached, and each keeps its connection, as a browser does."""

    def __init__(self, port, season):
        self.port, self.path = port, f"/seasons/{season}/"
        self.entered, self.began = 0, time.perf_counter()

    def wait_until(self, second):
        time.sleep(max(0, self.began + second - time.perf_counter()))

    def load(self, connection, second):
        """Seconds from when the phone was due until it has the page and all its files."""
        self.wait_until(second)
        entered = self.entered
        page = fetch(connection, self.path).decode()
        for path in re.findall(r'"(/static/[^"]+)"', page):
            fetch(connection, path)
        waited = time.perf_counter() - self.began - second
        tables = page.partition('id="pairings"')[2].partition("</section>")[0]
        assert tables.count("<article") == PHONES // 2, "The page lacks some tables"
        assert tables.count('class="won"') >= entered, "The page lacks a result that had been saved"
        return waited

    def enter_results(self, token, tables):
        with closing(connect(self.port)) as connection:
            for number, names in enumerate(tables):
                self.wait_until(SECONDS * (number + 0.5) / len(tables))
                sides = [{"players": [name], "place": place} for place, name in enumerate(names, 1)]
                report = json.dumps({"season": "Open", "sides": sides}).encode()
                fetch(connection, "/api/v1/results/", report, api_headers(token))
                self.entered += 1


def pairings(server, wanted):
    season, token, tables = json.loads(server.cli.python(f"from {__name__} import build; build()"))
    chance = Random(1)
    arrivals = sorted(chance.uniform(0, SECONDS) for _ in range(PHONES))
    with ExitStack() as stack, ThreadPoolExecutor(PHONES + 1) as pool:
        connections = [stack.enter_context(closing(connect(server.port))) for _ in arrivals]
        hall = Hall(server.port, season)
        scorekeeper = pool.submit(hall.enter_results, token, tables[: wanted.results])
        waits = list(pool.map(hall.load, connections, arrivals))
        scorekeeper.result()
        hall.load(connections[-1], SECONDS)
    yield Figure("Results entered meanwhile, each on every later page", hall.entered)
    yield Figure("Median wait for the page and its files, s", statistics.median(waits))
    yield Figure("Slowest wait, s", max(waits))
    answered = 100 * sum(wait <= 1 for wait in waits) / PHONES
    yield Figure(f"Per cent of {PHONES} phones in {SECONDS} s that are answered in 1 s", answered, least=95)
