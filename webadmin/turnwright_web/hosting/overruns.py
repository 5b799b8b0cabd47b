"""Records that a plugin had to be stopped, on the match or playtest that it was running."""

import logging
import threading

from django.db import Error, connection

from turnwright_web.cards.services import playtests
from turnwright_web.matches.services import halting

logger = logging.getLogger(__name__)

_RECORDERS = {"match": halting.halt, "playtest": playtests.fail}


def report(subject: str, how: str) -> None:
    """In a thread, since the work that is being stopped may still hold the database's lock."""
    logger.error("The plugin for %s %s, so it was stopped.", subject, how)
    threading.Thread(target=_record, args=(subject, how), daemon=True).start()


def _record(subject: str, how: str) -> None:
    kind, _, number = subject.partition(" ")
    try:
        if kind in _RECORDERS:
            _RECORDERS[kind](int(number), f"A plugin {how}, so it was stopped.")
    except Error as error:
        logger.warning("That could not be noted on %s (%s).", subject, error)
    finally:
        connection.close()
