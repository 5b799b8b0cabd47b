"""Printing pairings, standings, ratings and links."""

from turnwright.cli.output import emit, say, table, warn
from turnwright.host import NotFound, Refusal, listing
from turnwright_web.common import names
from turnwright_web.common.address import site_url
from turnwright_web.common.locking import atomic_change
from turnwright_web.competition import format_number

from ..models import Player, Round
from ..services import accounts, games, players, playoff_review, playoffs, ratings, rounds, seasons, standings

_SHORT_TIEBREAKS = {
    "score-difference": "Diff",
    "score-for": "For",
    "wins": "Wins",
    "head-to-head": "H2H",
    "buchholz": "Buch",
    "buchholz-cut1": "Cut1",
    "sonneborn-berger": "SB",
}


def pair(
    name: str,
    game: str,
    absent: list[str] | None,
    *,
    publish: bool,
    online: bool,
    again: bool,
    any_size: bool,
    as_json: bool,
) -> None:
    if online and not publish:
        raise Refusal("--online starts the matches, so it needs --publish.")
    with atomic_change():
        season = seasons.get(name)
        away = None if absent is None and not again else [players.enrolled(typed, season) for typed in absent or ()]
        pairing = rounds.pair(season, by=None, game=game, absent=away, again=again)
        round = pairing.round
        try:
            round = rounds.publish(round, by=None, online=online or None, any_size=any_size) if publish else round
        except rounds.OddTables as odd:
            raise Refusal(f"{odd} To publish it so, add --any-size. To pair it afresh, add --again.") from None
    for warning in (*pairing.warnings, *rounds.odd_tables(round)):
        warn(warning)
    _show_round(round, as_json)


def _show_round(round: Round, as_json: bool) -> None:
    seated = [row for row in round.tables.prefetch_related("seats") if row.players]
    byes = [bye.player for bye in round.byes.select_related("player")]
    if as_json:
        tables = [[player.name for player in row.players] for row in seated]
        teams = [list(map(str, side)) for row in seated for side in row.sides if len(side) > 1]
        facts = {"round": round.number, "tables": tables, "byes": list(map(str, byes))}
        emit({**facts, "teams": teams, "published": round.is_published})
        return
    known: dict[int, Player] = {player.pk: player for row in seated for player in row.players}
    notes: dict[int | None, list[str]] = {}
    for flag in rounds.flags(round):
        if flag.table is not None:
            notes.setdefault(flag.table, []).append(f"{listing(known[pk] for pk in flag.players)} {flag.note}")
    rows = [
        [row.number, ", ".join("/".join(map(str, side)) for side in row.sides), "; ".join(notes.get(index, ()))]
        for index, row in enumerate(seated)
    ]
    title = ", ".join(filter(None, [f"{round.season}: {str(round).lower()}", games.titles().get(round.game)]))
    table(["Table", "Players", "Notes"][: 2 + bool(notes)], [row[: 2 + bool(notes)] for row in rows], title)
    if byes:
        say(f"Sitting out: {listing(byes)}")
    if not round.playoff and (others := rounds.unseated(round)):
        say(f"No game and no bye: {listing(others)}")
    say("Published." if round.is_published else "This is a draft. Add --publish to publish it.")


def show_standings(name: str, as_json: bool) -> None:
    season = seasons.get(name)
    whole = standings.Standings(season)
    rows = whole.rows
    for warning in (*whole.warnings, *playoff_review.warnings(season)):
        warn(warning)
    if as_json:
        emit({"standings": [row.as_json() for row in rows]})
        return
    if not rows:
        say(f"Nobody is enrolled in {season} yet.")
        return
    has_byes = any(row.byes for row in rows)
    cells = [
        [
            row.rank,
            row.player.name + " (withdrawn)" * row.withdrawn,
            format_number(names.exact(row.points)),
            row.played,
            f"{row.wins}-{row.draws}-{row.losses}",
            *[row.byes] * has_byes,
            *(format_number(names.exact(value)) for value in row.tiebreaks.values()),
            _SHORT_TIEBREAKS.get(row.decided_by, row.decider),
        ]
        for row in rows
    ]
    tiebreaks = [_SHORT_TIEBREAKS[name] for name in season.tiebreaks]
    table(["#", "Player", "Pts", "Pl", "W-D-L", *["Byes"] * has_byes, *tiebreaks, "Decided"], cells, season.name)
    if champions := playoffs.champions(season, whole):
        say(f"Champion{'s' * (len(champions) > 1)}: {listing(champions)}")


def show_ratings(typed: str, model: str, as_json: bool) -> None:
    game, model = games.identify(typed) if typed else ratings.OVERALL, model.strip().lower()
    titles = games.titles()
    if game and game not in titles and games.plugin(game) is None:
        raise NotFound(f"The league has no results of {game!r}.{names.suggestion(game, games.choices())}")
    rows = ratings.table(game, model)
    if as_json:
        emit({"ratings": [{"player": row.player.name, "rating": row.rating, "played": row.played} for row in rows]})
    elif rows:
        cells = [[row.rank, row.player, f"{row.rating:.2f}", row.played] for row in rows]
        heading = {"elo": "Elo", "openskill": "OpenSkill"}[model]
        table(["#", "Player", heading, "Played"], cells, titles.get(game, "All games"))
    else:
        say("Nobody has a rating yet. It takes one result between two league players.")


def show_organiser_link(name: str, as_json: bool) -> None:
    link = site_url() + accounts.organiser_link(name)
    if as_json:
        emit({"link": link})
    else:
        say(f"While `turnwright serve` runs, {name.strip()} can open this link to set a password:\n{link}")
        say(f"It works once, within {accounts.LINK_LIFE.days} days.")
