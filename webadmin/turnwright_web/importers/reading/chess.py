"""Readers for FIDE's tournament report (TRF16) and for PGN, offered through the hook that plugins use."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from turnwright import Refusal, hook
from turnwright.league import FileReader, FileResult, FileSide

TURNWRIGHT_API = 1
TRF_ROUNDS_AT, TRF_ROUND_WIDTH = 91, 10
TRF_POINTS = {**dict.fromkeys("1W+FU", 1.0), **dict.fromkeys("=DH", 0.5), **dict.fromkeys("0L-Z", 0.0)}
_PGN_POINTS = {"1-0": (1.0, 0.0), "0-1": (0.0, 1.0), "1/2-1/2": (0.5, 0.5), "½-½": (0.5, 0.5), "0-0": (0.0, 0.0)}
_PGN_FORFEITS = {"+/-": (False, True), "-/+": (True, False), "-/-": (True, True), "0-0": (True, True)}
# Comments are matched so that tags inside them are passed over, and other text so that a game's tags end there.
_PGN_TOKEN = re.compile(r'\[\s*(\w+)\s*"([^\n]{0,500}?)"\s*\]|\{[^}]*\}?|[;%].*|([^\s\[{;][^\[{;]*)')


@hook
def file_readers() -> list[FileReader]:
    is_trf = re.compile(r"(?m)^001 [ \d]{3}\d .{70}|\A\s*012 .*\n0\d2\b").search
    is_pgn = re.compile(r'(?m)^\s?\[(Event|White|Result) +"').search
    return [
        FileReader("trf", "FIDE tournament report (TRF)", lambda start: bool(is_trf(start)), _read_trf),
        FileReader("pgn", "chess games (PGN)", lambda start: bool(is_pgn(start)), _read_pgn),
    ]


class _Entry(NamedTuple):
    """One round on a player's line."""

    opponent: str = ""
    result: str = ""


def _rounds(line: str) -> list[str]:
    return [line[at : at + TRF_ROUND_WIDTH] for at in range(TRF_ROUNDS_AT, len(line.rstrip()), TRF_ROUND_WIDTH)]


def _read_trf(text: str) -> Iterator[FileResult]:
    facts = dict(re.findall(r"(?m)^(042|132)(.*)", text))
    days = [re.sub(r"^(?=\d\d/\d\d/\d\d$)", "20", day.strip()) for day in _rounds("132" + facts.get("132", ""))]
    names: dict[str, str] = {}
    namesakes: Counter[str] = Counter()
    entries: dict[tuple[int, str], _Entry] = {}
    for line in re.findall(r"(?m)^001 .*", text):
        number, name = line[4:8].strip().lstrip("0"), line[14:47].strip()
        if number in names or not number.isdecimal() or len(line) > 10_000:
            raise Refusal(f"The report is damaged at the line of player {len(names) + 1}. Export it again.")
        namesakes[name] += 1
        names[number] = name if namesakes[name] == 1 else f"{name} ({namesakes[name]})"
        for index, cell in enumerate(_rounds(line)):
            entries[index, number] = _Entry(cell[:4].strip().lstrip("0"), cell[7:8].strip().upper())
    done, count = set(), 0
    for (index, number), own in sorted(entries.items(), key=lambda item: item[0][0]):
        if (index, number) in done or not (own.opponent or TRF_POINTS.get(own.result)):
            continue
        count += 1
        where, other = f"game {count} (round {index + 1})", entries.get((index, own.opponent), _Entry())
        if not own.opponent:
            yield FileResult(where, skipped="it is a bye, whose points aren't imported")
        elif other.opponent != number or TRF_POINTS.get(own.result, 0) + TRF_POINTS.get(other.result, 0) > 1:
            yield FileResult(where, skipped="its two players' lines disagree")
        elif own.result in TRF_POINTS and other.result in TRF_POINTS:
            both = (number, own.result), (own.opponent, other.result)
            sides = [FileSide((names[who],), TRF_POINTS[result], forfeit=result == "-") for who, result in both]
            day = days[index] if index < len(days) else ""
            yield FileResult(where, sides, day or facts.get("042", "").strip() or None)
        else:
            yield FileResult(where, skipped="it has no result")
        if other.opponent == number:
            done.add((index, own.opponent))


def _pgn_games(text: str) -> Iterator[dict[str, str]]:
    tags: dict[str, str] = {}
    for token in _PGN_TOKEN.finditer(text):
        name, value, moves = token.groups("")
        if tags and (moves or name.lower() in tags):
            yield tags
            tags = {}
        if name:
            tags[name.lower()] = re.sub(r'\\(["\\])', r"\1", value).strip()
    if tags:
        yield tags


def _read_pgn(text: str) -> Iterator[FileResult]:
    for number, tags in enumerate(_pgn_games(text), 1):
        names, result = (tags.get("white", ""), tags.get("black", "")), tags.get("result", "*")
        if {"", "?"} & set(names):
            yield FileResult(f"game {number}", skipped="it doesn't name both players")
        elif result not in _PGN_POINTS and result not in _PGN_FORFEITS:
            yield FileResult(f"game {number}", skipped="it has no result")
        else:
            absent = _PGN_FORFEITS.get(result, (False, False))
            points = _PGN_POINTS.get(result) or [float(not is_absent) for is_absent in absent]
            sides = [FileSide((names[seat],), points[seat], forfeit=absent[seat]) for seat in (0, 1)]
            days = [day for tag in ("date", "utcdate") if (day := tags.get(tag)) and "?" not in day]
            yield FileResult(f"game {number}", sides, next(iter(days), None))
