"""A small season that bots really play on behalf of made-up players, and its removal."""

from collections.abc import Callable, Iterator
from itertools import count

from django.db import transaction
from django.db.models import ProtectedError, Q

from turnwright.host import Game, Refusal, bundled, plugins, plural
from turnwright_web.common import names
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.models import Action
from turnwright_web.league.models import Player, Result, Season
from turnwright_web.league.services import enrolments, players, ratings, rounds, seasons, standings, tables

from ..models import Match, PinnedContent
from . import bots, starting

SEASON = "Demo season"
TREES = ("Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Rowan")
BOT = "bot:greedy"
ROUNDS = 5


def build(tell: Callable[[str], object]) -> Season:
    """Carries on with a demonstration that was interrupted, and leaves a complete one as it is."""
    season = Season.objects.filter(demo=True).first() or _new_season()
    games = [row.game for row in season.games.all()]
    while not season.is_closed:
        _play_tables(season, tell)
        played = seasons.rounds_published(season)
        if played >= (season.planned_rounds or 0):
            break
        draft = rounds.pair(season, by=None, game=games[played % len(games)]).round
        rounds.publish(draft, by=None, online=False)
    ratings.catch_up()
    top = ", ".join(f"{row.player} {names.figure(row.points)}" for row in standings.table(season)[:3])
    tell(f"{season}: {plural(season.matches.count(), 'match', 'matches')}. At the top: {top}.")
    return season


def _games() -> list[Game]:
    shipped = bundled.plugins()
    suited = [(game, plugin) for game, plugin in plugins.games() if game.min_players <= 2 <= game.max_players]
    if not suited:
        raise Refusal("No game for two players is installed.", remedy="list-games")
    own = [game for game, plugin in suited if plugin.name in shipped]
    return (own or [game for game, _ in suited])[::-1][:ROUNDS]


def _spellings(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} {number}" for number in count(2))


@atomic_change()
def _new_season() -> Season:
    name = next(name for name in _spellings(SEASON) if not Season.everything.filter(key=names.key_of(name)).exists())
    season = seasons.create(
        name,
        by=None,
        games=[seasons.Terms(game.id) for game in _games()],
        demo=True,
        format="swiss",
        planned_rounds=ROUNDS,
        tiebreaks=["buchholz", "sonneborn-berger"],
    )
    free = (next(name for name in _spellings(f"Demo {tree}") if not players.find(name)) for tree in TREES)
    enrolments.enrol(season, [players.create(name, by=None, demo=True) for name in free], by=None)
    return season


def _play_tables(season: Season, tell: Callable[[str], object]) -> None:
    for table in tables.unplayed(season).exclude(seats__player__demo=False):
        match = Match.objects.unfinished().filter(table=table).first()
        match = bots.play((match or starting.start_table(table, None, played_by=BOT)).pk)
        if match.result:
            tell(f"Round {table.round.number}, {match.title}: {match.result.summary}")


@atomic_change()
def remove() -> list[str]:
    """Whatever real players did in the season or against its players stays, outside any season."""
    demo_seasons = list(Season.objects.filter(demo=True))
    if not demo_seasons and not Player.objects.filter(demo=True).exists():
        return ["There is no demonstration to remove."]
    real = Q(participants__player__demo=False) | Q(match__demo=False)
    kept = list(Result.everything.filter(real, season__in=demo_seasons).values_list("pk", flat=True).distinct())
    Result.everything.filter(pk__in=kept).update(season=None, table=None)
    Action.objects.filter(season__in=demo_seasons).exclude(result__in=kept).delete()
    Match.objects.filter(season__in=demo_seasons, demo=False).update(
        season=None, table=None, deadline_at=None, remind_at=None
    )
    matches = Match.objects.filter(demo=True).only("pk").delete()[1].get(Match._meta.label, 0)
    PinnedContent.objects.exclude(pk__in=Match.objects.values("content")).delete()
    for season in demo_seasons:
        seasons.delete(season, by=None, with_results=True)
    staying = [player for player in Player.objects.filter(demo=True) if not _deleted(player)]
    lines = [f"Removed the demonstration and its {plural(matches, 'match', 'matches')}."]
    if kept:
        lines.append(f"Kept {plural(len(kept), 'result')} that it didn't make, now outside any season.")
    return lines + [f"Kept {player}, who takes part in something else." for player in staying]


def _deleted(player: Player) -> bool:
    if not (player.user_id or player.enrolments.exists() or player.duplicates.exists()):
        try:
            with transaction.atomic():
                player.actions.all().delete()
                player.delete()
                return True
        except ProtectedError:
            pass
    Player.objects.filter(pk=player.pk).update(demo=False)
    return False
