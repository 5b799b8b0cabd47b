"""Playing in the browser: how soon a tap's board arrives, how soon the opponent sees it, and what waiting costs."""

import json
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import psutil
from playwright.sync_api import sync_playwright

import turnwright_web
from tests.benchmarks.serving.clients import connect
from tests.benchmarks.serving.figures import Figure
from tests.support import chromium

GAMES = ("warrior-owls", "tree-hunters", "vankor-wars", "homestead", "warcraft")
MOVES, WAITING_BOARDS, SECONDS_WAITING = 40, 100, 20
COOKIE = "turnwright_device"
SCRIPT = Path(turnwright_web.__file__).parent / "members/static/members/play.js"
# From the tap that sends a move until the frame after its board is in the page.
TIMED_TAP = """(button) => new Promise((resolve) => {
  const before = byId("position"), began = performance.now();
  button.click();
  const check = () => isBusy() ? setTimeout(check, 1) : requestAnimationFrame(() =>
    resolve(before.isConnected ? null : performance.now() - began));
  check();
})"""


def build(games):
    """Runs on the league. It prints a match of each game, with its two players' secrets."""
    from tests.league import helpers
    from tests.matches.helpers import start
    from turnwright_web.league.services import access

    built = []
    for number, game in enumerate(games):
        names = [f"{game}-{number}-{seat}" for seat in "ab"]
        match = start(" ".join(names), game=game, seed=1)
        built.append([match, [access.issue(helpers.player(name), by=None) for name in names]])
    print(json.dumps(built))


def matches_on(server, games):
    return json.loads(server.cli.python(f"from {__name__} import build; build({list(games)})"))


def opened(browser, server, match, secret):
    context = browser.new_context(viewport={"width": 390, "height": 760})
    context.add_cookies([{"name": COOKIE, "value": secret, "url": server.url}])
    page = context.new_page()
    page.goto(f"{server.url}/me/matches/{match}/")
    return page


def tap_out_a_move(page, stream):
    """The milliseconds that its last tap took."""
    while True:
        buttons = page.query_selector_all("#options [data-option], #options .primary")
        if (waited := stream.choice(buttons).evaluate(TIMED_TAP)) is not None:
            return waited


def taps(server, wanted):
    stream, until_seen = Random(1), []
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for game, (match, secrets) in zip(GAMES, matches_on(server, GAMES), strict=True):
            pages, waits = [opened(browser, server, match, secret) for secret in secrets], []
            while len(waits) < MOVES and (mover := next((p for p in pages if p.query_selector("#options")), None)):
                waits.append(tap_out_a_move(mover, stream))
                if not mover.query_selector("#options"):
                    version, began = mover.get_attribute("#position", "data-version"), time.perf_counter()
                    (other,) = set(pages) - {mover}
                    other.wait_for_function("(wanted) => byId('position').dataset.version === wanted", arg=version)
                    until_seen.append(time.perf_counter() - began)
            yield Figure(f"{game}: from a tap to its board, median of {len(waits)}, ms", statistics.median(waits), 150)
            yield Figure(f"{game}: the slowest, ms", max(waits))
            for page in pages:
                page.context.close()
    yield Figure(f"Until the opponent sees it, slowest of {len(until_seen)}, s", max(until_seen), most=2)


def cpu_seconds(server):
    processes = [top := psutil.Process(server.process.pid), *top.children(recursive=True)]
    return sum(process.cpu_times().user + process.cpu_times().system for process in processes)


def waiting(server, wanted):
    """Each board asks as the page's script does, at its pace and on a connection of its own."""
    pause = float(re.search(r"SECONDS_BETWEEN_LOOKS = ([\d.]+)", SCRIPT.read_text())[1])
    boards = [(match, secret) for match, secrets in matches_on(server, ["warcraft"] * 50) for secret in secrets]
    assert len(boards) == WAITING_BOARDS

    def wait(number, seconds):
        match, secret = boards[number]
        until = time.monotonic() + seconds
        time.sleep(pause * number / WAITING_BOARDS)
        with closing(connect(server.port)) as connection:
            while time.monotonic() < until:
                connection.request("GET", f"/me/matches/{match}/?seen=0", headers={"Cookie": f"{COOKIE}={secret}"})
                reply = connection.getresponse()
                assert (reply.status, reply.read()) == (204, b"")
                time.sleep(pause)

    with ThreadPoolExecutor(WAITING_BOARDS) as pool:
        list(pool.map(wait, range(WAITING_BOARDS), [2 * pause] * WAITING_BOARDS))  # To warm every process.
        used, began = cpu_seconds(server), time.monotonic()
        list(pool.map(wait, range(WAITING_BOARDS), [SECONDS_WAITING] * WAITING_BOARDS))
    share = (cpu_seconds(server) - used) / (time.monotonic() - began)
    yield Figure(f"Share of one core that the whole server uses for {WAITING_BOARDS} waiting boards", share, most=0.33)
