"""Small pieces that many of the admin's templates show."""

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timezone import localtime

from turnwright.host import listing
from turnwright_web import competition
from turnwright_web.cards.differences import options_in_words
from turnwright_web.common import names

from .. import plain_text
from ..models import Result, Season
from ..services import season_checks

register = template.Library()
register.filter(options_in_words)
register.filter("times", plain_text.times)
register.filter("figure", names.figure)
register.filter("rounded", competition.format_number)


@register.filter
def entrant_noun(season: Season) -> str:
    return "team" if season.lasting_teams else "player"


@register.filter
def lacking(season: Season) -> str:
    """What of its rules needs a plugin that is missing."""
    parts = season_checks.lacking(season)
    return listing(parts) if parts else ""


@register.filter
def result_tag(result: Result) -> str:
    tones: dict[str, str] = {Result.Status.PENDING: "warn", Result.Status.CONFIRMED: "good"}
    tone = "bad" if result.disputed else tones.get(result.status, "")
    state = "Disputed" if result.disputed else result.get_status_display()
    return format_html('<span class="tag {}">{}</span>', tone, state)


@register.filter
def day(result: Result) -> str:
    """The day that it was played, where its season is."""
    return date_format(localtime(result.played_at, result.season.zone if result.season else None), "j M Y")


@register.filter
def group_noun(season: Season) -> str:
    nouns: dict[str, str] = {Season.Grouping.DIVISIONS: "division", Season.Grouping.SQUADS: "squad"}
    return nouns.get(season.grouping, "group")
