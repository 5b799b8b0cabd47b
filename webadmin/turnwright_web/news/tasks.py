"""Sends the items that are due. Mail and chat have a queue each, so a server that hangs holds up only its own."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from turnwright.host import digest
from turnwright_web.common import smtp
from turnwright_web.common.address import site_url
from turnwright_web.league.services import mailing

from . import chat
from .messages import compose
from .models import Item

ITEMS_IN_A_TASK = 20
# News that couldn't go in this time, as when no server was running, is dropped.
STALE_AFTER = timedelta(days=1)
# For so long after its last change, a correction is announced too.
KEPT_FOR = timedelta(days=60)
FAILURE_SHOWN_FOR = timedelta(days=7)
_MAIL = "mail"


def sweep() -> None:
    """It looks before each change, which spares SQLite's write lock."""
    now = timezone.now()
    if (old := Item.objects.filter(changed_at__lt=now - KEPT_FOR)).exists():
        old.delete()
    channels = [(send_mail, _mail_due(), settings.MAIL_CONFIGURED), (post_to_chat, _chat_due(), settings.CHAT_URLS)]
    for work, due, is_set_up in channels:
        unwanted = due.filter(changed_at__lt=now - STALE_AFTER) if is_set_up else due
        if unwanted.exists():
            unwanted.update(due_at=None)
        if is_set_up and due.exists() and not DBTaskResult.objects.ready().filter(task_path=work.module_path).exists():
            work.enqueue()


@task(queue_name="mail")
def send_mail() -> None:
    try:
        for item in _claimed(_mail_due()):
            _save(item, is_settled=_mail(item))
    except smtp.ServerUnusable:
        _mail_due().update(due_at=timezone.now() + mailing.TRY_AGAIN_AFTER)


@task(queue_name="chat")
def post_to_chat() -> None:
    failures: dict[str, str] = {}  # By address. It isn't asked again in this task, so a hang is waited for once.
    for item in _claimed(_chat_due()):
        item.failure = _post(item, failures)
        item.tries += bool(item.failure)
        _save(item, is_settled=not item.failure or item.tries >= mailing.MOST_TRIES)


def chat_failure() -> str:
    """What went wrong with the latest item that the chat was offered, if that was lately."""
    recent = Item.objects.filter(player=None, changed_at__gt=timezone.now() - FAILURE_SHOWN_FOR)
    latest = recent.exclude(told={}, failure="").order_by("changed_at").last()
    return latest.failure if latest else ""


def _mail_due() -> QuerySet[Item]:
    return Item.objects.filter(due_at__lte=timezone.now(), player__isnull=False)


def _chat_due() -> QuerySet[Item]:
    return Item.objects.filter(due_at__lte=timezone.now(), player=None)


def _claimed(due: QuerySet[Item]) -> Iterator[Item]:
    """Each for a while and not for good, so that what a killed worker didn't send goes later."""
    for pk in list(due.values_list("pk", flat=True)[:ITEMS_IN_A_TASK]):
        if due.filter(pk=pk).update(due_at=timezone.now() + mailing.TRY_AGAIN_AFTER):
            yield from Item.objects.filter(pk=pk).select_related("season", "result", "player")


def _save(item: Item, *, is_settled: bool) -> None:
    row = Item.objects.filter(pk=item.pk)
    row.update(told=item.told, tries=item.tries, failure=item.failure)
    if is_settled:
        row.filter(changed_at=item.changed_at).update(due_at=None)  # A change meanwhile has made it due again.


def _mail(item: Item) -> bool:
    """False if it should be tried again."""
    assert item.player
    current = compose(item) if item.player.wants_mail else None
    message = current and current.following(item.told.get(_MAIL, ""))
    if not message:
        return True
    way_out = f"To stop this mail: {site_url()}{reverse('members:account')}"
    lines = [*message.lines, *filter(None, [message.link]), "", way_out]
    outcome = mailing.send(item.player, message.subject, lines, key=f"news {item.pk}, {message.gist[:16]}")
    if outcome is mailing.Outcome.SENT:
        item.told[_MAIL] = message.gist
    return outcome is not mailing.Outcome.TRY_AGAIN


def _post(item: Item, failures: dict[str, str]) -> str:
    """Returns what went wrong. A chat that has the item isn't sent it again when another is retried."""
    current, trouble = compose(item), ""
    for url in settings.CHAT_URLS:
        destination = digest(url)[:8]
        message = current and current.following(item.told.get(destination, ""))
        if not message:
            continue
        if url not in failures:
            try:
                chat.post(url, message)
                item.told[destination] = message.gist
            except chat.NotPosted as failure:
                failures[url] = str(failure)
        trouble = failures.get(url, trouble)
    return trouble
