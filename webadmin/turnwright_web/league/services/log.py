"""The action log: one row for each change. Players are named by id, so that a name can change or go."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User

from ..models import Action, Player, Result, Season
from ..roles import By

_MENTION = re.compile(r"\{player:(\d{1,15})\}")


def mention(player: Player | int) -> str:
    """How a player is written in an action's text, `before` or `after`."""
    return f"{{player:{player if isinstance(player, int) else player.pk}}}"


def write(
    by: By,
    verb: str,
    text: str,
    *,
    reason: str = "",
    before: dict[str, Any] | None = None,
    after: dict[str, Any] | None = None,
    season: Season | None = None,
    result: Result | None = None,
    player: Player | None = None,
) -> Action:
    return Action.objects.create(
        user=by if isinstance(by, User) else None,
        actor=by if isinstance(by, Player) else None,
        verb=verb,
        text=text,
        reason=reason,
        before=before,
        after=after,
        season=season,
        result=result,
        player=player,
    )


@dataclass(frozen=True)
class Line:
    """An action with today's names."""

    action: Action
    who: str
    text: str
    changes: list[str]


def read(actions: Iterable[Action]) -> list[Line]:
    """Select `user` and `actor` with the actions to keep this to one more query."""
    actions = list(actions)
    ids = {int(pk) for action in actions for pk in _MENTION.findall(f"{action.text}{action.before}{action.after}")}
    known = dict(Player.everything.filter(pk__in=ids).values_list("pk", "name"))

    def named(value: object) -> str:
        text = "" if value is None else str(value)
        return _MENTION.sub(lambda found: known.get(int(found[1]), "a deleted player"), text)

    def line(action: Action) -> Line:
        before, after = action.before or {}, action.after or {}
        changed = [what for what in {**before, **after} if before.get(what) != after.get(what)]
        who = action.actor or action.user or "Turnwright"
        was = {what: f"{named(before.get(what)) or 'none'} → " if before else "" for what in changed}
        changes = [
            f"{what.capitalize()}: {was[what]}{named(after.get(what)) or 'none'}"
            for what in changed
            if before or after[what]
        ]
        return Line(action, str(who), named(action.text), changes)

    return [line(action) for action in actions]
