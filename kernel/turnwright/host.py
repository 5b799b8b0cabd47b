"""The kernel as a host uses it: plugins, rules, card files, real matches and refusals. It is not for plugins."""

from turnwright import bundled
from turnwright.bots import hints
from turnwright.core import plugins, records
from turnwright.core.bots import Bot
from turnwright.core.content import Content, content_data
from turnwright.core.errors import (
    Forbidden,
    GameFault,
    IllegalMove,
    NotFound,
    Refusal,
    SignedOut,
    StaleMove,
    Unplayable,
)
from turnwright.core.game import Game, HouseRule, Option, all_options, named_ids, rules_text
from turnwright.core.records import digest
from turnwright.core.rules import read_content, read_options, rules_for, stock_content
from turnwright.core.values import Json, Role, teams_of
from turnwright.kit import cardfiles
from turnwright.kit.board import TONES, Board, board_data, seat_tone
from turnwright.kit.cardfiles import MAX_CARD_FILE_BYTES, parse_card_file
from turnwright.kit.terminal import board_lines
from turnwright.kit.text import decode
from turnwright.kit.words import listing, merged_events, plural
from turnwright.referee import naming, watch
from turnwright.referee.advancing import advance
from turnwright.referee.options import describe_options
from turnwright.referee.referee import Referee
from turnwright.referee.seats import LEAVINGS, STAND_IN, bot_names, is_bot
from turnwright.referee.stores import NewMatch, Store

__all__ = [
    "LEAVINGS",
    "MAX_CARD_FILE_BYTES",
    "STAND_IN",
    "TONES",
    "Board",
    "Bot",
    "Content",
    "Forbidden",
    "Game",
    "GameFault",
    "HouseRule",
    "IllegalMove",
    "Json",
    "NewMatch",
    "NotFound",
    "Option",
    "Referee",
    "Refusal",
    "Role",
    "SignedOut",
    "StaleMove",
    "Store",
    "Unplayable",
    "advance",
    "all_options",
    "board_data",
    "board_lines",
    "bot_names",
    "bundled",
    "cardfiles",
    "content_data",
    "decode",
    "describe_options",
    "digest",
    "hints",
    "is_bot",
    "listing",
    "merged_events",
    "named_ids",
    "naming",
    "parse_card_file",
    "plugins",
    "plural",
    "read_content",
    "read_options",
    "records",
    "rules_for",
    "rules_text",
    "seat_tone",
    "stock_content",
    "teams_of",
    "watch",
]
