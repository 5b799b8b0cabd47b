"""Whether the highest or the lowest score wins: as a season's terms fix it, the league remembers or a plugin says."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from turnwright.host import Refusal, plugins
from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.permissions import require

from ..actors import By
from ..models import Game, Participant, Result, Season, SeasonGame
from . import games


def lowest_wins(game: str, season: Season | None) -> bool:
    """What a new result that doesn't say will follow."""
    remembered = Game.objects.filter(name=game).values_list("lowest_wins", flat=True).first()
    return is_fixed_lowest(game, season) or (is_declared_lowest(game) if remembered is None else remembered)


def is_declared_lowest(game: str) -> bool:
    found = games.plugin(game)
    return found is not None and found.lowest_wins


def is_fixed_lowest(game: str, season: Season | None) -> bool:
    return season is not None and season.games.filter(game=game, lowest_wins=True).exists()


def lowest_games(season: Season | None = None) -> dict[str, str]:
    """The title of each game that the lowest score wins, by its stored name."""
    fixed = season.games.filter(lowest_wins=True).values("game") if season else []
    remembered = dict(Game.objects.values_list("name", "lowest_wins"))
    declared = {
        game.id: game.title for game, _ in plugins.games() if game.lowest_wins and remembered.get(game.id) is None
    }
    return declared | dict(Game.objects.filter(Q(lowest_wins=True) | Q(name__in=fixed)).values_list("name", "title"))


def remember(game: str, lowest: bool, *, unless_known: bool = False) -> None:
    rows = Game.objects.filter(name=game).exclude(name=games.UNNAMED)
    (rows.filter(lowest_wins=None) if unless_known else rows).update(lowest_wins=lowest)


@atomic_change()
def choose(game: Game, lowest: bool, *, by: By) -> None:
    require(by, "league.change_season", "change which score wins")
    if game.name == games.UNNAMED:
        raise Refusal("Results that name no game can be of any game. Correct each one instead.")
    remember(game.name, lowest)
    log.write(by, "score-order", f"Made the {'lowest' if lowest else 'highest'} score win in {game}")


def scored(game: str) -> QuerySet[Result]:
    """The game's results that have scores and aren't void, latest first."""
    scores = Participant.objects.filter(result=OuterRef("pk")).exclude(score=None)
    return Result.objects.filter(Exists(scores), game=game).exclude(status=Result.Status.VOID)


def ranked_otherwise(game: str, season: Season | None = None) -> QuerySet[Result]:
    """Results that were ranked the other way from today's: in one season, or in all open ones and the friendlies."""
    rows = scored(game).filter(online=False, season__closed_at=None)
    if season:
        rows = rows.filter(season=season)
    if lowest_wins(game, None):
        return rows.filter(lowest_wins=False)
    is_fixed = Q(season__in=SeasonGame.objects.filter(game=game, lowest_wins=True).values("season"))
    return rows.filter(is_fixed & Q(lowest_wins=False) | ~is_fixed & Q(lowest_wins=True))
