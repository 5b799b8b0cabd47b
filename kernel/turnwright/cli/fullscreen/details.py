"""The pane beside or below the board: messages, stats, cards, events and the legal moves."""

from collections.abc import Sequence
from itertools import groupby

from turnwright.cli.fullscreen.picking import card_text
from turnwright.cli.fullscreen.text import Line, Span, flowed, width_of, wrapped
from turnwright.cli.patterns import summarise
from turnwright.core.values import Json
from turnwright.kit.words import merged_events

FEWEST_EVENT_ROWS = 4
MOST_EVENTS = 60
STATS_IN_BRIEF = 3
BULLET = "• "
MOST_MOVES_WITH_NOTES = 12


def details(shown: Json, events: Sequence[str], first: list[Line], width: int, rows: int) -> list[Line]:
    """The most pressing comes first, and stats and cards are cut short before events lose their place."""
    table, story = shown["tabletop"], _events(events[-MOST_EVENTS:], width)
    standing = [*first, *(_standing(table, width) if table else _panels(shown["board"], width))]
    stats = _stats(table, width, in_brief=False)
    if len(standing) + len(stats) + FEWEST_EVENT_ROWS + 4 > rows:
        stats, more_stats = _stats(table, width, in_brief=True), _section("In full", stats, width)
    else:
        more_stats = []
    standing += stats
    cards, moves = _cards(table, width, with_text=True), _moves(shown, width)
    if len(standing) + len(cards) + min(len(story), FEWEST_EVENT_ROWS) + 2 > rows:
        cards = _cards(table, width, with_text=False)
    spare = rows - len(standing) - len(cards) - 2  # For the events' heading, and the line that says there is more.
    start = max(0, len(story) - max(FEWEST_EVENT_ROWS, spare - min(len(moves), spare // 2)))
    while start and not story[start][0].text.startswith(BULLET):
        start -= 1
    story = story[start:]
    return [*standing, *cards, *_section("Events", story, width), *more_stats, *moves, *_key(table, width)]


def _section(title: str, lines: list[Line], width: int) -> list[Line]:
    return [[Span(f"{title} ".ljust(width, "─"), "dim")], *lines] if lines else []


def _standing(table: Json, width: int) -> list[Line]:
    lines = [line for note in table["notes"] for line in wrapped(note, width)]
    for dice in table["dice"]:
        tone = "plain" if dice["owner"] is None else table["owners"][dice["owner"]]["tone"]
        faces = "".join(f"[{face}]" for face in dice["faces"])
        lines += wrapped(f"{dice['label']} {faces} {dice['note']}", width, tone)
    return lines


def _stats(table: Json | None, width: int, *, in_brief: bool) -> list[Line]:
    lines: list[Line] = []
    for owner in table["owners"] if table else ():
        listed = owner["stats"][:STATS_IN_BRIEF] if in_brief else owner["stats"]
        stats = [item for label, value in listed for item in _stat(label, value, width)]
        lines += flowed([[Span(f"{owner['mark']} {owner['name']}", f"{owner['tone']},strong")], *stats], width, "  ")
    return lines


def _stat(label: str, value: str, width: int) -> list[Line]:
    whole = [Span(f"{label} ", "dim"), Span(value)]
    return [whole] if width_of(whole) <= width else wrapped(f"{label} {value}", width)


def _panels(board: Json, width: int) -> list[Line]:
    """For a game that describes no tabletop."""
    lines: list[Line] = []
    for panel in board["panels"]:
        lines += wrapped(panel["title"], width, f"{panel['tone']},strong")
        lines += [line for text in panel["lines"] for line in wrapped(text, width, first=" ")]
    return lines


def _cards(table: Json | None, width: int, *, with_text: bool) -> list[Line]:
    lines: list[Line] = []
    for place, lying in groupby(table["cards"] if table else (), lambda card: card["place"]):
        listed: list[Line] = []
        for card in lying:
            count = f" ×{card['count']}" if card["count"] > 1 else ""
            listed.append([Span(card["title"] + count, "strong", (card["key"],))])
            listed += wrapped(card_text(card), width, first="  ") if with_text else []
        lines += _section(place, listed if with_text else flowed(listed, width, " · "), width)
    return lines


def _events(events: Sequence[str], width: int) -> list[Line]:
    return [line for text in merged_events(events) for line in wrapped(text, width, first=BULLET)]


def _moves(shown: Json, width: int) -> list[Line]:
    moves, notes = shown["moves"], shown["notes"]
    lines: list[Line] = []
    for text in moves if len(moves) <= MOST_MOVES_WITH_NOTES else summarise(moves):
        lines += [*wrapped(text.replace("|", "| "), width, "cyan"), *wrapped(notes.get(text, ""), width, first="  ")]
    return _section("Moves", lines, width)


def _key(table: Json | None, width: int) -> list[Line]:
    if table is None:
        return []
    used = {piece["kind"] for piece in table["pieces"]} | {space["terrain"] for space in table["spaces"]}
    kinds = [kind for name, kind in table["kinds"].items() if name in used]
    items = [[Span(kind["symbol"], f"{kind['tone']},strong"), Span(f" {kind['name']}")] for kind in kinds]
    return _section("Key", flowed(items, width, "  "), width)
