"""Turns what a file says about each player into sides and places. Every reader uses it last."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from math import inf

from turnwright.host import Refusal, listing, plural
from turnwright_web.common import names
from turnwright_web.competition import normalise_places

from .plays import Choices, Guest, Member, Play, PlaySide, Reading, Skipped, Unusable, quoted

MOST_PLAYERS = 100
UNPLAYED = "it has no winner, places or scores"
_ANONYMOUS = re.compile(r"\?+|(anonymous|anon|unknown|guest)( player)? ?#?\d*|anonymer spieler|joueur anonyme")


@dataclass(slots=True)
class Finisher:
    """A player or a team, with whatever the file knows of how they did."""

    members: tuple[Member, ...]
    score: float | None = None
    place: float | None = None
    won: bool = False
    faction: str = ""
    forfeit: bool = False
    resigned: bool = False


@dataclass(slots=True)
class Contest:
    where: str
    played: date | None
    game: str
    finishers: list[Finisher]
    lowest_wins: bool | None = None
    source_id: str = ""
    season: str = ""
    note: str = ""
    table: tuple[int, int] | None = None


def attempt(where: str, read: Callable[..., Contest], *arguments: object) -> Contest | Skipped:
    try:
        contest = read(where, *arguments)
        contest.game = contest.game and checked(contest.game, "game")
        return contest
    except Unusable as why:
        return Skipped(where, str(why))


@lru_cache(maxsize=20_000)
def checked(text: str, what: str = "player") -> str:
    try:
        name = names.checked(text.replace("\0", ""), what)
    except Refusal:
        fault = "is too long" if len(text) > names.LONGEST_NAME else "has control characters"
        raise Unusable(f"the {what}'s name {quoted(text)} {fault if text.strip() else 'is blank'}") from None
    if what == "player" and name.casefold().startswith("bot:"):
        raise Unusable(f"{quoted(name)} is the name of a bot")
    return name


@lru_cache(maxsize=20_000)
def member(text: str) -> Member:
    key = names.key_of(text)
    if _ANONYMOUS.fullmatch(key):
        return Guest()
    return Guest(checked(text, "bot"), bot=True) if key.startswith("bot:") else checked(text)


def as_team(mates: Sequence[Finisher]) -> Finisher:
    """One side. Team-mates repeat the team's score, or else each has a share of it."""
    if len(mates) == 1:
        return mates[0]
    scores = [mate.score for mate in mates if mate.score is not None]
    factions = {mate.faction for mate in mates}
    return Finisher(
        tuple(one for mate in mates for one in mate.members),
        score=None if not scores else scores[0] if len(set(scores)) == 1 else round(sum(scores), 9),
        place=min((mate.place for mate in mates if mate.place is not None), default=None),
        won=any(mate.won for mate in mates),
        faction=factions.pop() if len(factions) == 1 else "",
        forfeit=all(mate.forfeit for mate in mates),
        resigned=all(mate.resigned for mate in mates),
    )


def is_ranking(places: Sequence[float]) -> bool:
    """Whether these are the top places with none missing, ties being written 1, 1, 3 or 1.5, 1.5, 3."""
    ordered = sorted(places)
    return all(
        place in (ordered.index(place) + 1, ordered.index(place) + (ordered.count(place) + 1) / 2) for place in ordered
    )


def settle(found: Iterable[Contest | Skipped], choices: Choices, reading: Reading, lenient: bool = False) -> Reading:
    """Adds each contest to `reading` as a play, or as skipped. If `lenient`, a missing score means last place."""
    entries = list(found)
    contests = [entry for entry in entries if isinstance(entry, Contest)]
    spelling = _spellings(one for c in contests for f in c.finishers for one in f.members if isinstance(one, str))
    titles = _spellings(contest.game for contest in contests)
    lowest = _lowest_wins(contests, titles, choices, reading)
    del contests
    entries.reverse()
    while entries:  # Letting each go as it is used keeps one copy of a long file in memory, not two.
        entry = entries.pop()
        if isinstance(entry, Skipped):
            reading.skipped.append(entry)
            continue
        game = titles[entry.game]
        lowest_wins = lowest[game] if entry.lowest_wins is None else entry.lowest_wins
        try:
            sides = _sides(entry.finishers, spelling, lowest_wins, lenient)
        except Unusable as why:
            reading.skipped.append(Skipped(entry.where, str(why)))
        else:
            rest = entry.source_id, entry.season, entry.note, entry.table
            reading.plays.append(Play(entry.where, entry.played or choices.played, game, sides, lowest_wins, *rest))
    return reading


def _spellings(written: Iterable[str]) -> dict[str, str]:
    """One spelling for each name: the first in mixed case, or else the first."""
    keys = {name: names.key_of(name) for name in dict.fromkeys(written)}
    best: dict[str, str] = {}
    for name in sorted(keys, key=lambda name: name.islower() or name.isupper()):
        best.setdefault(keys[name], name)
    return {name: best[key] for name, key in keys.items()}


def _lowest_wins(
    contests: list[Contest], titles: dict[str, str], choices: Choices, reading: Reading
) -> dict[str, bool]:
    """For each game: as chosen, or as the file's own winners show."""
    if choices.lowest_wins is not None:
        return dict.fromkeys(titles.values(), choices.lowest_wins)
    low: Counter[str] = Counter()
    high: Counter[str] = Counter()
    for contest in contests:
        scores = [f.score for f in contest.finishers if f.score is not None]
        winning = [f.score for f in contest.finishers if f.score is not None and (f.won or f.place == 1)]
        if contest.lowest_wins is None and winning and min(scores) < max(scores):
            low[titles[contest.game]] += max(winning) == min(scores)
            high[titles[contest.game]] += min(winning) == max(scores)
    shown = {game for game in low if low[game] >= max(2, 3 * high[game])}
    if shown:
        games = f" in {listing(sorted(shown))}" if all(shown) else ""
        reading.notes.append(f"The winners have the lowest scores{games}, so the lowest score is taken to win.")
    return {g: g in shown or names.key_of(g or choices.game) in choices.lowest_games for g in titles.values()}


def _sides(
    finishers: list[Finisher], spelling: dict[str, str], lowest_wins: bool, lenient: bool
) -> tuple[PlaySide, ...]:
    teams = [tuple([spelling[one] if isinstance(one, str) else one for one in f.members]) for f in finishers]
    everyone = [one for team in teams for one in team]
    if len(teams) < 2:
        raise Unusable(f"only one {'team' if everyone[1:] else 'player'} is listed" if teams else "it lists no players")
    if len(everyone) > MOST_PLAYERS:
        raise Unusable(f"it has {len(everyone)} players, and a result can have {MOST_PLAYERS} at most")
    if len(set(everyone)) < len(everyone):
        for one, times in Counter(everyone).items():
            if times > 1 and isinstance(one, str):
                raise Unusable(f"{one} is listed {plural(times, 'time')}")
    places = _places(finishers, lowest_wins, lenient)
    sides = [
        PlaySide(team, place, f.score, f.faction, f.forfeit, f.resigned)
        for team, place, f in zip(teams, places, finishers, strict=True)
    ]
    return tuple(sorted(sides, key=lambda side: side.place))


def _places(finishers: list[Finisher], lowest_wins: bool, lenient: bool) -> list[int]:
    """Winners come first, then places decide, then scores."""
    given = [f.place for f in finishers if f.place is not None]
    has_winner = any(f.won for f in finishers)
    by_place = len(given) == len(finishers) or (bool(given) and is_ranking(given))
    if not by_place and not has_winner:
        unscored = [f for f in finishers if f.score is None and not f.forfeit]
        if len(unscored) == len(finishers):
            raise Unusable("some of its places are missing" if given else UNPLAYED)
        if unscored and not lenient and not any(f.forfeit for f in finishers):
            who = "/".join(one if isinstance(one, str) else "a guest" for one in unscored[0].members)
            raise Unusable(f"{who} has no score")

    def key(finisher: Finisher) -> tuple[int, float]:
        if finisher.forfeit or finisher.resigned:
            return 3 + finisher.forfeit, finisher.place or 0
        if finisher.won:
            return 0, 0
        if by_place and finisher.place is not None:
            return 1, finisher.place
        return 2, inf if finisher.score is None else finisher.score if lowest_wins else -finisher.score

    return normalise_places([key(finisher) for finisher in finishers])
