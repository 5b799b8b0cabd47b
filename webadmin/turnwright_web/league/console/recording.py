"""Reading a result from the words of a command."""

from dataclasses import dataclass, field

from django.db import transaction

from turnwright.cli.output import emit, say, warn
from turnwright.core.errors import Refusal

from .. import entries, names
from ..entries import Entry, Guest, Member, Side
from ..models import Season
from ..services import players, results, seasons
from .seasons import read_moment

_WAY_OUT = "If the name is right, add --new-player NAME or --guest NAME."


@dataclass(frozen=True)
class Typed:
    words: list[str]
    in_order: bool
    forfeits: list[str]
    resigned: list[str]
    new: list[str]
    guests: list[str]


@dataclass
class _Reader:
    typed: Typed
    season: Season | None
    created: list[str] = field(default_factory=list)

    def sides(self) -> list[Side]:
        typed = self.typed
        words = [part for word in typed.words for part in self._split(word, ",")] if typed.in_order else typed.words
        read = [
            (*self._team_and_score(part), place if typed.in_order else None)
            for place, word in enumerate(words, 1)
            for part in (self._split(word, "~") if typed.in_order else [word])
        ]
        for name in (*typed.forfeits, *typed.resigned):
            if not any(self._is_among(self._split(name, "/"), team) for team, _, _ in read):
                read.append((self._split(name, "/"), None, None))
        for flag, marked in (("--guest", typed.guests), ("--new-player", typed.new)):
            for name in marked:
                if not any(self._is_among([name], team) for team, _, _ in read):
                    raise Refusal(f"{flag} names {name!r}, who isn't in the result. Give them a score or a place too.")
        sides = [self._side(*side) for side in read]
        finishers = [side for side in sides if not (side.forfeit or side.resigned)]
        if not typed.in_order and len(finishers) > 1 and any(side.score is None for side in finishers):
            raise Refusal("Give each side a score, as in Ada=12, or list them in finishing order with --places.")
        return sides

    def _side(self, team: list[str], score: float | None, place: int | None) -> Side:
        def is_marked(marks: list[str]) -> bool:
            return self._is_among([name for mark in marks for name in self._split(mark, "/")], team)

        members = [self._member(name) for name in team]
        return Side(
            members, place, score, forfeit=is_marked(self.typed.forfeits), resigned=is_marked(self.typed.resigned)
        )

    def _member(self, name: str) -> Member:
        if self._is_among([name], self.typed.guests):
            return Guest(name)
        is_new = self.season is None or self._is_among([name], self.typed.new)
        is_unknown = players.find(name) is None
        player = results.member(name, self.season, by=None, new=is_new, way_out=_WAY_OUT)
        if is_unknown:
            self.created.append(player.name)
        return player

    def _team_and_score(self, word: str) -> tuple[list[str], float | None]:
        team, equals, score = word.rpartition("=")
        if not equals or self._is_one_name(word):
            return self._split(word, "/"), None
        return self._split(team, "/"), entries.parse_number(score, f"The score of {team.strip()[:100]}")

    def _split(self, word: str, separator: str) -> list[str]:
        """A known name stays whole, whatever it holds, and so does a decimal comma."""
        if self._is_one_name(word) or (separator == "," and "=" in word):
            return [word]
        return [part for part in word.split(separator) if part.strip()] or [word]

    def _is_one_name(self, word: str) -> bool:
        return players.find(word) is not None or self._is_among([word], [*self.typed.new, *self.typed.guests])

    @staticmethod
    def _is_among(wanted: list[str], others: list[str]) -> bool:
        def identity(name: str) -> object:
            return players.find(name) or names.key_of(name)

        return bool(others) and not set(map(identity, wanted)).isdisjoint(map(identity, others))


def record(
    typed: Typed, season: str | None, game: str, date: str | None, *, lowest_wins: bool, void_match: bool, as_json: bool
) -> None:
    if len(typed.words) > entries.MOST_PLAYERS:
        raise Refusal(f"A result can have {entries.MOST_PLAYERS} players at most.")
    played = None if date is None else read_moment(date)
    try:
        with transaction.atomic():
            reader = _Reader(typed, None if season is None else seasons.get(season))
            entry = Entry(reader.sides(), game, played, reader.season, lowest_wins=lowest_wins)
            result = results.record(entry, by=None, void_match=void_match)
    except results.MatchRunning as running:
        raise Refusal(f"{running} To do that, add --void-match.") from None
    for name in reader.created:
        (warn if as_json else say)(f"Created the player {name}.")
    if entries.places_contradict_scores(entry.sides, lowest_wins=result.lowest_wins):
        warn("The places don't follow the scores. The places are what counts.")
    if as_json:
        emit({"result": result.pk})
    else:
        say(f"Recorded result {result.pk}{f' ({str(result.table).lower()})' if result.table else ''}: {result.summary}")
