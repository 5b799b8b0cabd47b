"""Finds the columns that name a sheet's players, and tells names from what only stands in their place."""

import re
from collections import Counter
from itertools import pairwise

from turnwright.host import listing
from turnwright_web.common.names import key_of, squashed

from .. import values
from ..columns import Field, HeadedGrid, likeliest
from ..dates import is_time, looks_like_date
from ..headings import OPPONENT, PARTNER, is_heading, owner_of
from ..plays import Unclear

DRAWS = frozenset(["draw", "drawn", "tie", "tied", "remis", "unentschieden", "postponed", "cancelled", "vs", "vs."])
_LIST = re.compile(r"\w\|\w|^\[.*[,;].*\]$|\w[,;+].+[,;+]\s*\w{3}")
_PARTICLES = frozenset(["and", "van", "von", "der", "den", "del", "dos", "das", "bin", "the"])


def headed_names(table: HeadedGrid, free: list[Field], *, is_layout_chosen: bool) -> list[Field]:
    """There are none if the players head columns of their own."""
    named = [field for field in free if _is_headed_as_names(field)]
    plain = likeliest([field for field in named if not field.marker and field.counts])
    marked = [field for field in named if field.marker]
    others = [field for field in marked if field.marker in (OPPONENT, PARTNER)]
    seats = [field for field in marked if not field.is_ranked and field not in others]
    # Name and Name, or Name.1 as a program renames twins, or Player and Player 2.
    twins = [
        field for field in named if plain and squashed(field.title).rstrip("0123456789") == squashed(plain[0].title)
    ]
    # Rows that share a game's number are one player's each, unless their opponents have no rows of their own.
    numbers = [field for field in free if field.numbers_games and not is_layout_chosen]
    if plain and numbers and len({squashed(field.title) for field in plain}) == len(plain):
        opponents = [field for field in others if field.marker == OPPONENT and field.counts]
        if len(opponents) != 1 or are_mirrored(table, numbers, plain[0], opponents[0]):
            return plain[:1]
    if len(twins) > 1:
        return twins
    if _are_sides(seats):
        return best_of_each_side(seats)
    if plain:
        return plain[:1] + [field for field in others if field.counts]
    if _are_sides(marked) and not any(names_headings(field, table) for field in marked):
        return best_of_each_side(marked)
    # No heading says "player", so the cells must: the same people in several columns, or else teams or numbers.
    texts = [field for field in free if field.holds == "text" and field.share(values.verdict) < 0.5]
    texts = [field for field in texts if field.kind != "other" and not names_headings(field, table)]
    by_number = [
        field for field in free if field.kind == "player" and not (field.tier or field.marker or field.is_plural)
    ]
    return sharing_names(texts, 1 / 3) or ([field for field in free if field.kind == "team"] + by_number)[:1]


def game_and_names(table: HeadedGrid, texts: list[Field]) -> tuple[list[Field], list[Field]]:
    """Without a header, names fill the first two full columns of text, and each that follows until the notes begin."""
    while len(texts) > 2 and texts[0].counts.total() * 2 < len(table.rows):
        texts = texts[1:]
    shared = sharing_names(texts)
    start = texts.index(shared[0]) if shared and len(table.rows) >= 8 else 0
    game, texts = texts[:start][-1:], texts[start:]
    regulars = {key for field in texts[:2] for key in field.keys}
    for before, field in pairwise(texts[1:]):
        cells = [(row[field.index], row[before.index]) for row in table.rows[:5000] if row[field.index]]
        left_of_regulars = [left for cell, left in cells if not regulars.isdisjoint(map(key_of, cell.split("/")))]
        # Notes stand apart from the names or read like sentences, but may stray into a column of players.
        is_apart = any(other.holds == "nothing" for other in table.fields[before.index : field.index])
        has_notes = sum(not left or is_note(cell) for cell, left in cells) * 2 > len(cells)
        if (is_apart or has_notes) and left_of_regulars.count("") * 2 >= len(left_of_regulars):
            return game, texts[: texts.index(field)]
    return game, texts


def no_players(texts: list[Field]) -> Unclear:
    cause = f"The players' names can't be found. The columns with text are: {listing(texts[:20]) or 'none'}."
    if lists := [field for field in texts if field.share(re.compile(r"\w;\s*\w").search) > 0.5]:
        cause = f"Several sides share each cell of {listing(lists)}. Give each player and each place a column."
    return Unclear(cause, "columns")


def best_of_each_side(fields: list[Field]) -> list[Field]:
    """Of Player 1, Player 1 ID and Team 1, only the first names the side."""
    return [
        field for field in fields if field in likeliest([other for other in fields if other.marker == field.marker])
    ]


def are_mirrored(table: HeadedGrid, occasion: list[Field], player: Field, opponent: Field) -> bool:
    """Whether most rows have a twin with the two names swapped: from the same occasion, or with none, beside it."""
    occasions = [tuple(row[field.index] for field in occasion) or index // 2 for index, row in enumerate(table.rows)]
    met = Counter(
        (when, row[player.index], row[opponent.index]) for when, row in zip(occasions, table.rows, strict=True)
    )
    return sum(met[when, other, one] == times for (when, one, other), times in met.items()) * 2 > len(met)


def names_headings(field: Field, table: HeadedGrid) -> bool:
    """Whether most of its names head columns, as those of a dealer or a winner may."""
    return len(field.keys & {key_of(owner_of(other.title)) for other in table.fields}) * 2 > len(field.keys)


def sharing_names(fields: list[Field], least: float = 0) -> list[Field]:
    """The columns whose people also turn up in another of them: one, and at least this share."""

    def overlap(one: Field, other: Field) -> bool:
        return one is not other and len(one.keys & other.keys) >= max(1, least * min(len(one.keys), len(other.keys)))

    return [field for field in fields[:100] if any(overlap(field, other) for other in fields[:100])]


def is_note(text: str) -> bool:
    return "/" not in text and (len(text.split()) > 3 or len(text) > 40 or text.endswith("!") or text[0] in "(*")


def other_than_a_name(name: str) -> str:
    """What a supposed name is more likely to be, or nothing."""
    if is_time(name) or (looks_like_date(name) and name[0].isdigit()):
        return "a time or a date"
    if values.is_number(name) or values.pairs(name):
        return "a number"
    if name.lower() in DRAWS or (len(name) > 3 and values.verdict(name)):
        return "a result"
    if _LIST.search(name):
        return "a list of names, where a team would be written as Ada/Bo"
    if is_heading(name):
        return "a heading"
    plain_words = [word for word in name.split() if word.islower() and len(word) > 2 and word not in _PARTICLES]
    return "a sentence" if len(name.split()) > 3 and len(plain_words) > 2 else ""


def _is_headed_as_names(field: Field) -> bool:
    """A name above numbers is a player's own column, even if it is White or Red. Ticks under Winner are no names."""
    if field.kind == "place":
        return bool(field.marker) and field.holds == "text" and not field.share(values.place)
    is_ticked = field.share(values.verdict) >= 0.9 >= field.share(lambda text: len(text) == 1)
    return field.kind == "player" and (field.holds != "numbers" or field.tier == 3) and not is_ticked


def _are_sides(fields: list[Field]) -> bool:
    return len({field.marker for field in fields if field.counts}) > 1
