"""Pairing, standings and ratings as pure functions, with no database and no Django."""

from turnwright_web.competition.drafts import Draft, Flag, explain, table_sizes
from turnwright_web.competition.numbers import Number, format_number, plain_number
from turnwright_web.competition.pairing import pair_round
from turnwright_web.competition.playoff import TieAtCut, advancing, playoff_round, playoff_seeds
from turnwright_web.competition.ratings import Rating, rate, replay
from turnwright_web.competition.results import (
    Result,
    Round,
    Side,
    Table,
    normalise_places,
    outcomes,
    places_contradict_scores,
    places_from_scores,
)
from turnwright_web.competition.round_robin import pair_round_robin, round_robin_complete
from turnwright_web.competition.scoring import SCORE_TIEBREAKS, TIEBREAKS, Scoring
from turnwright_web.competition.table import Standing, rank_changes, standings

__all__ = [
    "SCORE_TIEBREAKS",
    "TIEBREAKS",
    "Draft",
    "Flag",
    "Number",
    "Rating",
    "Result",
    "Round",
    "Scoring",
    "Side",
    "Standing",
    "Table",
    "TieAtCut",
    "advancing",
    "explain",
    "format_number",
    "normalise_places",
    "outcomes",
    "pair_round",
    "pair_round_robin",
    "places_contradict_scores",
    "places_from_scores",
    "plain_number",
    "playoff_round",
    "playoff_seeds",
    "rank_changes",
    "rate",
    "replay",
    "round_robin_complete",
    "standings",
    "table_sizes",
]
