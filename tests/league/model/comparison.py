"""Compares what the product says of a season with what the model says, and notes which states were compared."""

from pytest import approx

from tests.league.model import endings, ratings
from tests.league.model.driver import UNKNOWN, captain
from tests.league.model.standings import Standings
from turnwright_web.league.services import classification, playoff_review, playoffs, standings
from turnwright_web.league.services import ratings as stored_ratings


def check_season(driver):
    """Returns the names of the states that the season is in."""
    season, league = driver.season, driver.league
    table, expected = standings.Standings(season), Standings(league)
    _check_results(season, league)
    _check_entrants(table, league)
    _check_table(table, expected)
    _check_squads(table, expected)
    if league.playoff:
        _check_playoff(season, driver)
    _check_ending(season, table, expected)
    return {state for state, holds in _states(driver, expected).items() if holds}


def check_ratings(league, game):
    stored, expected = stored_ratings.table(game), ratings.table(league, game)
    assert sorted(row.player.name for row in stored) == sorted(expected), f"who is rated in {game or 'all games'}"
    for row in stored:
        due = expected[row.player.name]
        assert (row.elo, row.mu, row.sigma, row.skill, row.played) == approx(
            (due.elo, due.mu, due.sigma, due.mu - 3 * due.sigma, due.played), abs=1e-6
        ), f"the ratings of {row.player} in {game or 'all games'}"


def _check_results(season, league):
    stored = season.results.exclude(status="void").values_list("pk", "status", "disputed", "lowest_wins", "table")
    assert set(stored) == {
        (result.id, result.status, result.disputed, result.lowest_wins, result.table and result.table.id)
        for result in league.live_results
        if result.in_season
    }


def _check_entrants(table, league):
    assert sorted(row.entrant.name for row in table.rows) == sorted(map(league.name_of, league.entries))
    for row in table.rows:
        group = league.groups.get(captain(row.entrant))
        assert (row.group and (row.group.name, row.group.tier)) == (group and (group.name, group.tier)), row.entrant


def _check_table(table, expected):
    league, rows = expected.league, {captain(row.entrant): row for row in table.rows}
    for player, row in rows.items():
        _check_figures(player, row, expected.rows[player])
    assert {player: row.rank for player, row in rows.items()} == {one: row.rank for one, row in expected.rows.items()}
    assert list(map(league.tier_of, rows)) == sorted(map(league.tier_of, rows))
    for players in league.divisions.values():
        merits = [expected.rows[player].merit for player in rows if player in players]
        assert merits == sorted(merits, reverse=True), "the order of the rows"
    for column in _columns_without_scores(expected):
        assert any(column.label in warning for warning in table.warnings), f"no warning about {column.label}"


def _check_squads(table, expected):
    assert {row.group.name: row.rank for row in table.squads} == {one: row.rank for one, row in expected.squads.items()}
    for row in table.squads:
        assert sorted(map(captain, row.members)) == sorted(expected.squads[row.group.name].members)
        _check_figures(row.group.name, row, expected.squads[row.group.name])


def _check_figures(whose, row, due):
    for figure, value in due.figures.items():
        assert getattr(row, figure) == approx(value), f"{figure} of {whose}"
    for cell, value in zip(row.cells, due.values, strict=True):
        assert value is None or cell.value == approx(value), f"{cell.column.label} of {whose}"


def _check_playoff(season, driver):
    league = driver.league
    assert list(map(captain, playoffs.seeds(season))) == league.playoff.seeds
    doubted = playoffs.in_doubt(playoffs.bracket(season))
    assert {heat.table.pk for heat in doubted} == {table.id for table in league.tables_in_doubt}
    if (misplaced := driver.seeds_are_misplaced()) is not UNKNOWN:
        assert bool(playoff_review.misplaced_seeds(season)) == misplaced


def _check_ending(season, table, expected):
    assert set(map(captain, playoffs.champions(season, table))) == endings.champions(expected)
    if due := endings.classification(expected):
        assert {captain(one.entrant): one.rank for one in classification.final(season, table)} == due


def _columns_without_scores(expected):
    """Those that leave out a result in which someone who turned up has no score."""
    sides = [side for row in expected.rows.values() for side in row.record.sides if not side.no_show]
    lacks_score = any(side.result.finish_of(side.player).score is None for side in sides)
    return [column for column in expected.columns if column.needs_scores and lacks_score]


def _states(driver, expected):
    league, rules, rows = driver.league, expected.rules, expected.rows.values()
    results, has_ended = league.league_results, endings.champions(expected)
    skipped = league.excused(len(league.rounds))
    anyone_waited = any(round.waiting for round in league.rounds)
    return {
        "finished play-off": league.playoff and has_ended,
        "finished play-off of teams": league.playoff and has_ended and league.partners,
        "play-off across divisions": league.playoff and len(set(map(league.tier_of, league.playoff.seeds))) > 1,
        "classification by the table": has_ended and not league.playoff,
        "last round skipped": any(skipped & set(result.players) for result in results),
        "tables in doubt": league.tables_in_doubt,
        "divisions": results and len(league.divisions) > 1,
        "squads": results and len(expected.squads) > 1,
        "heats": results and rules.format == "heats",
        "waiting": results and anyone_waited and rules.is_round_robin and rules.largest_table > 2 * rules.team_size,
        "points formula": results and rules.points_formula,
        "lowest first": results and any(column.lowest for column in expected.columns),
        "result left out of a column": _columns_without_scores(expected),
        "no-show": any(finish.no_show for result in results for finish in result.finishes),
        "weights": any(league.weights.get(result.game, 1) != 1 for result in results),
        "below the minimum": {row.rank is None for row in rows} == {True, False},
    }
