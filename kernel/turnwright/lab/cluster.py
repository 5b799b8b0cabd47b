"""A pool of workers on a Dask cluster. Dask itself replays a span whose worker dies."""

import logging
import time
import warnings
from concurrent.futures import CancelledError
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from turnwright import shell
from turnwright.core.errors import Refusal
from turnwright.lab.plan import Plan
from turnwright.lab.playing import check_version, play_span
from turnwright.lab.pool import WorkersLost
from turnwright.lab.tally import Tally

CONNECT_SECONDS = 10
WORKERLESS_SECONDS = 30
SPANS_A_THREAD = 2
_REMEDY = "Install the same Turnwright and plugins on every worker, and restart them."


class ClusterPool:
    def __init__(self, plan: Plan, address: str) -> None:
        try:
            import distributed
        except ImportError:
            install = shell.pip_command("install", "dask[distributed]")
            raise Refusal(f"--scheduler needs Dask. Use --jobs, or install it with: {install}") from None
        if not address.strip():  # Given no address, Dask would start a cluster of its own.
            raise Refusal("Give the scheduler's address, such as --scheduler tcp://127.0.0.1:8786.")
        self._dask: Any = distributed
        self._plan, self._address = plan, address[:100]
        self._running: dict[Any, range] = {}
        self._finished: SimpleQueue[Any] = SimpleQueue()
        self._threads, self._counted_at = 0, 0.0
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Its tracebacks repeat what we say in a line.
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self._client = self._dask.Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise Refusal(
                f"No Dask scheduler answers at {self._address} ({str(error)[:120]}). "
                "Start one with `dask scheduler`, and give the address that it prints."
            ) from None
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def has_room(self) -> bool:
        if time.monotonic() - self._counted_at > 1:
            self._count_threads()
        return len(self._running) < SPANS_A_THREAD * max(self._threads, 1)

    def start(self, span: range) -> None:
        try:
            future = self._client.submit(play_span, self._plan, span, pure=False)
            future.add_done_callback(self._finished.put)
        except Exception:
            raise self._scheduler_lost() from None
        self._running[future] = span

    def collect(self) -> tuple[range, Tally | None]:
        staffed_at = time.monotonic()
        while True:
            try:
                future = self._finished.get(timeout=1)
                break
            except Empty:
                if self._count_threads():
                    staffed_at = time.monotonic()
                elif time.monotonic() - staffed_at > WORKERLESS_SECONDS:
                    raise WorkersLost(f"The cluster has had no worker for {WORKERLESS_SECONDS} seconds.") from None
        span = self._running.pop(future)
        try:
            return span, future.result()
        except (self._dask.KilledWorker, CancelledError, OSError):
            self._count_threads()
            return span, None
        except Exception as error:  # A worker that joined after the first check.
            raise Refusal(f"A worker was refused. {_describe_error(error)} {_REMEDY}") from None

    def close(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=CONNECT_SECONDS)

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise Refusal(f"The cluster has no worker. Start one with `dask worker {self._address}`.") from None
        for worker, answer in sorted(self._client.run(check_version, self._plan, on_error="return").items()):
            if isinstance(answer, Exception) and not isinstance(answer, OSError):
                raise Refusal(f"The worker at {worker} was refused. {_describe_error(answer)} {_REMEDY}")

    def _count_threads(self) -> int:
        try:
            if self._client.status != "running":
                raise OSError
            self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
        except Exception:
            raise self._scheduler_lost() from None
        return self._threads

    def _scheduler_lost(self) -> WorkersLost:
        return WorkersLost(f"The scheduler at {self._address} has stopped answering.")


def _describe_error(error: Exception) -> str:
    return str(error) if isinstance(error, Refusal) else f"It failed with {type(error).__name__}: {str(error)[:200]}."
