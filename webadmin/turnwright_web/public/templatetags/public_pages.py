"""Small helpers for the public pages' templates."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html

from turnwright_web.common import names
from turnwright_web.league.models import Participant, Player
from turnwright_web.league.services.teams import Entrant
from turnwright_web.league.templatetags.standings import linked_to

register = template.Library()
register.filter("figure", names.figure)


@register.filter
def at(mapping: Mapping[Any, Any], key: object) -> Any:
    return mapping.get(key, "")


@register.filter
def linked(who: Player | Participant | Entrant) -> str:
    """A name, which leads to its page unless it is a guest's or a bot's."""
    if isinstance(who, Entrant):
        return linked_to(who, "public:player")
    pk = who.pk if isinstance(who, Player) else who.player_id
    if pk is None:
        return format_html("<bdi>{}</bdi>", who.name)
    return format_html('<a href="{}"><bdi>{}</bdi></a>', reverse("public:player", args=[pk]), who.name)


@register.filter
def placing_of(result: Any, player: Entrant) -> Any:
    sides = result.sides if result else []
    return next((side for side in sides if any(member.player_id == player.pk for member in side.members)), None)
