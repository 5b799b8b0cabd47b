"""For game authors' tests: matches with scripted dice, and the conformance kit."""

from turnwright.testing.conformance import ConformanceError, check_game, random_positions
from turnwright.testing.trial import Trial, bot_matches

__all__ = ["ConformanceError", "Trial", "bot_matches", "check_game", "random_positions"]
