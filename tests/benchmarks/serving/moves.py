"""Many players moving at once, until the server is killed outright; and a late move against an early one."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tests.benchmarks.serving.clients import Client, pairs_of_tokens
from tests.benchmarks.serving.figures import Figure
from tests.support.processes import eventually


@dataclass
class Load:
    moves: int
    per_second: float
    median_ms: float
    slowest_ms: float
    cut_off_in_flight: int
    matches_verified: int


def load_and_kill(server, clients, seconds, game, least_moves=1):
    playing = [Client(server.port, tokens, game) for tokens in pairs_of_tokens(server.cli, clients)]
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(Client.sit_down, playing))
        began = time.perf_counter()
        runs = [pool.submit(client.play_until_cut_off) for client in playing]
        try:
            time.sleep(seconds)
            eventually(lambda: all(len(client.seconds) >= least_moves for client in playing))
        finally:
            killed = time.perf_counter()
            server.kill()
        assert min(run.result() for run in runs) >= killed, "A client was cut off before the server was killed"
        waits = [wait for client in playing for wait in client.seconds]
        in_flight = sum(client.unanswered is not None for client in playing)
        server.start()
        verified = sum(pool.map(Client.audit, playing))
    per_second = len(waits) / (killed - began)
    return Load(len(waits), per_second, 1000 * statistics.median(waits), 1000 * max(waits), in_flight, verified)


def late_against_early(server, versions, samples=100):
    """Median milliseconds for moves of a young match and of an old one, taken in turn."""
    # Nobody attacks, so the match goes on for as long as it is needed.
    young, old = (
        Client(server.port, tokens, "warrior-owls", {"round-limit": 10_000}, avoid=("attack",))
        for tokens in pairs_of_tokens(server.cli, 2, "Patient")
    )
    while old.shown is None or old.shown["version"] < versions:
        old.move()
        assert not old.shown["result"], "The long match ended early"
    for _ in range(samples):
        young.move()
        old.move()
    return [1000 * statistics.median(client.seconds[-samples:]) for client in (young, old)]


def crowd(server, wanted):
    load = load_and_kill(server, wanted.clients, wanted.seconds, wanted.game)
    yield Figure(f"Moves a second, by {wanted.clients} players of {wanted.game}", load.per_second, least=100)
    yield Figure("Median wait, ms", load.median_ms)
    yield Figure("Slowest wait, ms", load.slowest_ms)
    yield Figure("Moves in flight at the kill, and sent again", load.cut_off_in_flight)
    yield Figure(f"Moves stored once, in {load.matches_verified} matches that verify", load.moves)


def late_move(server, wanted):
    early, late = late_against_early(server, wanted.long)
    yield Figure("An early move, ms", early)
    yield Figure(f"A move after {wanted.long} versions, ms", late)
