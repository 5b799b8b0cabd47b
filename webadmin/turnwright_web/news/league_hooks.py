"""Notes what has changed, in the change's own transaction. Only a server sends news, so no page or command waits."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from turnwright_web.league import hooks
from turnwright_web.league.models import Player, Result, Round

from .models import Item

# An older result is history that someone is typing in.
NEWS_FOR = timedelta(days=14)
_CHAT = None


@receiver(hooks.round_changed)
def note_round(round: Round, **_: Any) -> None:
    """A whole schedule is one piece of news, under its first round."""
    season = round.season
    if season.demo:
        return
    first = season.rounds.filter(published_at=round.published_at).earliest("number")
    readers = Player.everything.filter(enrolments__season=season, wants_mail=True)
    _note([_CHAT, *readers.values_list("pk", flat=True)], season=season, round_number=first.number)


@receiver(hooks.result_changed)
def note_result(result: Result, is_new: bool, **_: Any) -> None:
    readers: list[int | None] = []
    if is_new and timezone.now() - result.played_at < NEWS_FOR and not (result.season and result.season.demo):
        readers.append(_CHAT)
    if is_new and result.status == Result.Status.PENDING:
        readers += result.participants.filter(player__wants_mail=True).values_list("player", flat=True)
    _note(readers, result=result)


def _note(readers: Iterable[int | None], **subject: Any) -> None:
    """Makes the subject's items due again, and adds one for each new reader."""
    items, now = Item.objects.filter(**subject), timezone.now()
    known = set(items.values_list("player", flat=True))
    if known:
        items.update(changed_at=now, due_at=now, tries=0)
    Item.objects.bulk_create(Item(player_id=reader, **subject) for reader in readers if reader not in known)
