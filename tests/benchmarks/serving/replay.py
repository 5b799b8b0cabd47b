"""Stepping backwards through the public replay of a long match and of a short one, which nobody has opened before."""

import re
import shutil
import statistics
import time
from contextlib import closing
from random import Random

from tests.benchmarks.serving.clients import connect, fetch
from tests.benchmarks.serving.figures import Figure
from tests.support.processes import eventually

SHORT, LONG, STEPS = 300, 5000, 100
TASKS_LEFT = """
from django_tasks_db.models import DBTaskResult
print(DBTaskResult.objects.filter(finished_at=None).count())
"""


def build(versions):
    """Runs on the league, and prints the number of a finished match. Nobody attacks, so it lasts as long as needed."""
    from tests.matches.helpers import start
    from turnwright_web.matches.services import loading, saving

    match = loading.get(start(game="warrior-owls", options={"round-limit": "10000"}, seed=versions))
    referee, chance = loading.referee(match), Random(1)
    while referee.version < versions:
        moves = [str(move) for move in referee.position.match.moves]
        referee.command(referee.to_act, chance.choice([move for move in moves if "attack" not in move] or moves))
    referee.resign(0)
    saving.save(match, referee)
    print(match.pk)


class Viewer:
    def __init__(self, server, versions):
        self.match = server.cli.python(f"from {__name__} import build; build({versions})").strip()
        self.port, self.step, self.waits_ms = server.port, None, []

    def go_back(self):
        """The first time, this opens the replay at its end. A new connection may reach any of the processes."""
        query, began = "" if self.step is None else f"?step={self.step - 1}", time.perf_counter()
        with closing(connect(self.port)) as connection:
            page = fetch(connection, f"/matches/{self.match}/{query}").decode()
        self.waits_ms.append(1000 * (time.perf_counter() - began))
        step = int(re.search(r"Step (\d+) of", page)[1])
        assert self.step in (None, step + 1) and "t draw this step" not in page and 'class="surface' in page
        self.step = step


def steps(server, wanted):
    warm_up, short, long = (Viewer(server, versions) for versions in (SHORT // 2, SHORT, LONG))
    for _ in range(20):  # So that every process has loaded the game and the templates.
        warm_up.go_back()
    eventually(lambda: server.cli.python(TASKS_LEFT).strip() == "0")
    for _ in range(1 + STEPS):
        short.go_back()
        long.go_back()
    yield Figure(f"Opening the replay of {LONG} versions for the first time, ms", long.waits_ms[0])
    yield Figure("Its first step back, ms", long.waits_ms[1])
    yield Figure("Its slowest step, ms", max(long.waits_ms[1:]))
    early, late = (statistics.median(viewer.waits_ms[1:]) for viewer in (short, long))
    yield Figure(f"Median step at {SHORT} versions, ms", early)
    yield Figure(f"Median step at {LONG} versions, ms", late)
    yield Figure("Times the short match's", late / early, most=2)
    shutil.rmtree(server.cli.home / "replay-cache")
    long.go_back()
    yield Figure("The one step that makes the checkpoints again, if they have gone, ms", long.waits_ms[-1])
