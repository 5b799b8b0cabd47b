"""Whether a season's settings make sense together."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta
from itertools import chain

from turnwright.host import Refusal, listing, plugins
from turnwright_web.common import names
from turnwright_web.common.parsing import checked_number
from turnwright_web.competition import formulas, registry
from turnwright_web.competition.columns import MOST_COLUMNS

from ..models import Season
from . import standings

LARGEST_TABLE = 8
MOST_ROUNDS = 10_000
LONGEST_LABEL = 40


def check(season: Season, new: Collection[str]) -> None:
    """Only the settings named in `new` must be known to a plugin, so a season whose plugin has gone can be saved."""
    _check_choices(season)
    _check_tables(season)
    _check_points(season)
    _check_columns(season)
    _check_times(season)
    _check_plugins(season, new)


def lacking(season: Season) -> list[str]:
    """The parts of its rules that need a plugin which isn't installed, in words."""
    found = [] if season.format in registry.pairing_systems() else [f"the format “{season.format}”"]
    written = [
        (f"the column “{one.label}”", one.formula, formulas.Level.SEASON)
        for one in standings.scoring(season).all_columns
    ]
    for what, formula, level in [*written, ("the points formula", season.points_formula or "0", formulas.Level.POINTS)]:
        try:
            formulas.parse(formula, level)
        except Refusal:
            found.append(what)
    return found


def _check_choices(season: Season) -> None:
    for noun, chosen, choices in (
        ("draw", season.draw, Season.Draw),
        ("kind of group", season.grouping, Season.Grouping),
    ):
        if chosen not in choices.values:
            offered = listing(filter(None, choices.values), "or")
            raise Refusal(f"There is no {noun} called {chosen[:40]!r}. Choose {offered}.")


def _check_plugins(season: Season, new: Collection[str]) -> None:
    if "format" in new and season.format not in (systems := registry.pairing_systems()):
        raise Refusal(f"There is no format called {season.format[:40]!r}. Choose {listing(systems, 'or')}.")
    for name in season.tiebreaks if "tiebreaks" in new else ():
        if name not in registry.tiebreaks():
            raise Refusal(plugins.no_such("tie-break", name, registry.tiebreaks()))
    if "points_formula" in new and season.points_formula:
        _check_formula("The points formula", season.points_formula, formulas.Level.POINTS)
    for column in season.columns if "columns" in new else ():
        _check_formula(f"The column “{column['label']}”", column["formula"], formulas.Level.SEASON)


def _check_formula(what: str, formula: str, level: formulas.Level) -> None:
    try:
        formulas.parse(formula, level)
    except Refusal as refusal:
        raise Refusal(f"{what} can't be read. {refusal}") from None


def _check_columns(season: Season) -> None:
    columns = standings.scoring(season).all_columns
    if len(columns) > MOST_COLUMNS:
        raise Refusal(f"A table can have {MOST_COLUMNS} columns at most, with its tie-breaks.")
    for column in columns:
        if len(names.checked(column.label, "column")) > LONGEST_LABEL:
            raise Refusal(f"A column's label can have {LONGEST_LABEL} characters at most: {column.label!r} has more.")
    for identities in [names.key_of(one.label) for one in columns], [one.key for one in columns]:
        if (twice := Counter(identities).most_common(1)[0])[1] > 1:
            label = columns[identities.index(twice[0])].label
            raise Refusal(f"Two columns are called {label}. Give each its own label, or leave one out.")


def _check_tables(season: Season) -> None:
    if not 2 <= season.smallest_table <= season.largest_table <= LARGEST_TABLE:
        raise Refusal(f"Tables seat 2 to {LARGEST_TABLE} players. Give the smallest size first, then the largest.")
    if not 1 <= season.team_size <= season.largest_table // 2:
        raise Refusal(f"A table of {season.largest_table} can't seat two teams of {season.team_size}.")
    for count in (season.planned_rounds, season.best_of, season.games_each):
        if count is not None and not 1 <= count <= MOST_ROUNDS:
            raise Refusal(f"A number of rounds or results must be from 1 to {MOST_ROUNDS:,}.")
    if season.lasting_teams and season.team_size < 2:
        raise Refusal("Teams that stay together need two or more players each. Set the team size.")
    if season.playoff_cut is not None and not 2 <= season.playoff_cut <= MOST_ROUNDS:
        raise Refusal(f"A play-off takes from 2 to {MOST_ROUNDS:,} players.")
    if not all(0 <= count <= MOST_ROUNDS for count in (season.minimum_games, season.promoted, season.relegated)):
        raise Refusal(f"A number of games, or of players who go up or down, must be from 0 to {MOST_ROUNDS:,}.")
    if not 1 <= season.tier_growth <= 10:
        raise Refusal("Each division can have from 1 to 10 divisions below it.")
    system = registry.pairing_systems().get(season.format)
    if season.games_each and system and (not system.cycles or season.largest_table < 3):
        raise Refusal("Only a round robin at tables of three or more has a number of games for each player.")


def _check_points(season: Season) -> None:
    ladders = [[season.win_points, season.draw_points, season.loss_points], *season.place_points]
    for points in chain(*ladders, [season.bye_points, season.requested_bye_points, season.missed_round_points]):
        checked_number(points or 0, "A number of points")
    sizes = [len(ladder) for ladder in season.place_points]
    if len(set(sizes)) < len(sizes) or min(sizes, default=2) < 2:
        raise Refusal("Give points by place once for each table size, with one number for each place.")
    for ladder in ladders:
        if list(ladder) != sorted(ladder, reverse=True):
            listed = ", ".join(map(names.figure, ladder))
            raise Refusal(f"The points {listed} give more for a worse finish. List them from best to worst.")


def _check_times(season: Season) -> None:
    if season.starts_on and season.ends_on and season.ends_on < season.starts_on:
        raise Refusal("A season can't end before it starts.")
    deadline, reminder = season.move_deadline, season.reminder_before
    if deadline is not None and not timedelta(0) < deadline <= timedelta(days=365):
        raise Refusal("The time for each move must be more than nothing, and a year at most.")
    if reminder is not None and not (deadline and timedelta(0) < reminder < deadline):
        raise Refusal("A reminder needs a time for each move, and must be shorter than it.")
