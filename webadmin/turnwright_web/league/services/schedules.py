"""Pairing every remaining round in one step, in formats whose rounds don't depend on results."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from django.db import transaction

from turnwright.host import Refusal, listing
from turnwright.league import Draft
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.permissions import require
from turnwright_web.competition import registry

from ..actors import By
from ..models import Bye, Player, Round, Season
from . import drafting, rounds, seasons, standings
from .season_checks import MOST_ROUNDS

MOST_AT_ONCE = 200


@dataclass(frozen=True)
class SeatedRound:
    """A round's seating as plain values, which outlast a preview."""

    number: int
    game: str
    tables: dict[int, list[list[Player]]]
    """The sides in seating order, by the table's number."""
    byes: list[Player]
    waiting: list[Player]
    is_published: bool


@dataclass(frozen=True)
class Schedule:
    rounds: list[SeatedRound]
    """The whole season's, with those that were published before."""
    warnings: list[str]


def seated_round(round: Round) -> SeatedRound:
    byes = list(round.byes.select_related("player"))
    return SeatedRound(
        round.number,
        round.game,
        {table.number: table.sides for table in round.tables.prefetch_related("seats") if table.players},
        [bye.player for bye in byes if bye.kind != Bye.Kind.WAITING],
        [bye.player for bye in byes if bye.kind == Bye.Kind.WAITING],
        round.is_published,
    )


def is_offered(season: Season) -> bool:
    system = registry.pairing_systems().get(season.format)
    return bool(system and system.schedule) and not hasattr(season, "playoff")


@atomic_change()
def pair_all(
    season: Season,
    *,
    by: By,
    publish: bool,
    game: str = "",
    absent: Collection[Player] | None = None,
    again: bool = False,
    online: bool | None = None,
    any_size: bool = False,
) -> Schedule:
    """Without `publish`, only the next round is kept, as a draft. Publishing later gives the same schedule.

    `absent` is for the next round alone. Without a `game`, the season's games take turns.
    """
    require(by, "league.change_season", "pair a round")
    _check_offered(seasons.lock(season))
    if rounds.is_over(season):
        return Schedule(_seated_rounds(season), ["Every round is already published."])
    number = seasons.rounds_published(season) + 1
    drafted = season.rounds.filter(published_at=None).first()
    first_game = game or (drafted.game if drafted else game_in_turn(season, number))
    first = rounds.pair(season, by=by, game=first_game, absent=absent, number=number, again=again).round
    with transaction.atomic():
        opening = _next_drafter(first)
        last = rounds.publish(first, by=by, online=online, any_size=any_size or not publish)
        _publish_the_rest(last, by=by, game=first.game if game else "", online=online)
        added = [held for held in standings.SeasonData(season).rounds if held.number >= number]
        seated, warnings = _seated_rounds(season), opening.unevenness(added)
        if drafting.system_of(season).is_complete and not _next_drafter(last).is_complete():
            warnings.append(f"{season} stops at round {seated[-1].number}, before everyone has had all their games.")
        transaction.set_rollback(not publish)
    return Schedule([replace(one, is_published=publish or one.number < number) for one in seated], warnings)


def game_in_turn(season: Season, number: int) -> str:
    played = list(season.games.values_list("game", flat=True))
    return played[(number - 1) % len(played)] if played else ""


def _check_offered(season: Season) -> None:
    system = drafting.system_of(season)
    if hasattr(season, "playoff"):
        raise Refusal("Each round of a play-off follows from the one before, so pair them one at a time.")
    if not system.schedule:
        ahead = listing((one.label.lower() for one in registry.pairing_systems().values() if one.schedule), "or")
        raise Refusal(f"{system.label} is paired one round at a time. A whole schedule needs the format {ahead}.")
    if not (system.is_complete or season.planned_rounds):
        raise Refusal(f"{season} has no number of rounds, so its schedule has no end. Set one in its settings.")


def _publish_the_rest(first: Round, *, by: By, game: str, online: bool | None) -> None:
    season = first.season
    coming: list[Draft] = []
    made_for = None
    for number in range(first.number + 1, (season.planned_rounds or MOST_ROUNDS) + 1):
        round = Round(season=season, number=number, team_size=first.team_size)
        round.game = game or game_in_turn(season, number) or first.game
        conditions = (drafting.side_counts(season, round.game), set(round.byes.values_list("player", flat=True)))
        if not coming or conditions != made_for:
            if (drafter := drafting.Drafter(round)).is_complete():
                return
            coming, made_for = drafter.schedule(), conditions
        if min(number + len(coming) - 1, season.planned_rounds or MOST_ROUNDS) - first.number >= MOST_AT_ONCE:
            raise Refusal(f"A schedule can have {MOST_AT_ONCE} rounds at most. Pair these one at a time.")
        if not coming:
            return
        drafting.save(round, coming.pop(0))
        rounds.publish(round, by=by, online=online, at=first.published_at)


def _next_drafter(like: Round) -> drafting.Drafter:
    number = seasons.rounds_published(like.season) + 1
    return drafting.Drafter(Round(season=like.season, number=number, game=like.game, team_size=like.team_size))


def _seated_rounds(season: Season) -> list[SeatedRound]:
    return [seated_round(round) for round in season.rounds.filter(playoff=False).exclude(published_at=None)]
