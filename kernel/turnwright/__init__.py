"""All that a game author needs. These names and `turnwright.testing` are public; every other module is private."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from turnwright import bundled as _bundled  # noqa: F401  Makes the bundled games importable.
from turnwright.core.bots import Bot, Decision
from turnwright.core.chance import Chance
from turnwright.core.errors import Refusal
from turnwright.core.game import Game, HouseRule, Option
from turnwright.core.hooks import hook
from turnwright.core.match import Match
from turnwright.core.phases import Automatic, Phase, StandingAnswer
from turnwright.core.values import Force, Outcome, Role, Toll, ranks_by, who
from turnwright.kit.board import Board, seat_tone
from turnwright.kit.grid import SquareGrid, distances
from turnwright.kit.groups import mask_of, spaces_in, without
from turnwright.kit.moves import Move
from turnwright.kit.seats import clockwise, win_chances
from turnwright.kit.tabletop import Card, Dice, Kind, Link, Owner, Pick, Piece, Space, Tabletop
from turnwright.kit.words import listing, plural

if _TYPE_CHECKING:
    from turnwright.core.content import Content, Entry, Fields, load_content
else:

    def __getattr__(name: str) -> object:
        # These need pydantic, which `--help` is quicker without.
        if name in ("Content", "Entry", "Fields", "load_content"):
            from turnwright.core import content

            return getattr(content, name)
        raise AttributeError(f"module 'turnwright' has no attribute {name!r}")


__all__ = [
    "Automatic",
    "Board",
    "Bot",
    "Card",
    "Chance",
    "Content",
    "Decision",
    "Dice",
    "Entry",
    "Fields",
    "Force",
    "Game",
    "HouseRule",
    "Kind",
    "Link",
    "Match",
    "Move",
    "Option",
    "Outcome",
    "Owner",
    "Phase",
    "Pick",
    "Piece",
    "Refusal",
    "Role",
    "Space",
    "SquareGrid",
    "StandingAnswer",
    "Tabletop",
    "Toll",
    "clockwise",
    "distances",
    "hook",
    "listing",
    "load_content",
    "mask_of",
    "plural",
    "ranks_by",
    "seat_tone",
    "spaces_in",
    "who",
    "win_chances",
    "without",
]
