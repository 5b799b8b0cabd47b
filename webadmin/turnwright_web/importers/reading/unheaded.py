"""Finds the columns of names in a sheet that has no header to point them out."""

from itertools import pairwise

from turnwright_web.common.names import key_of

from .columns import Field, HeadedGrid


def is_sentence(text: str) -> bool:
    return "/" not in text and (len(text.split()) > 3 or len(text) > 40 or text.endswith("!") or text[0] in "(*")


def share_names(fields: list[Field]) -> list[Field]:
    """The columns whose people also turn up in another of them."""
    return [field for field in fields[:30] if any(field is not other and field.keys & other.keys for other in fields)]


def outsiders(fields: list[Field]) -> list[Field]:
    """Of three or more columns, those whose names occur in no other. If that is all of them, the last."""
    shared = share_names(fields)
    apart = [field for field in fields[:30] if field not in shared and field.counts.total() > 1]
    return [] if len(fields) < 3 else apart if shared else apart[-1:]


def game_and_names(table: HeadedGrid, texts: list[Field]) -> tuple[list[Field], list[Field]]:
    """Of the columns of text: the one that names the game, if any, and those that name players."""
    texts, rows = list(texts), table.rows[:5000]
    while len(texts) > 2 and texts[0].counts.total() * 2 < len(table.rows):
        texts.pop(0)
    shared = share_names(texts)
    leading = texts[: texts.index(shared[0])] if shared and len(rows) >= 8 else []
    texts = texts[len(leading) :]
    regulars = {key for field in texts[:2] for key in field.keys}

    def is_regular(cell: str) -> bool:
        return not regulars.isdisjoint(map(key_of, cell.split("/")))

    def holds_players(field: Field, before: Field) -> bool:
        """Notes stand apart from the names or read like sentences, but may stray into a column of players."""
        apart = any(other.holds == "nothing" for other in table.fields[before.index : field.index])
        cells = [(row[field.index], row[before.index]) for row in rows if row[field.index]]
        if sum(1 if left else -1 for cell, left in cells if is_regular(cell)) > 0:
            return True
        return not apart and sum(not left or is_sentence(cell) for cell, left in cells) * 2 <= len(cells)

    players = texts[:2]
    for before, field in pairwise(texts[1:]):
        if not holds_players(field, before):
            break
        players.append(field)
    return leading[-1:], players
