"""Telling bots from people in a list of seats."""

from turnwright.core import plugins
from turnwright.core.bots import Chooser

STAND_IN = "bot:greedy"
LEAVINGS = {"resignation": "resigned", "forfeit": "ran out of time", "stand-in": "ran out of time; a bot took over"}


def is_bot(seat: str) -> bool:
    return seat.strip().lower().startswith("bot:")


def chooser_for(seat: str) -> Chooser:
    """The bot that `bot:NAME` or `bot:NAME:SETTING` asks for."""
    name, _, setting = seat.strip().lower().removeprefix("bot:").partition(":")
    return plugins.find_bot(name).make(setting)


def bot_names(bots: list[str | None]) -> list[str | None]:
    """A name for each bot, numbered by seat where the same one sits twice."""
    return [f"{bot} #{seat + 1}" if bot and bots.count(bot) > 1 else bot for seat, bot in enumerate(bots)]
