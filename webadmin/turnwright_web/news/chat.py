"""Posts to the chats in TURNWRIGHT_CHAT_URL. Apprise is slow to import, so that waits until it is needed."""

from typing import TYPE_CHECKING

from django.conf import settings

from turnwright_web.league.plain_text import for_chat

from .messages import Message

if TYPE_CHECKING:
    from apprise import Apprise

SECONDS_TO_ANSWER = 20


class NotPosted(Exception):
    """Its text never holds the address, which is a secret."""


def post(url: str, message: Message) -> None:
    import apprise

    text = "\n".join(filter(None, [for_chat([message.subject, *message.lines]), message.link]))
    if not _service(url).notify(text, body_format=apprise.NotifyFormat.TEXT, timeout=SECONDS_TO_ANSWER):
        raise NotPosted(f"{_named(url)} refused a message or didn't answer. The server's output says which")


def check_addresses() -> None:
    for url in settings.CHAT_URLS:
        _service(url)


def _service(url: str) -> "Apprise":
    import apprise

    service = apprise.Apprise.instantiate(url, asset=apprise.AppriseAsset(app_id="Turnwright"))
    if not service:
        raise NotPosted(f"{_named(url)} isn't one that Apprise can use")
    service.overflow_mode = apprise.OverflowMode.SPLIT  # A chat may refuse a large round's pairings in one piece.
    return apprise.Apprise(service)


def _named(url: str) -> str:
    return f"Address {settings.CHAT_URLS.index(url) + 1}" if len(settings.CHAT_URLS) > 1 else "Its address"
