"""Reading a result's sides from the words of a command."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from turnwright.host import Refusal, listing
from turnwright_web.common import names
from turnwright_web.common.parsing import parse_number

from .. import entries
from ..entries import Bot, Guest, Member, SideInput
from ..models import Season
from ..services import players, results

_SEPARATORS = re.compile("([/=~,])")
_WAY_OUT = "If the name is right, add --new-player NAME or --guest NAME."


@dataclass(frozen=True)
class Typed:
    words: list[str]
    in_order: bool
    forfeits: list[str]
    resigned: list[str]
    new: list[str]
    guests: list[str]

    @property
    def is_empty(self) -> bool:
        return not (self.words or self.forfeits or self.resigned or self.new or self.guests)


class Reader:
    """A word is read as pieces: text and separators by turns. A known name is one piece, whatever it holds."""

    def __init__(self, typed: Typed, season: Season | None, visitors: Iterable[Guest | Bot] = ()) -> None:
        """`visitors` are the guests and bots of a result that is being corrected, who need no marking again."""
        if len(typed.words) > entries.MOST_PLAYERS:
            raise Refusal(f"A result can have {entries.MOST_PLAYERS} players at most.")
        self.typed, self.season = typed, season
        self._visitors = {names.key_of(one.name): one for one in visitors if one.name and not players.find(one.name)}
        self.created: list[str] = []
        self.warnings: list[str] = []
        self._known = {*players.directory(), *self._visitors, *map(names.key_of, [*typed.new, *typed.guests])}

    def sides(self) -> list[SideInput]:
        typed = self.typed
        words = list(map(self._pieces, typed.words))
        if typed.in_order:
            words = [part for word in words for part in _cut(word, ",")]
        read = [
            (*_team_and_score(part), place if typed.in_order else None)
            for place, word in enumerate(words, 1)
            for part in (_cut(word, "~") if typed.in_order else [word])
        ]
        for name in (*typed.forfeits, *typed.resigned):
            if not any(self._is_among(self._named(name), team) for team, _, _ in read):
                read.append((self._named(name), None, None))
        for flag, marked in (("--guest", typed.guests), ("--new-player", typed.new)):
            for name in marked:
                if not any(self._is_among([name], team) for team, _, _ in read):
                    raise Refusal(f"{flag} names {name!r}, who isn't in the result. Give them a score or a place too.")
        sides = [self._side(*side) for side in read]
        finishers = [side for side in sides if not (side.forfeit or side.resigned)]
        if not typed.in_order and len(finishers) > 1 and any(side.score is None for side in finishers):
            raise Refusal("Give each side a score, as in Ada=12, or list them in finishing order with --places.")
        return sides

    def _side(self, team: list[str], score: float | None, place: int | None) -> SideInput:
        def is_marked(marks: list[str]) -> bool:
            named = [name for mark in marks for name in self._named(mark)]
            unmarked = [name for name in team if not self._is_among([name], named)]
            if 0 < len(unmarked) < len(team):
                self.warnings.append(f"A team shares its result, so {listing(unmarked)} ranked last too.")
            return len(unmarked) < len(team)

        members = [self._member(name) for name in team]
        return SideInput(
            members, place, score, forfeit=is_marked(self.typed.forfeits), resigned=is_marked(self.typed.resigned)
        )

    def _member(self, name: str) -> Member:
        if self._is_among([name], self.typed.guests):
            return Guest(name)
        is_marked_new = self._is_among([name], self.typed.new)
        if not is_marked_new and (visitor := self._visitors.get(names.key_of(name))):
            return visitor
        is_new = self.season is None or is_marked_new
        is_unknown = players.find(name) is None
        player = results.member(name, self.season, by=None, new=is_new, way_out=_WAY_OUT)
        if is_unknown:
            self.created.append(player.name)
        return player

    def _named(self, word: str) -> list[str]:
        return _team(self._pieces(word))

    def _pieces(self, word: str) -> list[str]:
        rest = _SEPARATORS.split(word)
        if len(rest) > 4 * entries.MOST_PLAYERS:
            raise Refusal(f"A result can have {entries.MOST_PLAYERS} players at most.")
        pieces: list[str] = []
        while rest:
            lengths = range(len(rest), 1, -2)
            length = next((count for count in lengths if names.key_of("".join(rest[:count])) in self._known), 1)
            while pieces[-1:] == ["="] and rest[length : length + 1] == [","] and rest[length + 1].isdecimal():
                length += 2  # a decimal comma
            pieces += ["".join(rest[:length]), *rest[length : length + 1]]
            rest = rest[length + 1 :]
        return pieces

    @staticmethod
    def _is_among(wanted: list[str], others: list[str]) -> bool:
        def identity(name: str) -> object:
            return players.find(name) or names.key_of(name)

        return bool(others) and not set(map(identity, wanted)).isdisjoint(map(identity, others))


def _cut(pieces: list[str], separator: str, *, keep_empty: bool = False) -> list[list[str]]:
    cuts = [index for index in range(1, len(pieces), 2) if pieces[index] == separator]
    parts = [pieces[start + 1 : end] for start, end in pairwise([-1, *cuts, len(pieces)])]
    return [part for part in parts if keep_empty or "".join(part).strip()]


def _team(pieces: list[str]) -> list[str]:
    return ["".join(name) for name in _cut(pieces, "/")] or [""]


def _team_and_score(pieces: list[str]) -> tuple[list[str], float | None]:
    team, *scores = _cut(pieces, "=", keep_empty=True)
    if len(scores) > 1:
        raise Refusal(
            f"{''.join(pieces)[:100]!r} has more than one '='. Put a space between sides, as in Ada=3 Bo=1. "
            "If a name holds the sign, give it with --new-player NAME or --guest NAME."
        )
    what = f"The score of {''.join(team).strip()[:100]}"
    return _team(team), parse_number("".join(scores[0]), what) if scores else None
