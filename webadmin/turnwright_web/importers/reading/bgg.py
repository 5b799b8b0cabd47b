"""Reads the plays that BoardGameGeek gives as XML: one page of them, or several pasted together."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from turnwright.host import Refusal, plural
from turnwright_web.common.names import key_of

from . import limits, values
from .contests import Contest, Finisher, checked, member, settle
from .dates import DateColumn
from .plays import Choices, Reading, Skipped, Unusable, quoted

NEEDS_TOKEN = "This is BoardGameGeek's refusal, not your plays. Download them again with a registered token."


class _Logged(NamedTuple):
    facts: dict[str, str]
    game: str
    players: list[tuple[str, str, str, bool]]
    """Username, name, score, and whether they won."""


def read_bgg(text: str, choices: Choices, reading: Reading) -> Reading:
    reading.facts["Format"] = "BoardGameGeek plays"
    plays = _plays(text)
    total = max(map(int, re.findall(r'<plays\b[^>]{0,500}\btotal="([0-9]{1,9})"', text)), default=0)
    if total > len(plays):
        reading.notes.append(f"The file has {len(plays)} of {total} plays, so pages are missing. Import those too.")
    stamps = [(play.facts.get("date", ""), play.facts.get("id", "").zfill(20)) for play in plays]
    reading.newest_first = stamps[:1] > stamps[-1:]
    return settle(_contests(plays, choices, reading), choices, reading, lenient=True)


def _plays(text: str) -> list[_Logged]:
    if re.search("<!ENTITY", text, re.IGNORECASE):
        raise Refusal("The file defines XML entities, which are not expanded. Download the plays again.")
    pages = re.sub(r"<\?xml[^>]{0,200}>|<!DOCTYPE[^>\[]{0,500}>|[\ufeff\x00-\x08\x0b\x0c\x0e-\x1f]", "", text)
    plays, game, players, depth, listed = [], "", [], 0, False
    try:
        for event, element in iterparse(io.StringIO(f"<pages>{pages}</pages>"), ("start", "end"), forbid_dtd=True):
            depth += 1 if event == "start" else -1
            limits.check_nesting(depth)
            if event == "start":
                continue
            tag, facts = element.tag.rpartition("}")[2].lower(), {k.lower(): v.strip() for k, v in element.items()}
            if tag == "item":
                game = facts.get("name", "")
            elif tag == "player":
                won = values.verdict(facts.get("win", "")) == "won"
                players.append((facts.get("username", ""), facts.get("name", ""), facts.get("score", ""), won))
            elif tag == "play":
                plays.append(_Logged(facts, game, players))
                limits.check(len(plays), limits.MOST_ROWS, "plays")
                game, players = "", []
            listed = listed or tag == "plays"
            element.clear()
    except (ParseError, DefusedXmlException, ValueError) as error:
        line = f" at line {error.position[0]}" if isinstance(error, ParseError) else ""
        raise Refusal(f"The XML is damaged or cut short{line}. Download the plays again.") from None
    if not plays and not listed:
        if re.search("unauthori[sz]ed", text[:2000], re.IGNORECASE):
            raise Refusal(NEEDS_TOKEN)
        raise Refusal("This XML or web page has no BoardGameGeek plays. Save the page /xmlapi2/plays?username=NAME.")
    return plays


def _names(plays: list[_Logged]) -> dict[str, str]:
    """One name for each username, however it was typed in each play. Namesakes keep their usernames."""
    names: dict[str, str] = {}
    for play in plays:
        for username, name, *_ in play.players:
            if username and not names.get(key_of(username)):
                names[key_of(username)] = name
    owners: dict[str, str] = {}
    for username in sorted(names):
        if names[username] and owners.setdefault(key_of(names[username]), username) != username:
            names[username] += f" ({username})"
    return names


def _contests(plays: list[_Logged], choices: Choices, reading: Reading) -> Iterator[Contest | Skipped]:
    names = _names(plays)
    dates = DateColumn((play.facts.get("date", "") for play in plays), choices.date_order)
    # The site doesn't say which games are co-operative. In those, no play has both a winner and a loser.
    competitive = {play.game for play in plays if len({won for *_, won in play.players}) > 1}
    seen, repeated = set(), 0
    for number, play in enumerate(plays, 1):
        facts = play.facts
        source_id, when = facts.get("id", ""), facts.get("date", "")
        where = f"play {quoted(source_id or number)[1:-1]} ({quoted(f'{play.game}, {when[:10]}')[1:-1]})"
        try:
            if source_id and (source_id, when, play.game) in seen:
                raise Unusable("it is listed twice")
            seen.add((source_id, when, play.game))
            finishers = [
                Finisher((member(names.get(key_of(user)) or name or user or "?"),), values.number(score), won=won)
                for user, name, score, won in play.players
            ]
            _check_contest(facts, finishers, play.game in competitive)
            played = None if choices.played and not when.strip("0-") else dates.read(when)
            yield Contest(where, played, checked(play.game, "game"), finishers, source_id=source_id)
            repeated += (values.number(facts.get("quantity", "")) or 1) > 1
        except Unusable as why:
            yield Skipped(where, str(why))
    if repeated:
        reading.notes.append(f"A play with a quantity above 1 counts once: {plural(repeated, 'play')}.")


def _check_contest(facts: dict[str, str], finishers: list[Finisher], competitive: bool) -> None:
    if values.verdict(facts.get("incomplete", "")) == "won":
        raise Unusable("it is marked as incomplete")
    if values.verdict(facts.get("nowinstats", "")) == "won":
        raise Unusable("it is marked as not counting for win statistics")
    if len(finishers) < 2:
        raise Unusable("it is a solo play" if finishers else "it lists no players")
    if not any(finisher.won or finisher.score for finisher in finishers):
        raise Unusable("it has no winner and no scores")
    scores = {finisher.score for finisher in finishers} - {None}
    if not competitive and (all(f.won for f in finishers) or (len(scores) < 2 and not any(f.won for f in finishers))):
        raise Unusable("everyone won or lost together, so it looks co-operative")
