"""A real server on loopback under each kind of load. The tests of hosting borrow its clients."""

from tests.benchmarks.serving.clients import Client, pairs_of_tokens
from tests.benchmarks.serving.moves import load_and_kill

__all__ = ["Client", "load_and_kill", "pairs_of_tokens"]
