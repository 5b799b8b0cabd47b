"""Pairing and printing one round, or a whole schedule."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass
from typing import Any

from turnwright.cli.output import emit, say, table, warn
from turnwright.host import Refusal, listing
from turnwright_web.common.locking import atomic_change

from ..models import Player, Round, Season
from ..services import games, rounds, schedules, seasons, teams
from ..services.schedules import SeatedRound
from . import advice
from .arguments import entrants_named


@dataclass(frozen=True)
class Flags:
    game: str
    absent: list[str] | None
    _: KW_ONLY
    publish: bool
    online: bool
    again: bool
    any_size: bool

    def away(self, season: Season) -> list[Player] | None:
        """None keeps the absences of the draft."""
        if self.absent is None and not self.again:
            return None
        return entrants_named(self.absent or [], season, "Enrol them first.")


def pair(name: str, flags: Flags, as_json: bool) -> None:
    with _pairing(name, flags) as season:
        pairing = rounds.pair(season, by=None, game=flags.game, absent=flags.away(season), again=flags.again)
        round = pairing.round
        if flags.publish:
            round = rounds.publish(round, by=None, online=flags.online or None, any_size=flags.any_size)
    warnings = [*pairing.warnings, *rounds.odd_tables(round), *rounds.misplaced(round)]
    for warning in advice.for_the_terminal(warnings, season):
        warn(warning)
    held = schedules.seated_round(round)
    if as_json:
        emit(_as_json(held))
        return
    _show(held, season, f"{season}: {str(round).lower()}", _notes(round))
    if not round.playoff and (others := rounds.unseated(round)):
        say(f"No game and no bye: {_named(others, season)}")
    say("Published." if round.is_published else "This is a draft. Add --publish to publish it.")


def pair_all(name: str, flags: Flags, as_json: bool) -> None:
    with _pairing(name, flags) as season:
        published = seasons.rounds_published(season)
        schedule = schedules.pair_all(
            season,
            by=None,
            publish=flags.publish,
            game=flags.game,
            absent=flags.away(season),
            again=flags.again,
            online=flags.online or None,
            any_size=flags.any_size,
        )
    if as_json:
        emit({"rounds": list(map(_as_json, schedule.rounds))})
    else:
        for held in schedule.rounds:
            _show(held, season, f"{season}: round {held.number}", {})
            say()
    for warning in schedule.warnings:
        warn(warning)
    if new := [held.number for held in schedule.rounds if held.number > published]:
        which = f"round {new[0]}" if len(new) == 1 else f"rounds {new[0]} to {new[-1]}"
        if not flags.publish:
            rest = ", and the later rounds weren't kept" * (len(new) > 1)
            (warn if as_json else say)(
                f"Nothing was published. Round {new[0]} is kept as a draft{rest}.\n"
                f"To publish {which} as shown, add --publish{' in place of --again' * flags.again}."
            )
        elif not as_json:
            say(f"Published {which}.")


@contextmanager
def _pairing(name: str, flags: Flags) -> Iterator[Season]:
    """One change to the season, whose refusals name the flags that get round them."""
    if flags.online and not flags.publish:
        raise Refusal("--online starts the matches, so it needs --publish.")
    try:
        with atomic_change():
            season = seasons.lock(seasons.get(name))
            if doubt := advice.about_tables(season):
                raise Refusal(doubt)
            yield season
    except rounds.OddTables as odd:
        raise Refusal(f"{odd} To publish it so, add --any-size. To pair it afresh, add --again.") from None


def _as_json(held: SeatedRound) -> dict[str, Any]:
    tables = held.tables.values()
    return {
        "round": held.number,
        "tables": [[player.name for side in sides for player in side] for sides in tables],
        "table_numbers": list(held.tables),
        "byes": list(map(str, held.byes)),
        "waiting": list(map(str, held.waiting)),
        "teams": [list(map(str, side)) for sides in tables for side in sides if len(side) > 1],
        "published": held.is_published,
    }


def _notes(round: Round) -> dict[int, list[str]]:
    """What explains each table, by its position in the round."""
    entrants = teams.entrants(round.season)
    notes: dict[int, list[str]] = {}
    for flag in rounds.flags(round):
        if flag.table is not None:
            notes.setdefault(flag.table, []).append(f"{listing(entrants[pk] for pk in flag.players)} {flag.note}")
    return notes


def _show(held: SeatedRound, season: Season, title: str, notes: Mapping[int, list[str]]) -> None:
    rows = [
        [number, ", ".join("/".join(map(str, side)) for side in sides), "; ".join(notes.get(index, ()))]
        for index, (number, sides) in enumerate(held.tables.items())
    ]
    title = ", ".join(filter(None, [title, games.titles().get(held.game)]))
    table(["Table", "Players", "Notes"][: 2 + bool(notes)], [row[: 2 + bool(notes)] for row in rows], title)
    if held.byes:
        say(f"Sitting out: {_named(held.byes, season)}")
    if held.waiting:
        say(f"Waiting for their turn: {_named(held.waiting, season)}")


def _named(people: Sequence[Player], season: Season) -> str:
    entrants = teams.entrants(season)
    return listing(dict.fromkeys(entrants.get(player.pk, player) for player in people))
