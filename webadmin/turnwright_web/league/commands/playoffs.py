"""Starting and showing a play-off, and putting it right after a correction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from turnwright.cli.output import emit, say, table, warn
from turnwright.host import Refusal, listing, plural
from turnwright_web.common.locking import atomic_change

from ..models import Playoff, Season
from ..services import playoff_review, playoffs, seasons
from . import advice
from .arguments import check_reason, entrants_named

_TERMS = ("cut", "table_size", "advance", "ties")


@dataclass(frozen=True)
class Flags:
    terms: dict[str, Any]
    """Those of `playoffs.start` that were given."""
    preferred: list[str]
    reason: str
    void_results: bool


def run(name: str, steps: list[str], flags: Flags, as_json: bool) -> None:
    """`steps` are the flags that say what to do. Without one, it starts the play-off, or shows the one there is."""
    if len(steps) > 1:
        raise Refusal(f"Give only one of {listing(steps)} at a time.")
    step = steps[0] if steps else ""
    if step not in ("", "--reseed") and (flags.terms or flags.preferred):
        raise Refusal(f"{step} doesn't seed the play-off, so it takes no cut, table size or other terms.")
    if flags.void_results and step != "--reseed":
        raise Refusal("--void-results goes with --reseed.")
    with atomic_change():
        season = seasons.get(name)
        if step and not hasattr(season, "playoff"):
            raise Refusal(f"{season} has no play-off. To start one, leave out {step}.")
        done = _STEPS[step](season, flags)
    season = seasons.get(name)
    if as_json:
        emit({"playoff": _as_json(season) if hasattr(season, "playoff") else None})
    else:
        if done:
            say(done)
        if hasattr(season, "playoff"):
            _show(season)
    for warning in advice.about_playoff(season):
        warn(warning)


def _start(season: Season, flags: Flags) -> str:
    if not hasattr(season, "playoff"):
        _seed(playoffs.start, season, playoffs.usual_terms(season), flags)
        return "The play-off is seeded."
    if flags.terms or flags.preferred:
        raise Refusal(f"{seasons.lock(season)} already has a play-off. To start it again on these terms, add --reseed.")
    return ""


def _reseed(season: Season, flags: Flags) -> str:
    played = seasons.live_results(seasons.lock(season)).filter(table__round__playoff=True).order_by("pk")
    lost = "".join(f"\n  {result.table}: {result.summary}" for result in played)
    if lost and not flags.void_results:
        raise Refusal(f"Reseeding would void these results:{lost}\nTo do that, add --void-results.")
    _seed(playoff_review.reseed, season, {term: getattr(season.playoff, term) for term in _TERMS}, flags)
    return f"The play-off is seeded afresh.{f' These results are void:{lost}' if lost else ''}"


def _seed(service: Callable[..., Playoff], season: Season, usual: dict[str, Any], flags: Flags) -> None:
    chosen = entrants_named(flags.preferred, season)
    try:
        playoff = service(season, by=None, chosen=chosen, reason=flags.reason, **usual | flags.terms)
    except playoffs.UndecidedCut as tie:
        each = "" if tie.places == 1 else f" for each of the {tie.places}"
        raise Refusal(f"{tie} Add --prefer NAME{each}, and --reason TEXT.") from None
    if chosen and not playoff.cut_decision:
        warn("Nobody is level at the cut, so --prefer wasn't used.")


def _cancel(season: Season, _: Flags) -> str:
    playoffs.cancel(season, by=None)
    return f"Cancelled the play-off of {season}."


def _keep_seeds(season: Season, flags: Flags) -> str:
    check_reason(flags.reason, "keep the seeds")
    playoff_review.keep_seeds(season, by=None, reason=flags.reason)
    return "The seeds stay as they are."


def _void_tables(season: Season, flags: Flags) -> str:
    check_reason(flags.reason, "void the tables")
    doubted = playoff_review.tables_in_doubt(season)
    playoff_review.void_tables(season, by=None, reason=flags.reason)
    return "\n  ".join(["These tables are void:", *doubted])


def _keep_tables(season: Season, flags: Flags) -> str:
    check_reason(flags.reason, "keep the tables")
    playoff_review.keep_tables(season, by=None, reason=flags.reason)
    return "The tables stand."


_STEPS = {
    "": _start,
    "--reseed": _reseed,
    "--cancel": _cancel,
    "--keep-seeds": _keep_seeds,
    "--void-tables": _void_tables,
    "--keep-tables": _keep_tables,
}


def _as_json(season: Season) -> dict[str, Any]:
    def heat(one: playoffs.Heat) -> dict[str, Any]:
        through = None if one.through is None else list(map(str, one.through))
        facts = {"table": one.table.number, "players": list(map(str, one.entrants)), "through": through}
        return {**facts, "result": one.result and one.result.pk, "in_doubt": one.table.pk in doubted}

    stages = playoffs.bracket(season)
    doubted = {one.table.pk for one in playoffs.in_doubt(stages)}
    return {
        **{term: getattr(season.playoff, term) for term in _TERMS},
        "seeds": list(map(str, playoffs.seeds(season))),
        "seeds_in_doubt": bool(playoff_review.seeds_warning(season)),
        "rounds": [
            {"round": stage.round.number, "tables": list(map(heat, stage.heats)), "byes": list(map(str, stage.byes))}
            for stage in stages
        ],
        "champion": next(map(str, playoffs.champions(season)), None),
    }


def _show(season: Season) -> None:
    playoff, stages = season.playoff, playoffs.bracket(season)
    size = plural(playoff.cut, "team" if season.lasting_teams else "player")
    say(f"{season}: a play-off of {size}, at tables of {playoff.table_size}, with {playoff.advance} going on", "strong")
    if stages:
        rows = [
            [stage.round.number, heat.table.number, ", ".join(map(str, heat.entrants)), _outcome(heat)]
            for stage in stages
            for heat in stage.heats
        ]
        table(["Round", "Table", "Players", "Through"], rows)
    else:
        table(["Seed", "Team" if season.lasting_teams else "Player"], enumerate(playoffs.seeds(season), 1))
    if champions := playoffs.champions(season):
        say(f"Champion: {champions[0]}")
    elif not season.is_closed and _can_be_paired(season, stages):
        say(f"Next: {advice.command('pair', season, '--publish')}")


def _outcome(heat: playoffs.Heat) -> str:
    return "(tied)" if heat.is_tied else ", ".join(map(str, heat.through or ()))


def _can_be_paired(season: Season, stages: list[playoffs.Stage]) -> bool:
    has_tie = bool(stages) and any(heat.is_tied for heat in stages[-1].deciding)
    return not playoffs.in_doubt(stages) and (has_tie or bool(playoffs.alive(season)))
