"""What is allowed in a result but may be a slip. Forms ask before they save one, and the other ways in warn."""

import difflib
from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from turnwright.host import listing
from turnwright_web.common import names
from turnwright_web.competition import format_number

from .. import entries
from ..models import Result, Season, SeasonGame
from . import games, playoff_review, results, score_order, standings


def about(result: Result, *, is_new: bool = True) -> Iterator[str]:
    entry, season = results.as_entry(result), result.season
    if entries.places_contradict_scores(entry.sides, lowest_wins=result.lowest_wins):
        yield f"The places don't follow the scores: {result.summary}. The places are what will count."
    if result.played_at > timezone.now() + timedelta(days=1):
        yield "That day hasn't come yet."
    if not is_new:
        return
    yield from _other_score_won(result)
    yield from _misspelt_game(result)
    if season and not result.table:
        gone = season.enrolments.filter(player__in=entry.players).exclude(withdrawn_after=None)
        if left := list(gone.values_list("player__name", flat=True)):
            yield f"{listing(left)} withdrew from {season}, but this result counts in its table."
    if season and not (result.table and result.table.round.playoff):
        yield from _borrowed_points(season, len(entry.sides))


def about_playoff(result: Result) -> list[str]:
    """What of its season's play-off awaits an organiser, now that the result has changed."""
    return playoff_review.warnings(result.season) if result.season else []


def _other_score_won(result: Result) -> Iterator[str]:
    if result.online or result.game == games.UNNAMED or all(side.score is None for side in result.sides):
        return
    others = score_order.scored(result.game).filter(season=result.season).exclude(pk=result.pk)
    if (last := others.first()) and last.lowest_wins != result.lowest_wins:
        now, then = ("lowest", "highest") if result.lowest_wins else ("highest", "lowest")
        yield (
            f"The {now} score wins here, but the {then} won the last result of {games.titles()[result.game]}. "
            "Earlier results stay as they are, unless an organiser opens one and chooses “Which score wins”."
        )


def _misspelt_game(result: Result) -> Iterator[str]:
    is_known = (
        SeasonGame.objects.filter(game=result.game).exists()
        or Result.objects.filter(game=result.game).exclude(pk=result.pk).exists()
    )
    if is_known or games.plugin(result.game):
        return
    others = {names.key_of(title): title for game, title in games.choices().items() if game != result.game}
    for near in difflib.get_close_matches(names.key_of(result.game), others, n=1, cutoff=0.8):
        yield f"{result.game} is a new game, with ratings of its own. Did you mean {others[near]}?"


def _borrowed_points(season: Season, sides: int) -> Iterator[str]:
    if (
        season.place_points
        and not season.points_formula
        and all(len(ladder) != sides for ladder in season.place_points)
    ):
        points = ", ".join(map(format_number, standings.scoring(season).points_for(range(1, sides + 1))))
        yield f"{season} has no points by place for {sides} sides, so they earn {points}. Its settings can add them."
