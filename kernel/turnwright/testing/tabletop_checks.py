"""Whether a tabletop can be drawn, and every legal move picked on it."""

from collections import Counter
from collections.abc import Iterable
from xml.etree import ElementTree

from turnwright.core.values import Json
from turnwright.kit.board import TONES
from turnwright.kit.words import listing

SHAPES = ("square", "hex", "round")
SVG = "{http://www.w3.org/2000/svg}svg"


def tabletop_problems(table: Json) -> Iterable[str]:
    kinds, spaces, owners = table["kinds"], {space["id"] for space in table["spaces"]}, range(len(table["owners"]))
    for key, times in Counter(space["key"] for space in table["spaces"]).items():
        if times > 1:
            yield f"There are {times} of {key}. Give each space its own id."
    for space in table["spaces"]:
        if space["shape"] not in SHAPES or min(space["x"], space["y"]) < 0 or min(space["width"], space["height"]) <= 0:
            yield f"The space {space['id']} can't be drawn. Give it a size, no negative x or y, and one of {SHAPES}."
    named_spaces = [piece["space"] for piece in table["pieces"]]
    named_spaces += [link[end] for link in table["links"] for end in ("one", "other")]
    for name in set(named_spaces) - spaces:
        yield f"A piece or a link names the space {name!r}, which isn't among the spaces."
    optional_kinds = [space["terrain"] for space in table["spaces"]]
    optional_kinds += [thing["kind"] for thing in (*table["links"], *table["cards"])]
    for name in {*filter(None, optional_kinds), *(piece["kind"] for piece in table["pieces"])} - kinds.keys():
        yield f"There is no kind {name!r}. Add it to the kinds."
    for owner in {thing["owner"] for thing in (*table["pieces"], *table["dice"])} - {None, *owners}:
        yield f"There is no owner {owner!r}. Give an index of the owners, or None."
    marks = [owner["mark"] for owner in table["owners"]]
    if len(set(marks)) < len(marks) or any(len(mark) != 1 for mark in marks):
        yield f"The owners' marks are {listing(marks)}. Give each a different character, since colour isn't enough."
    for tone in {thing["tone"] for thing in (*kinds.values(), *table["owners"])} - set(TONES):
        yield f"There is no tone {tone!r}. Choose from: {', '.join(TONES)}."
    pictures = {
        "The backdrop": table["backdrop"],
        **{f"The icon of {name}": kind["icon"] for name, kind in kinds.items()},
    }
    for title, svg in pictures.items():
        if svg and not _is_svg(svg):
            yield f'{title} is no SVG picture. Give a Path, or text that begins <svg xmlns="http://www.w3.org/2000/svg".'


def pick_problems(table: Json | None, picks: dict[str, list[str]]) -> Iterable[str]:
    present = {thing["key"] for part in ("spaces", "pieces", "cards") for thing in table[part]} if table else set()
    picked_by: dict[tuple[str, ...], str] = {}
    for move, keys in picks.items():
        if not keys:
            yield f"The move {move!r} touches nothing. Give it at least a word."
        for key in keys:
            if key not in present and not key.startswith("word:"):
                yield f"The move {move!r} touches {key}, which isn't on that seat's tabletop."
        if (twin := picked_by.setdefault(tuple(keys), move)) != move:
            yield f"The moves {twin!r} and {move!r} touch the same things. Add a word that tells them apart."


def _is_svg(text: str) -> bool:
    try:
        return ElementTree.fromstring(text).tag == SVG
    except ElementTree.ParseError:
        return False
