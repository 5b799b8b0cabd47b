"""The action log: one row for each change. People are named by id, so that a name can change or go."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model, Q, QuerySet

from turnwright_web.common.permissions import Actor, HasLogin

from .models import Action

MENTION = re.compile(r"\{(player|login):(\d{1,15})\}")


def _players() -> QuerySet[Any]:
    """The rows that `Action.player` points to. That model belongs to an app above this one."""
    model: Any = Action._meta.get_field("player").related_model
    rows: QuerySet[Any] = model._base_manager.all()
    return rows


def mention(person: User | HasLogin | int) -> str:
    """How a player or a login is written in an action's text, `before` or `after`. A number is a player's id."""
    if isinstance(person, User):
        player = _players().filter(user=person).first()
        return mention(player) if player else f"{{login:{person.pk}}}"
    return f"{{player:{person if isinstance(person, int) else person.pk}}}"


def mentioning(people: QuerySet[Any]) -> Q:
    """A filter for the actions whose text names any of these."""
    kind, ids = "login" if people.model is User else "player", "|".join(map(str, people.values_list("pk", flat=True)))
    return Q(text__regex=rf"\{{{kind}:({ids})\}}") if ids else Q(pk__in=[])


def write(
    by: Actor,
    verb: str,
    text: str,
    *,
    reason: str = "",
    before: dict[str, Any] | None = None,
    after: dict[str, Any] | None = None,
    **about: Model | None,
) -> Action:
    """`about` is the `season`, `result` or `player` in whose history the change belongs."""
    return Action.objects.create(
        user=by if isinstance(by, User) else None,
        actor_id=None if by is None or isinstance(by, User) else by.pk,
        verb=verb,
        text=text,
        reason=reason,
        before=before,
        after=after,
        **about,
    )


@dataclass(frozen=True)
class Line:
    """An action with today's names."""

    action: Action
    who: str
    text: str
    changes: list[str]


def with_names(text: str) -> str:
    return _namer([text])(text)


def _namer(texts: Iterable[str]) -> Callable[[object], str]:
    """Looks up everyone whom these texts mention, and returns a function that puts their names in."""
    mentions = {found for text in texts for found in MENTION.findall(text)}
    known = {
        kind: rows.in_bulk([int(pk) for its_kind, pk in mentions if its_kind == kind])
        for kind, rows in (("player", _players()), ("login", User.objects.all()))
    }

    def named(value: object) -> str:
        text = "" if value is None else str(value)
        return MENTION.sub(lambda found: str(known[found[1]].get(int(found[2]), f"a deleted {found[1]}")), text)

    return named


def read(actions: Iterable[Action]) -> list[Line]:
    """Select `user` and `actor` with the actions to keep the queries few."""
    actions = list(actions)
    named = _namer(f"{action.text}{action.before}{action.after}" for action in actions)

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
