"""Ratings, derived from results. A change marks them out of date from its time; reading replays from there."""

import struct
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import F, Min, Q, QuerySet

from turnwright.host import Refusal
from turnwright_web import competition
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.models import Site

from ..models import Player, Rating, RatingDebt, Result
from . import history

MODELS = ("openskill", "elo")
OVERALL = ""
# A page replays this many results itself; a longer replay is left to `catch_up` in the background.
QUICK_REPLAY = 500
_STEP = struct.Struct("<4d")
_CHUNK = 900

_Series = dict[tuple[str, int], bytearray]


@dataclass(frozen=True)
class Rated:
    """`rating` is by the model that was asked for: OpenSkill's mu less three sigma, or Elo."""

    rank: int
    player: Player
    game: str
    rating: float
    skill: float
    mu: float
    sigma: float
    elo: float
    played: int


@dataclass(frozen=True)
class Point:
    at: datetime
    skill: float
    elo: float


def table(game: str = OVERALL, model: str = "openskill", *, wait: bool = True) -> list[Rated]:
    """Best first. With `wait=False` it never spends long on a replay, and `is_current` says if one is due."""
    if model not in MODELS:
        raise Refusal(f"There is no rating model called {model[:40]!r}. Choose openskill or elo.")
    catch_up(quick=not wait)
    rows = Rating.objects.filter(game=game, player__merged_into=None).defer("series").select_related("player")
    valued = sorted(((_value(row, model), row) for row in rows), key=lambda pair: (-pair[0], pair[1].player.key))
    ranks: dict[float, int] = {}
    return [_rated(row, ranks.setdefault(value, place), model) for place, (value, row) in enumerate(valued, 1)]


def of_player(player: Player, *, wait: bool = True) -> list[Rated]:
    """Overall first, then each game. The rank is by OpenSkill."""
    catch_up(quick=not wait)
    rows = list(Rating.objects.filter(player=player).defer("series").select_related("player").order_by("game"))
    own = {row.game: row.mu - 3 * row.sigma for row in rows}
    above: dict[str, int] = defaultdict(int)
    for game, mu, sigma in Rating.objects.filter(game__in=own).values_list("game", "mu", "sigma"):
        above[game] += mu - 3 * sigma > own[game] + 1e-9
    return [_rated(row, above[row.game] + 1, "openskill") for row in rows]


def series(player: Player, game: str = OVERALL, *, wait: bool = True) -> list[Point]:
    """The player's ratings after each rated result, oldest first."""
    catch_up(quick=not wait)
    packed = Rating.objects.filter(player=player, game=game).values_list("series", flat=True).first() or b""
    return [Point(_instant(at), mu - 3 * sigma, elo) for at, mu, sigma, elo in _STEP.iter_unpack(packed)]


def _instant(timestamp: float) -> datetime:
    """On Windows, `datetime.fromtimestamp` fails before 1970."""
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=timestamp)


def outdate(since: datetime | None = None) -> None:
    """Call this in the transaction that changes a result played at `since`. Without a time, everything replays."""
    RatingDebt.objects.create(since=since)


def outdate_results(results: QuerySet[Result]) -> None:
    if since := results.aggregate(first=Min("played_at"))["first"]:
        outdate(since)


def is_current() -> bool:
    return not RatingDebt.objects.exists()


def rebuild() -> None:
    outdate()
    catch_up()


def catch_up(*, quick: bool = False) -> None:
    """Replays what is out of date. It computes outside any transaction of its own, and writes in a short one."""
    while not is_current():
        version = Site.current().ratings_version
        debts = dict(RatingDebt.objects.values_list("pk", "since"))
        times = [since for since in debts.values() if since is not None]
        if not debts:
            return
        since = min(times) if len(times) == len(debts) else None
        results = history.confirmed().filter(played_at__gte=since) if since else history.confirmed()
        if quick and results.order_by()[QUICK_REPLAY:].exists():
            return
        replaced, fresh = _replay(results, since)
        if _store(version, list(debts), replaced, fresh):
            return


def _replay(results: QuerySet[Result], since: datetime | None) -> tuple[list[int], _Series]:
    """The rows to replace and what replaces them."""
    contests = [(at.timestamp(), game, result) for _, at, game, result in history.contests(results)]
    if since is None:
        replaced: list[int] = list(Rating.objects.values_list("pk", flat=True))
        all_series: _Series = defaultdict(bytearray)
    else:
        playing = {player for *_, result in contests for side in result.sides for player in side.players if player}
        replaced, all_series = _rewound(since.timestamp(), playing, {OVERALL, *(game for _, game, _ in contests)})
    books: dict[str, dict[int, competition.Rating]] = defaultdict(dict)
    for (game, player), steps in all_series.items():
        if steps:
            books[game][player] = competition.Rating(*_last(steps)[1:], len(steps) // _STEP.size)
    for at, played, result in contests:
        for game in (OVERALL, played):
            changed = competition.rate(result, books[game])
            books[game].update(changed)
            for player, rating in changed.items():
                all_series[game, player] += _STEP.pack(at, rating.mu, rating.sigma, rating.elo)
    return replaced, all_series


def _rewound(since: float, playing: set[int], games: set[str]) -> tuple[list[int], _Series]:
    """The stored series that a replay touches, each cut back to just before `since`."""
    touched = Q(last_played__gte=since) | Q(player__in=playing, game__in=games)
    rows = Rating.objects.filter(touched) if len(playing) + len(games) < _CHUNK else Rating.objects.all()
    replaced = []
    all_series: _Series = defaultdict(bytearray)
    for pk, game, player, packed in rows.values_list("pk", "game", "player", "series"):
        kept = bisect_left([step[0] for step in _STEP.iter_unpack(packed)], since)
        all_series[game, player] += packed[: kept * _STEP.size]
        replaced.append(pk)
    return replaced, all_series


@atomic_change(restamp=False)  # Few pages show ratings, and those follow `ratings_version`.
def _store(version: int, debts: list[int], replaced: list[int], fresh: _Series) -> bool:
    if not Site.objects.filter(ratings_version=version).update(ratings_version=F("ratings_version") + 1):
        return False
    for start in range(0, max(len(debts), len(replaced)), _CHUNK):
        RatingDebt.objects.filter(pk__in=debts[start : start + _CHUNK]).delete()
        Rating.objects.filter(pk__in=replaced[start : start + _CHUNK]).delete()
    # A player can be deleted, with an undone import, while the replay runs.
    existing = set(Player.everything.values_list("pk", flat=True))
    rows = [_row(game, player, steps) for (game, player), steps in fresh.items() if steps and player in existing]
    Rating.objects.bulk_create(rows, batch_size=100)
    return True


def _last(steps: bytearray) -> tuple[float, float, float, float]:
    return _STEP.unpack_from(steps, len(steps) - _STEP.size)


def _row(game: str, player: int, steps: bytearray) -> Rating:
    at, mu, sigma, elo = _last(steps)
    played = len(steps) // _STEP.size
    return Rating(
        player_id=player, game=game, mu=mu, sigma=sigma, elo=elo, played=played, last_played=at, series=bytes(steps)
    )


def _value(row: Rating, model: str) -> float:
    return round(row.elo if model == "elo" else row.mu - 3 * row.sigma, 9)


def _rated(row: Rating, rank: int, model: str) -> Rated:
    skill = _value(row, "openskill")
    return Rated(rank, row.player, row.game, _value(row, model), skill, row.mu, row.sigma, row.elo, row.played)
