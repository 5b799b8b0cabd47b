"""Correcting and voiding a result, and saying what that changed."""

from dataclasses import dataclass, replace

from django.db import transaction

from turnwright.cli.output import emit, say, warn
from turnwright.host import NotFound, Refusal
from turnwright_web.common.locking import atomic_change

from .. import entries
from ..entries import ResultInput, SideInput
from ..models import Player, Result, Season, Table
from ..services import effects, result_warnings, results, seasons
from . import advice
from .arguments import check_reason, read_moment
from .sides import Reader, Typed

_MOST_LISTED = 12


@dataclass(frozen=True)
class Facts:
    """What the flags say of a result, besides its sides. None, or no game, leaves that as it is."""

    season: str | None
    round: int | None
    table: int | None
    game: str
    date: str | None
    lowest_wins: bool | None


def correct(number: int, typed: Typed, facts: Facts, reason: str, as_json: bool) -> None:
    with atomic_change():
        result = results.get(number)
        check_reason(reason, "correct it")
        old, was = results.as_entry(result), result.summary
        was_settled = result.status == Result.Status.CONFIRMED and not result.disputed
        entry = _with_facts(old, facts)
        visitors = [one for side in old.sides for one in side.members if not isinstance(one, Player)]
        reader = Reader(typed, entry.season, visitors)
        before = effects.snapshots([old.season, entry.season])
        if not typed.is_empty:
            entry = replace(entry, sides=[_with_faction(side, old) for side in reader.sides()])
        results.correct(result, entry, by=None, reason=reason)
        result = results.get(number)
        changes = [snapshot.effect() for snapshot in before]
        is_same = was_settled and results.as_entry(result) == old
        transaction.set_rollback(is_same)
    for name in reader.created:
        (warn if as_json else say)(f"Created the player {name}.")
    for doubt in (*reader.warnings, *result_warnings.about(result, is_new=False)):
        warn(doubt)
    if is_same:
        _report(result, f"{result} already reads so, and nothing has changed: {was}", [], as_json)
    else:
        lines = [f"Corrected result {number}: {result.summary}", *_differences(old, was, result)]
        _report(result, "\n".join(lines), changes, as_json)


def void(number: int, reason: str, as_json: bool) -> None:
    with atomic_change():
        result = results.get(number)
        check_reason(reason, "void it")
        before = effects.snapshots([result.season])
        result = results.void(result, by=None, reason=reason)
        changes = [snapshot.effect() for snapshot in before]
    reopened = f"\n{result.table} can take another result." if result.table else ""
    _report(result, f"Voided result {number}: {result.summary}{reopened}", changes, as_json)


def _with_facts(old: ResultInput, facts: Facts) -> ResultInput:
    season = old.season if facts.season is None else seasons.get(facts.season) if facts.season.strip() else None
    table = old.table if season == old.season else None
    if (facts.round, facts.table) != (None, None):
        table = _table(season, table, facts)
    turns_round = facts.lowest_wins not in (None, old.lowest_wins)
    return replace(
        old,
        sides=entries.reversed_ranking(old.sides, lowest_won=bool(old.lowest_wins)) if turns_round else old.sides,
        game=facts.game or old.game,
        played=old.played if facts.date is None else read_moment(facts.date),
        season=season,
        table=table,
        lowest_wins=facts.lowest_wins,
    )


def _table(season: Season | None, old: Table | None, facts: Facts) -> Table:
    round = old.round.number if old and facts.round is None else facts.round
    number = old.number if old and facts.table is None else facts.table
    if season is None or round is None or number is None:
        raise Refusal("To put a result at a table, it needs a season, --round and --table.")
    if found := Table.objects.filter(round__season=season, round__number=round, number=number).first():
        return found
    raise NotFound(f"{season} has no table {number} in round {round}.")


def _with_faction(side: SideInput, old: ResultInput) -> SideInput:
    """A command can't name factions, so a side keeps the one that it had."""
    return replace(side, faction=next((one.faction for one in old.sides if set(one.members) == set(side.members)), ""))


def _differences(old: ResultInput, summary: str, result: Result) -> list[str]:
    def facts(entry: ResultInput) -> dict[str, object]:
        zone = results.zone_of(entry.season)
        day = f"{results.moment(entry.played, zone).astimezone(zone):%Y-%m-%d %H:%M}"
        return {"Game": entry.game, "Played": day, "Season": entry.season or "none", "Table": entry.table or "none"}

    before, after = facts(old), facts(results.as_entry(result))
    changed = [f"{fact}: {before[fact]} → {after[fact]}" for fact in before if before[fact] != after[fact]]
    return [f"It was: {summary}", *changed] if summary != result.summary else changed


def _report(result: Result, headline: str, changes: list[effects.Effect], as_json: bool) -> None:
    if as_json:
        facts = ("ranks", "champion", "seeds", "tables")
        listed = [{"season": one.season.name, **{fact: getattr(one, fact) for fact in facts}} for one in changes]
        emit({"result": result.pk, "status": result.status, "effects": listed})
    else:
        say(headline)
        for change in changes:
            more = len(change.ranks) - _MOST_LISTED
            moved = [*change.ranks[:_MOST_LISTED], *[f"and {more} more"] * (more > 0)]
            say("\n  ".join([f"In {change.season}:", *moved]) if moved else f"No rank changes in {change.season}.")
            if change.champion:
                say(change.champion)
    for change in changes:
        for warning in advice.about_playoff(change.season):
            warn(warning)
