"""A season's table, its rules and its final classification, as the admin and the public pages both show them.

`player_page` is the name of the address that a player's name leads to.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe

from turnwright.host import Refusal
from turnwright_web.competition import formulas

from ..models import Group
from ..services import classification, games
from ..services.standings import Row, Standings
from ..services.teams import Entrant

_SQUADS_IN_BRIEF = 8

register = template.Library()


@register.filter
def linked_to(entrant: Entrant, player_page: str) -> str:
    links = ((reverse(player_page, args=[player.pk]), player.name) for player in entrant.players)
    return format_html_join(mark_safe("/<wbr>"), '<a href="{}"><bdi>{}</bdi></a>', links)


@register.filter
def leading_squads(table: Standings) -> list[Group]:
    if table.data.faults or not any(row.played for row in table.squads):
        return []
    return [row.group for row in table.squads if row.rank == 1]


@register.inclusion_tag("league/standings.html")
def standings(
    table: Standings, rows: Iterable[Row], player_page: str, *, brief: bool = False, scores: bool = False
) -> dict[str, Any]:
    """`brief` leaves out all but the first column and the games played. `scores` adds those for and against."""
    season = table.season
    by_division = groupby(rows, lambda row: row.group if season.has_divisions else None)
    return {
        "season": season,
        "table": table,
        "columns": table.columns[:1] if brief else table.columns,
        "squads": table.squads[:_SQUADS_IN_BRIEF] if brief else table.squads,
        "divisions": [(division, list(own)) for division, own in by_division],
        "has_divisions": season.has_divisions and any(row.group for row in table.rows),
        "has_scores": scores and any(row.score_for or row.score_against for row in table.rows),
        "brief": brief,
        "player_page": player_page,
    }


@register.inclusion_tag("league/table_rules.html")
def table_rules(table: Standings) -> dict[str, Any]:
    season, in_words = table.season, "a formula that needs a plugin which is missing"
    with suppress(Refusal):
        in_words = formulas.in_words(formulas.parse(season.points_formula, formulas.Level.POINTS))
    weighted = season.games.exclude(weight=1).annotate(title=games.TITLE)
    return {"season": season, "columns": table.columns, "points_in_words": in_words, "weighted": weighted}


@register.inclusion_tag("league/classification.html")
def final_classification(table: Standings, player_page: str) -> dict[str, Any]:
    """Without a play-off it would only repeat the table."""
    everyone = classification.final(table.season, table) if hasattr(table.season, "playoff") else []
    return {
        "season": table.season,
        "qualified": [finisher for finisher in everyone if finisher.reached],
        "others": [finisher for finisher in everyone if not finisher.reached],
        "player_page": player_page,
    }
