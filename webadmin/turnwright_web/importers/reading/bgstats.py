"""Reads an export of the BG Stats app, or one play shared from it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from turnwright.host import digest
from turnwright_web.common.names import key_of

from . import limits, values
from .contests import Contest, Finisher, as_team, attempt, checked, member, settle
from .dates import DateColumn
from .plays import Choices, Guest, Reading, Skipped, Unusable, quoted

Record = dict[str, Any]


def read_bgstats(document: Record, choices: Choices, reading: Reading) -> Reading:
    reading.facts["Format"] = "BG Stats export"
    limits.check(len(document["plays"]), limits.MOST_ROWS, "plays")
    return settle(_Export(document, choices, reading).contests(), choices, reading, lenient=True)


def _records(listed: object) -> list[Record]:
    return [record for record in listed if isinstance(record, dict)] if isinstance(listed, list) else []


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).strip()


def _flag(value: object) -> bool:
    return values.verdict(_text(value)) == "won"


def _id_of(player: Record) -> str:
    return digest(_text(player.get("uuid")).lower())


def _is_bot(player: Record) -> bool:
    """`metaData` is an object, or one that has been written out as text."""
    return bool(re.search(r"""isNpc['"]: ?(1|true)""", str(player.get("metaData")), re.IGNORECASE))


class _Export:
    def __init__(self, document: Record, choices: Choices, reading: Reading) -> None:
        self._plays = [play if isinstance(play, dict) else {} for play in document["plays"]]
        self._games = {_text(game.get("id")): game for game in _records(document.get("games"))}
        self._players = {_text(player.get("id")): player for player in _records(document.get("players"))}
        self._dates = DateColumn((_text(play.get("playDate")) for play in self._plays), choices.date_order)
        self._has_default_date = choices.played is not None
        self._names = self._distinct_names(choices.known_players, reading)
        # Few mark their games as co-operative. In those, no play has both a winner and a loser.
        self._competitive = {
            _text(play.get("gameRefId"))
            for play in self._plays
            if len({_flag(score.get("winner")) for score in _records(play.get("playerScores"))}) > 1
        }

    def _distinct_names(self, known: Mapping[str, str], reading: Reading) -> dict[str, str]:
        """The app tells namesakes apart by id, and a league does so by name."""
        scores = (score for play in self._plays for score in _records(play.get("playerScores")))
        active = {_text(score.get("playerRefId")) for score in scores}
        people = {ref: one for ref, one in self._players.items() if ref in active and not _flag(one.get("isAnonymous"))}
        ids = {ref: _id_of(one) for ref, one in people.items() if one.get("uuid")}
        names = {reference: known[own] for reference, own in ids.items() if own in known}
        taken = {key_of(known[own]) for one in self._players.values() if (own := _id_of(one)) in known}
        for reference, player in people.items():
            name = written = _text(player.get("name"))
            if reference in names or not name or _is_bot(player):
                continue
            number = 1
            while key_of(name) in taken:
                number += 1
                name = f"{written} ({number})"
            if name != written:
                reading.notes.append(f"Another player is also called {quoted(written)}: {quoted(name)}.")
            names[reference] = name
            taken.add(key_of(name))
        reading.player_ids = {ids[reference]: name for reference, name in names.items() if reference in ids}
        return names

    def contests(self) -> Iterator[Contest | Skipped]:
        for number, play in enumerate(self._plays, 1):
            game = self._games.get(_text(play.get("gameRefId")), {})
            about = ", ".join(filter(None, (_text(game.get("name")), _text(play.get("playDate"))[:10])))
            yield attempt(f"play {number} ({quoted(about)[1:-1]})", self._contest, play, game)

    def _contest(self, where: str, play: Record, game: Record) -> Contest:
        scores = _records(play.get("playerScores"))
        if not game:
            raise Unusable("its game isn't in the file")
        if _flag(play.get("ignored")):
            raise Unusable("it is marked as ignored for statistics")
        if _flag(game.get("cooperative")):
            raise Unusable("the game is co-operative")
        if len(scores) == 1:
            raise Unusable("it is a solo play")
        finishers = [self._finisher(score, scored=not _flag(game.get("noPoints"))) for score in scores]
        if finishers and not any(f.won or f.score or f.place != finishers[0].place for f in finishers):
            raise Unusable("it has no winner and no scores")
        won_together = finishers and all(f.won for f in finishers) and not _flag(play.get("usesTeams"))
        is_unscored = not any(f.score for f in finishers)
        if won_together and is_unscored and _text(play.get("gameRefId")) not in self._competitive:
            raise Unusable("everyone won together, so it looks co-operative")
        if _flag(play.get("usesTeams")):
            finishers = _teams(finishers, [_text(score.get("team")) for score in scores])
            if len(finishers) == 1:
                raise Unusable("everyone was on one team, so it was co-operative")
        when = _text(play.get("playDate"))
        if not when and not self._has_default_date:
            raise Unusable("it has no date")
        lowest_wins = None if game.get("highestWins") is None else not _flag(game["highestWins"])
        played = self._dates.read(when) if when else None
        return Contest(where, played, _text(game.get("name")), finishers, lowest_wins, _text(play.get("uuid")).lower())

    def _finisher(self, score: Record, *, scored: bool) -> Finisher:
        reference = _text(score.get("playerRefId"))
        if reference not in self._players:
            raise Unusable(f"its player {quoted(reference)} isn't in the file")
        name, player = self._names.get(reference), self._players[reference]
        unnamed = Guest(checked(_text(player.get("name")) or "Bot", "bot"), bot=True) if _is_bot(player) else Guest()
        points = _text(score.get("score")) if scored else ""
        return Finisher(
            (member(name) if name else unnamed,),
            score=values.number(points.rstrip("+-*/ ")),
            place=values.place(_text(score.get("rank"))),
            won=_flag(score.get("winner")),
        )


def _teams(finishers: list[Finisher], labels: list[str]) -> list[Finisher]:
    """Without labels that divide the table, the winners are one side and the others go by their rank and score."""
    labelled = len(set(labels)) > 1
    teams: dict[object, list[Finisher]] = {}
    for position, (finisher, label) in enumerate(zip(finishers, labels, strict=True)):
        side: object
        if labelled and label:
            side = label
        elif finisher.won:
            side = True
        else:
            side = (position,) if labelled else (finisher.place, finisher.score)
        teams.setdefault(side, []).append(finisher)
    return [as_team(mates) for mates in teams.values()]
