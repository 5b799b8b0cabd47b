"""A real Dask scheduler and workers, on loopback."""

import os
import subprocess
import sys

import pytest

from tests.support.processes import eventually, free_port
from turnwright import Refusal, lab
from turnwright.lab import cluster

distributed = pytest.importorskip("distributed", reason="Dask is not installed")


class Cluster:
    def __init__(self, folder):
        self.folder, self.port, self.processes = folder, free_port(), []
        self.address = f"tcp://127.0.0.1:{self.port}"
        self._start("", "scheduler", "--port", str(self.port))

    def _start(self, path, *words):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        env = {**os.environ, "PYTHONPATH": path, "DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        command = [sys.executable, "-m", "dask", *words, *loopback]
        self.processes.append(subprocess.Popen(command, env=env, cwd=self.folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def add_workers(self, *paths):
        workers = [self._start(path, "worker", self.address, "--no-nanny", "--nthreads", "1") for path in paths]
        with distributed.Client(self.address, timeout=120, set_as_default=False) as client:
            living = sum(process.poll() is None for process in self.processes[1:])
            eventually(lambda: len(client.nthreads()) == living, 120)
        return workers


@pytest.fixture
def dask(tmp_path):
    started = Cluster(tmp_path)
    yield started
    for process in started.processes:
        process.kill()
        process.wait()


def test_a_killed_worker_changes_nothing_and_one_with_another_version_is_refused(
    dask, duel_path, other_duel_path, untimed
):
    plan = lab.make_plan("duel", 3000, seed=4)
    victim, _ = dask.add_workers(duel_path, duel_path)

    def kill_one(done, total):
        if done > 300:
            victim.kill()

    assert untimed(lab.simulate(plan, scheduler=dask.address, progress=kill_one)) == untimed(lab.simulate(plan))
    assert victim.wait(timeout=10) < 0

    dask.add_workers(other_duel_path)
    with pytest.raises(Refusal, match=r"worker at tcp://127.0.0.1:\d+ was refused. It has another version of duel"):
        lab.simulate(plan, scheduler=dask.address)


def test_what_was_played_survives_the_loss_of_the_scheduler(dask, duel_path):
    dask.add_workers(duel_path)
    plan = lab.make_plan("duel", 10**7)
    summary = lab.simulate(plan, scheduler=dask.address, progress=lambda *_: dask.processes[0].kill())
    assert summary["games"] > 0 and "stopped answering" in summary["stopped"]


def test_an_address_with_no_scheduler_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with pytest.raises(Refusal, match="No Dask scheduler answers"):
        lab.simulate(lab.make_plan("duel", 1), scheduler=f"tcp://127.0.0.1:{free_port()}")
