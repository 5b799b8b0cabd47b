"""A pool of local worker processes.

`concurrent.futures` won't do: one worker's death breaks its whole pool, and Ctrl-C waits for it. Nor will Pebble 5.2:
if a worker is killed while no task is running, its pool fails with "Unexpected error within the Pool".
"""

import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from turnwright.core.errors import Refusal
from turnwright.interrupts import ctrl_c_blocked
from turnwright.lab.plan import Plan
from turnwright.lab.playing import play_span
from turnwright.lab.tally import Tally

MOST_JOBS_ON_WINDOWS = 61  # It can wait for only so many pipes at once.


class ProcessPool:
    def __init__(self, plan: Plan, jobs: int) -> None:
        self._plan = plan
        self._jobs = min(jobs, MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._workers: dict[Any, Any] = {}  # From our end of each pipe to its process.
        self._busy: dict[Any, range] = {}

    def has_room(self) -> bool:
        return len(self._busy) < self._jobs

    def start(self, span: range) -> None:
        pipe = next((pipe for pipe in self._workers if pipe not in self._busy), None) or self._spawn()
        self._busy[pipe] = span
        with suppress(OSError):  # If it has died, `collect` finds out.
            pipe.send((self._plan, span))

    def collect(self) -> tuple[range, Tally | None]:
        pipe: Any = wait(list(self._busy))[0]
        span = self._busy.pop(pipe)
        try:
            answer = pipe.recv()
        except (EOFError, OSError):
            self._terminate(pipe)
            return span, None
        if isinstance(answer, Refusal):
            raise Refusal(f"A worker process was refused. {answer} Was it changed just now? Run the command again.")
        return span, answer

    def close(self) -> None:
        for pipe in list(self._workers):
            self._terminate(pipe)

    def _spawn(self) -> Any:
        context = multiprocessing.get_context("spawn")  # Forking is unsafe beside threads or an open database.
        try:
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            with ctrl_c_blocked():
                process.start()
                self._workers[ours] = process
        except OSError as error:
            raise Refusal(f"Can't start another worker process: {error.strerror}. Ask for fewer --jobs.") from None
        theirs.close()
        return ours

    def _terminate(self, pipe: Any) -> None:
        process = self._workers.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


def _exit_with_parent() -> None:
    """Even in the middle of a long match, when nothing is reading the pipe."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    sys.stdout = sys.stderr  # A plugin's stray print must not spoil the parent's JSON.
    with suppress(EOFError, OSError):  # The parent has gone.
        while True:
            plan, span = pipe.recv()
            try:
                pipe.send(play_span(plan, span))
            except Refusal as refusal:
                pipe.send(refusal)
