"""Hands a message to the mail server, and tells a failure of that message from one of the server."""

import smtplib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

# RFC 4954. These may come at any stage, and are about how we signed in, whatever the message.
_SIGN_IN_CODES = {530, 534, 535, 538}
_LONGEST_REPLY = 200


class ServerUnusable(Exception):
    """No message can be sent. The text completes "The mail server ...", and names no message."""


class NotTaken(Exception):
    """One message wasn't taken. The text is the server's reply, or what happened instead of one."""

    def __init__(self, cause: str, *, for_good: bool) -> None:
        super().__init__(cause)
        self.for_good = for_good


class NoReply(NotTaken):
    """The server fell silent or hung up in the middle of a message. The fault may be with either."""

    def __init__(self, trouble: str) -> None:
        super().__init__(f"the mail server {trouble}", for_good=False)
        self.trouble = trouble


def send(message: EmailMessage) -> None:
    with _connected() as connection:
        try:
            connection.send_messages([message])
        except ValueError as error:
            raise NotTaken(f"an address can't be used: {error}", for_good=True) from error
        except OSError as error:
            # Even silence counts against the message, or one that the server chokes on would hold up all the others.
            raise _refusal(error) or NoReply(_trouble(error)) from error


def probe() -> None:
    """Connects and signs in, and sends nothing."""
    try:
        with _connected():
            pass
    except NotTaken as refusal:
        raise ServerUnusable(f"turns us away ({refusal})") from refusal


@contextmanager
def _connected() -> Iterator[BaseEmailBackend]:
    connection = get_connection()
    try:
        try:
            connection.open()
        except UnicodeError as error:
            raise ServerUnusable("can't be given a name or a password with such letters") from error
        except OSError as error:
            raise _refusal(error) or ServerUnusable(_trouble(error)) from error
        yield connection
    finally:
        with suppress(OSError):  # A message that was accepted stays sent, however the goodbye goes.
            connection.close()


def _refusal(error: OSError) -> Exception | None:
    """What the server's reply means, if it gave one."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, words = next(iter(error.recipients.values()))
    elif isinstance(error, smtplib.SMTPResponseException):
        code, words = error.smtp_code, error.smtp_error  # type: ignore[assignment]
    else:
        return None
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    reply = " ".join(f"{code} {text}".replace("\0", "").split())[:_LONGEST_REPLY]
    if code in _SIGN_IN_CODES or isinstance(error, smtplib.SMTPAuthenticationError):
        return ServerUnusable(f"refuses the user name or password ({reply})")
    if not 400 <= code < 600:
        return ServerUnusable("doesn't answer as a mail server does")
    return NotTaken(reply, for_good=code >= 500)


def _trouble(error: OSError) -> str:
    if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
        return "didn't answer in time"
    if isinstance(error, smtplib.SMTPException):
        return f"broke off ({str(error).rstrip('.')})"
    return f"can't be reached ({error.strerror or error})"
