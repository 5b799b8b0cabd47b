"""Stops a plugin that loops or grows without end.

Each thread that runs a plugin says so in a slot of shared memory. A thread in its own process interrupts it at a
limit, which disturbs nobody else. If that fails, as it does within C code, the supervisor kills the process at twice
the limit. A process pool could only do the second, and would make every move cross to another process.
"""

import ctypes
import itertools
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakValueDictionary

import psutil

from turnwright.host import GameFault, watch

TICK_SECONDS = 0.25
SLOW_WORK_FACTOR = 6
MOST_MEGABYTES = 500
BUSY_SECONDS = 2


class Slot(ctypes.Structure):
    """What one thread is running. `step` changes with each piece of work, and is zero when there is none."""

    _fields_ = [
        ("step", ctypes.c_uint64),
        ("thread", ctypes.c_ulong),
        ("slow", ctypes.c_bool),
        ("subject", ctypes.c_wchar * 100),
    ]


class Overrun(NamedTuple):
    thread: int
    subject: str
    how: str


@dataclass
class _Usage:
    memory_at_first: int
    ticks: int = 0


class Meter:
    """Measures the work in one process's slots, against its limits multiplied by `leeway`."""

    def __init__(self, slots: Sequence[Slot], seconds: int, pid: int | None = None, leeway: int = 1) -> None:
        self._slots, self._seconds, self._process, self._leeway = slots, seconds, psutil.Process(pid), leeway
        self._usage: dict[int, _Usage] = {}

    def tick(self) -> list[Overrun]:
        """Ticks are counted, and not the clock, so that a laptop's sleep isn't held against a plugin."""
        busy = {step: slot for slot in self._slots if (step := slot.step)}
        memory = self._process.memory_info().rss if busy else 0
        self._usage = {step: self._usage.get(step) or _Usage(memory) for step in busy}
        overruns = []
        for step, slot in busy.items():
            usage = self._usage[step]
            usage.ticks += 1
            seconds = self._seconds * (SLOW_WORK_FACTOR if slot.slow else 1)
            if memory - usage.memory_at_first > self._leeway * MOST_MEGABYTES * 2**20:
                overruns.append(Overrun(slot.thread, slot.subject, f"took more than {MOST_MEGABYTES} MB of memory"))
            elif usage.ticks * TICK_SECONDS > self._leeway * seconds:
                overruns.append(Overrun(slot.thread, slot.subject, f"ran for more than {seconds} s"))
        return overruns


class _Interrupt(BaseException):
    """Not an Exception, which a plugin might catch."""


class Watchdog(watch.Watcher):
    """The watcher inside each of the server's processes. It needs a slot for each thread that runs plugins."""

    def __init__(self, slots: Sequence[Slot], seconds: int, on_overrun: Callable[[str, str], None]) -> None:
        self._meter, self._on_overrun = Meter(slots, seconds), on_overrun
        self._free_slots = list(slots)
        self._slots: dict[int, Slot] = {}  # This and the next two are by thread.
        self._conditions: dict[int, Callable[[], bool]] = {}
        self._stopped: dict[int, str] = {}
        self._subject_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._steps = itertools.count(1)

    def start(self) -> None:
        watch.watcher = self
        threading.Thread(target=self._patrol, daemon=True).start()

    @contextmanager
    def plugin(self, subject: str, *, slow: bool = False, until: Callable[[], bool] | None = None) -> Iterator[None]:
        thread = threading.get_ident()
        if thread in self._slots:
            yield
            return
        # One thread for each subject, so that people who reload a looping match's page don't use them all up.
        lock = self._subject_locks.setdefault(subject, threading.Lock())
        if not lock.acquire(timeout=BUSY_SECONDS):
            raise GameFault("The plugin is still busy with an earlier request. Try again in a moment.")
        slot = self._slots[thread] = self._free_slots.pop()
        slot.thread, slot.subject, slot.slow = thread, subject[:100], slow
        if until:
            self._conditions[thread] = until
        try:
            self.progress()
            yield
        except _Interrupt:
            raise GameFault(f"The plugin for {subject} {self._stopped[thread]}, so it was stopped.") from None
        finally:
            slot.step = 0
            self._conditions.pop(thread, None)
            self._stopped.pop(thread, None)
            self._free_slots.append(self._slots.pop(thread))
            lock.release()

    def progress(self) -> None:
        if slot := self._slots.get(threading.get_ident()):
            slot.step = next(self._steps)

    def _patrol(self) -> None:
        while True:
            time.sleep(TICK_SECONDS)
            self.tick()

    def tick(self) -> None:
        for overrun in self._meter.tick():
            if self._interrupt(overrun.thread, overrun.how):
                self._on_overrun(overrun.subject, overrun.how)
        for thread, condition in list(self._conditions.items()):
            if condition() and self._conditions.get(thread) is condition:
                self._interrupt(thread, "was no longer needed")

    def _interrupt(self, thread: int, how: str) -> bool:
        if thread in self._stopped or thread not in self._slots:
            return False
        self._stopped[thread] = how
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Interrupt))
        return True
