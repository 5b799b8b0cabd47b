"""Pairing, standings and ratings as pure functions, with no database and no Django."""

# The imports are the package's interface.
# ruff: noqa: F401
# mypy: implicit-reexport

from turnwright.league import Draft, PairingRequest, Result, Round, Side
from turnwright_web.competition.columns import POINTS, Column
from turnwright_web.competition.numbers import Exact, decimals_needed, format_number, plain_number
from turnwright_web.competition.playoff import TieAtCut, advancing, playoff_round, playoff_seeds
from turnwright_web.competition.promotion import TieAtLine, next_divisions
from turnwright_web.competition.ranking import Ranking, Standing, rank_changes
from turnwright_web.competition.ratings import Rating, rate
from turnwright_web.competition.results import normalise_places, outcomes, places_contradict_scores
from turnwright_web.competition.scoring import Scoring
from turnwright_web.competition.seating.drafts import Flag, explain, table_sizes
from turnwright_web.competition.seating.evenness import unevenness
