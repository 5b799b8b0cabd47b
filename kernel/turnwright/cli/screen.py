"""Print a store's JSON as text for a player."""

import textwrap
from collections.abc import Sequence

from turnwright.cli.output import say, say_lines, table
from turnwright.cli.patterns import summarise
from turnwright.core.values import Json
from turnwright.kit.board import MAX_WIDTH
from turnwright.kit.terminal import Line, board_lines
from turnwright.kit.words import listing, merged_events
from turnwright.referee.seats import LEAVINGS

MOST_EVENTS = 40
MOST_LISTED = 12


def print_match(shown: Json, events: Sequence[Json] = ()) -> None:
    """The board follows the events, so that it is nearest to the prompt."""
    if events:
        print_events(events)
        say()
    say_lines([*heading(shown), *board_lines(shown["board"]), []])
    if shown["result"]:
        print_result(shown["result"])
        return
    print_notice(question(shown), "strong")
    if shown["moves"]:
        print_moves(shown, shown["moves"])


def question(shown: Json) -> str:
    if shown["moves"]:
        return f"{shown['you']}: {shown['prompt'] or 'Your move.'}"
    if not shown["to_act"]:
        return f"This match is {shown['status']}."
    planned = f" Planned: {', '.join(shown['planned'])}." if shown.get("planned") else ""
    return f"Waiting for {listing(_waiting_for(shown))}.{planned}"


def _waiting_for(shown: Json) -> list[str]:
    """An older server names only one."""
    return shown.get("waiting_for") or [shown["to_act"]]


def print_events(events: Sequence[Json]) -> None:
    texts = merged_events(map(event_text, events))
    if len(texts) > MOST_EVENTS:
        say(f"  ({len(texts) - MOST_EVENTS} earlier events are in the log)", "dim")
    say_lines(line for text in texts[-MOST_EVENTS:] for line in _wrapped(text, "plain", "• ", "  "))


def event_text(event: Json) -> str:
    return f"(Taken back) {event['text']}" if event.get("undone") else str(event["text"])


def title(shown: Json) -> str:
    parts = [shown["title"], f"match {shown['match']}" if shown.get("match") else ""]
    if shown["round"]:
        parts.append(f"round {shown['round']} of {shown['round_limit']}")
    parts.append((shown["phase"] or "").replace("-", " "))
    return " · ".join(filter(None, parts))


def seat_labels(shown: Json) -> Line:
    """Each player with their score, and a mark on those who must act."""
    labels = []
    for seat in shown["seats"]:
        mark = "▸" if seat["player"] in _waiting_for(shown) else ""
        score = f" {seat['score']}" if any(each["score"] for each in shown["seats"]) else ""
        left = LEAVINGS.get(seat.get("left") or ("resignation" if seat["resigned"] else ""))
        labels.append((f"{mark}{seat['player']}{f' ({left})' if left else ''}{score}", "strong" if mark else "plain"))
    return labels


def heading(shown: Json) -> list[Line]:
    lines: list[Line] = [[(f"── {title(shown)} ".ljust(MAX_WIDTH - 1, "─"), "strong")], []]
    for label, tone in seat_labels(shown):
        text = f"{label}   "
        if sum(len(part) for part, _ in lines[-1]) + len(text) > MAX_WIDTH:
            lines.append([])
        lines[-1].append((text, tone))
    return lines


def _wrapped(text: str, tone: str, first: str = "", rest: str = "") -> list[Line]:
    parts = textwrap.wrap(text, MAX_WIDTH - 1, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
    return [[(part, tone)] for part in parts]


def print_moves(shown: Json, moves: Sequence[str], most: int = MOST_LISTED) -> None:
    """Print legal moves: a few in full with their notes, and many grouped by note or by pattern."""
    notes = {move: shown["notes"].get(move, "") for move in moves}
    if len(moves) > most:
        advice = f"  {len(moves)} moves. Tab completes; `moves WORD` lists some; `help` explains."
        say_lines([*(_by_note(notes) or _by_pattern(notes)), [(advice, "dim")]])
    elif any(notes.values()):
        say_lines(_with_notes(notes))
    else:
        width = max(map(len, moves)) + 3
        across = max(1, (MAX_WIDTH - 2) // width)
        rows = [moves[start : start + across] for start in range(0, len(moves), across)]
        say_lines([("  " + "".join(move.ljust(width) for move in row).rstrip(), "cyan")] for row in rows)


def _by_note(notes: dict[str, str]) -> list[Line]:
    """List one move for each distinct note. This suits long moves, which form no useful pattern."""
    alike: dict[str, list[str]] = {}
    for move, note in notes.items():
        alike.setdefault(note, []).append(move)
    if "" in alike or len(alike) > 2 * MOST_LISTED or all(len(move.split()) <= 4 for move in notes):
        return []
    return _with_notes({ways[0]: f"{note} ({len(ways)} ways)" if ways[1:] else note for note, ways in alike.items()})


def _by_pattern(notes: dict[str, str]) -> list[Line]:
    """List moves as patterns. If only a few have a note, those are also listed in full."""
    noted = {move: note for move, note in notes.items() if note}
    notable = noted if len(noted) <= MOST_LISTED // 2 else {}
    rows: list[str] = []
    for pattern in summarise([move for move in notes if move not in notable]):
        if rows and len(f"  {rows[-1]} · {pattern}") < MAX_WIDTH:
            rows[-1] += f" · {pattern}"
        else:
            rows.append(pattern)
    return [*_with_notes(notable), *(line for text in rows for line in _wrapped(text, "cyan", "  ", "      "))]


def _with_notes(notes: dict[str, str]) -> list[Line]:
    width = min(44, max(map(len, notes), default=0))
    return [line for move, note in notes.items() for line in _move_lines(f"  {move:<{width}}  ", note)]


def _move_lines(start: str, note: str) -> list[Line]:
    if len(start) + len(note) < MAX_WIDTH:
        return [[(start if note else start.rstrip(), "cyan"), (note, "plain")]]
    return [*_wrapped(start.strip(), "cyan", "  ", "    "), *_wrapped(note, "plain", "      ", "      ")]


def print_usage(rows: Sequence[Sequence[str]]) -> None:
    width = min(32, max((len(pattern) for pattern, _ in rows), default=0))
    say_lines(line for pattern, meaning in rows for line in _move_lines(f"  {pattern:<{width}}  ", meaning))


def print_result(result: Json) -> None:
    seats = sorted(result["seats"], key=lambda seat: seat["rank"])
    first = [seat for seat in seats if seat["rank"] == seats[0]["rank"]]
    names = listing(seat["player"] for seat in first)
    drawn = len({seat["side"] for seat in first}) > 1
    verdict = f"{names} {'draw' if drawn else 'win' if len(first) > 1 else 'wins'}"
    if seats[0]["rank"] > 1:
        verdict = "Everyone loses" if len(seats) > 1 else f"{names} loses"
    columns = {"rank": "Rank", "player": "Player", "role": "As", "score": "Score"}
    keys = [key for key in columns if any(seat[key] for seat in seats)]
    print_notice(f"The match is over ({result['reason']}). {verdict}.", "strong")
    table([columns[key] for key in keys], [[seat[key] for key in keys] for seat in seats])


def print_log(events: Sequence[Json]) -> None:
    say_lines(line for e in events for line in _wrapped(event_text(e), "plain", f"{e['version']:>4}  ", " " * 6))
    if not events:
        say("Nothing has happened yet.")


def print_hints(found: Json) -> None:
    table(["Move", "Chance of winning"], [(hint["move"], f"{hint['chance']:.0%}") for hint in found["hints"]])


def print_answers(shown: Json) -> None:
    if not shown["answers"]:
        say("There are no standing answers to set here.")
        return
    rows = [(answer["name"], "always" if answer["on"] else "ask", answer["help"]) for answer in shown["answers"]]
    table(["Standing answer", "Now", "Meaning"], rows)


def print_notice(message: str, tone: str = "yellow") -> None:
    say_lines(_wrapped(message, tone))
