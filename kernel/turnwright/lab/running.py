"""Run a plan: give spans of its matches to a worker pool, and add up the tallies."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing

from turnwright.core.errors import Refusal
from turnwright.core.values import Json
from turnwright.lab.plan import Plan
from turnwright.lab.playing import play_span
from turnwright.lab.pool import Pool, WorkersLost
from turnwright.lab.summary import summarise
from turnwright.lab.tally import Tally

MOST_JOBS = 256
SPAN_SECONDS = 0.25
DEATHS_ALLOWED = 3
INTERRUPTED = "Interrupted."

Progress = Callable[[int, int], object]


class _InlinePool:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._started: list[range] = []

    def has_room(self) -> bool:
        return not self._started

    def start(self, span: range) -> None:
        self._started.append(span)

    def collect(self) -> tuple[range, Tally]:
        span = self._started.pop()
        return span, play_span(self._plan, span)

    def close(self) -> None:
        self._started.clear()


def simulate(plan: Plan, *, jobs: int = 1, scheduler: str | None = None, progress: Progress | None = None) -> Json:
    """The plan's summary. After Ctrl-C or the loss of the workers it covers what was played, and `stopped` says why.

    `progress(done, total)` is called a few times a second. An error that it raises ends the run and is passed on.
    """
    tally, handed_out, size, stopped = Tally(), 0, 1, None
    lost: list[range] = []
    deaths: Counter[range] = Counter()
    try:
        with closing(_pool_for(plan, jobs, scheduler)) as pool:
            while tally.games < plan.games:
                while (lost or handed_out < plan.games) and pool.has_room():
                    if not lost:
                        lost.append(range(handed_out, min(handed_out + size, plan.games)))
                        handed_out = lost[0].stop
                    pool.start(lost.pop())
                span, played = pool.collect()
                if played is None:
                    deaths[span] += 1
                    if deaths[span] > DEATHS_ALLOWED:
                        raise WorkersLost(f"Workers keep dying on match {span.start}. Run with --jobs 1 to see why.")
                    lost.append(span)
                    continue
                tally += played
                seconds_each = max(sum(played.cpu_seconds.values()) / len(span), 1e-4)
                size = max(1, min(2 * size, int(SPAN_SECONDS / seconds_each)))
                if progress:
                    progress(tally.games, plan.games)
    except KeyboardInterrupt:
        stopped = INTERRUPTED
    except WorkersLost as loss:
        stopped = str(loss)
    return summarise(plan, tally, stopped)


def _pool_for(plan: Plan, jobs: int, scheduler: str | None) -> Pool:
    if not 1 <= jobs <= MOST_JOBS:
        raise Refusal(f"--jobs takes 1 to {MOST_JOBS}, not {jobs}. One for each core is best.")
    if scheduler is not None:
        if jobs > 1:
            raise Refusal("Give --jobs for this machine or --scheduler for a cluster, not both.")
        from turnwright.lab.cluster import ClusterPool

        return ClusterPool(plan, scheduler)
    if jobs == 1:
        return _InlinePool(plan)
    from turnwright.lab.processes import ProcessPool

    return ProcessPool(plan, jobs)
