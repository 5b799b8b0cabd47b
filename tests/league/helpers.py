"""Short ways to set a league up through its services."""

from django.contrib.auth.models import User

from turnwright_web.league.entries import Guest, ResultInput, SideInput
from turnwright_web.league.models import Player
from turnwright_web.league.services import (
    accounts,
    enrolments,
    groups,
    players,
    playoffs,
    ratings,
    results,
    rounds,
    season_rules,
    seasons,
    seating,
    standings,
)


def player(name):
    return players.get_or_create(name, by=None)[0]


def season(entrants="", name="Winter", **settings):
    made = seasons.create(name, by=None, **settings)
    enrolments.enrol(made, [player(name) for name in entrants.split()], by=None)
    return made


def preset_season(preset, entrants="", name="Winter", **settings):
    """`entrants` are names, or teams such as `A/B`, or a dict of those by group."""
    made = seasons.create(name, by=None, **season_rules.preset(preset).settings() | settings)
    for group, typed in (entrants if isinstance(entrants, dict) else {"": entrants}).items():
        lineups = [[player(name) for name in team.split("/")] for team in typed.split()]
        everyone = [one for lineup in lineups for one in lineup]
        if made.lasting_teams:
            enrolments.enrol_teams(made, lineups, by=None)
        enrolments.enrol(made, everyone, by=None)
        groups.place(made, everyone, group, by=None)
    return made


def play_with_scores(round):
    """At each table, the sides finish in alphabetical order, with 10, 8, 6 and so on."""
    for table in round.tables.all():
        sides = sorted("/".join(player.name for player in side) for side in table.sides)
        if not table.results.exists():
            record(" ".join(f"{side}={10 - 2 * at}" for at, side in enumerate(sides)), round.season, table=table)


def merged(name):
    """A duplicate, whose name now finds the keeper."""
    return Player.everything.get(name=name)


def grouped_season(lineups, **settings):
    made = season(" ".join(lineups.values()), **settings)
    for group, names in lineups.items():
        place(made, names, group)
    return made


def place(season, names, group):
    return groups.place(season, [player(name) for name in names.split()], group, by=None)


def members(season):
    found = {}
    for row in standings.table(season):
        found.setdefault(row.group.name, []).append(row.entrant.name)
    return {group: " ".join(sorted(names)) for group, names in found.items()}


def side(text):
    """`A=3`, `A/B=3`, `A#1` for a place, `A!` for a no-show, `?` for a guest."""
    text, _, score = text.partition("=")
    text, _, place = text.partition("#")
    members = [Guest() if name == "?" else player(name) for name in text.rstrip("!").split("/")]
    return SideInput(
        members, int(place) if place else None, float(score) if score else None, forfeit=text.endswith("!")
    )


def entry(text, season=None, **facts):
    return ResultInput([side(part) for part in text.split()], season=season, **facts)


def record(text, season=None, by=None, **facts):
    return results.record(entry(text, season, **facts), by=by)


def correct(result, text, **facts):
    fixed = entry(text, result.season, table=result.table, game=result.game, **{"played": result.played_at, **facts})
    return results.correct(result, fixed, by=None, reason="Typed wrongly")


def pair(season, **options):
    return rounds.publish(rounds.pair(season, by=None, **options).round, by=None)


def seated(round):
    return [[player.name for player in table.players] for table in round.tables.all()]


def pairs(round):
    return sorted("".join(sorted(table)) for table in seated(round))


def byes(round):
    return [bye.player.name for bye in round.season.byes.filter(round_number=round.number)]


def play(round):
    """At each table, the names finish in alphabetical order."""
    for table in seated(round):
        record(" ".join(f"{name}#{place}" for place, name in enumerate(sorted(table), 1)), round.season)
    return round


def arranged(season, *tables, resting=""):
    """Publishes the next round with these tables, as an organiser who edits the draft would."""
    round = rounds.pair(season, by=None, again=True).round
    seating.move(round, [entry.player for entry in season.enrolments.all()], seating.ABSENT, by=None)
    for table in tables:
        seating.move(round, [player(name) for name in table.split()], seating.NEW_TABLE, by=None)
    if resting:
        seating.move(round, [player(name) for name in resting.split()], "assigned", by=None)
    return rounds.publish(round, by=None, any_size=True)


def ranked_season(names, **settings):
    """With the names in this order in its table."""
    made = season(names, **settings)
    for points, name in enumerate(reversed(names.split()), 1):
        enrolments.adjust(made, player(name), points, by=None, reason="Seeding")
    return made


def champion(season):
    season.refresh_from_db()
    return [player.name for player in playoffs.champions(season)]


def points(season):
    return {row.player.name: row.points for row in standings.table(season)}


def ranks(season):
    return {row.player.name: row.rank for row in standings.table(season)}


def elo(game=""):
    return {row.player.name: round(row.rating, 2) for row in ratings.table(game, "elo")}


def login(name, *roles):
    accounts.invite(player(name), [role for role in roles if role], by=None)
    user = User.objects.get(player__name=name)
    # Hashing a password is slow by design, and these tests sign in without one.
    user.password = "not a hash"
    user.save()
    return user
