"""What of a play-off no longer follows after a correction, and an organiser's ways of putting that right.

Seeds and seatings are copies, made when they were published. They are compared with the results on each reading, so
no way of changing a result can go round this.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import Any

from turnwright.host import Refusal, listing
from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.parsing import checked_text
from turnwright_web.common.permissions import require

from .. import hooks
from ..actors import By, can_decide, own_game_mark, require_impartial
from ..models import Enrolment, Player, Playoff, Round, Season, Table
from . import playoffs, results, seasons, standings, teams
from .teams import Entrant


@dataclass(frozen=True)
class Contender:
    """A seed, or someone whom the table now puts inside the cut or level with it."""

    entrant: Entrant
    entry: Enrolment
    rank: int | None
    seeds_due: range
    """The seeds that this rank could take: more than one if it is shared."""

    @property
    def is_misplaced(self) -> bool:
        return self.entry.playoff_seed not in self.seeds_due

    def __str__(self) -> str:
        seed = self.entry.playoff_seed
        shared = " (shared)" if len(self.seeds_due) > 1 else ""
        rank = f"ranked {self.rank}{shared}" if self.rank else "has too few games for a rank"
        return f"{self.entrant} is {f'seed {seed}' if seed else 'not seeded'} but {rank}"


def misplaced_seeds(season: Season) -> list[Contender]:
    """Those whose seed, or lack of one, isn't what the table now gives, unless an organiser has settled that."""
    if not hasattr(season, "playoff"):
        return []
    contenders = _contenders(season)
    misplaced = [one for one in contenders if one.is_misplaced]
    noted = dict(season.enrolments.exclude(seeding_rank=None).values_list("player", "seeding_rank"))
    if noted:
        is_settled = noted == _ranks(contenders)
    else:  # Seeded by a release that noted no ranks. Its decision covers those who lost a tie at the cut.
        is_settled = bool(season.playoff.cut_decision) and not any(one.entry.playoff_seed for one in misplaced)
    return [] if is_settled else misplaced


def seeds_warning(season: Season) -> str:
    if misplaced := misplaced_seeds(season):
        return f"The play-off's seeds no longer follow the table: {listing(misplaced[:8])}."
    return ""


def tables_in_doubt(season: Season) -> list[str]:
    """Each in words, with its result if it has one."""
    return [
        f"{heat.table}: {heat.result.summary if heat.result else f'{listing(heat.table.players)}, no result yet'}"
        for heat in playoffs.in_doubt(playoffs.bracket(season))
    ]


def warnings(season: Season) -> list[str]:
    """What awaits an organiser's decision."""
    found = []
    if seeds := seeds_warning(season):
        found.append(f"{seeds} An organiser can reseed it or keep them, on the season's page.")
    if doubted := playoffs.in_doubt(playoffs.bracket(season)):
        found.append(
            f"The play-off no longer follows from its results, from {str(doubted[0].table).lower()} on. "
            "It has no champion until an organiser voids or keeps those tables, on the season's page."
        )
    return found


@atomic_change()
def void_tables(season: Season, *, by: By, reason: str) -> None:
    """Voids the results and matches of the tables in doubt and removes them, so that they can be paired again."""
    doubted, reason = _doubted(season, by, reason)
    for heat in doubted:
        if heat.result:
            results.void(heat.result, by=by, reason=reason)
    text = f"Voided {listing(str(heat.table).lower() for heat in doubted)} of the play-off"
    playoffs.drop_tables(Table.objects.filter(pk__in=[heat.table.pk for heat in doubted]), by, reason)
    for round in season.rounds.filter(playoff=True):
        if round.is_published and round.tables.exists():
            hooks.round_changed.send(Round, round=round)
        else:
            seasons.drop_round(round)
    log.write(by, "playoff", text, reason=reason, season=season)


@atomic_change()
def keep_tables(season: Season, *, by: By, reason: str) -> None:
    """The tables in doubt stand as they were seated, until the results before them change again."""
    doubted, reason = _doubted(season, by, reason)
    text = f"Kept {listing(str(heat.table).lower() for heat in doubted)} of the play-off"
    mark = own_game_mark(by, _concerned(season))
    # One at a time, because keeping a replay can change who is due in the next round.
    while doubted:
        first = next(heat for heat in doubted if heat.is_in_doubt)
        Table.objects.filter(pk=first.table.pk).update(grounds=first.grounds, keep_decision=reason)
        doubted = playoffs.in_doubt(playoffs.bracket(season))
    log.write(by, "playoff", text + mark, reason=reason, season=season)


@atomic_change()
def keep_seeds(season: Season, *, by: By, reason: str) -> None:
    """The seeds stand, until the top of the table changes again."""
    require(by, "league.change_season", "keep the seeds")
    concerned = teams.players_of(one.entrant for one in misplaced_seeds(seasons.lock(season)))
    if not concerned:
        raise Refusal(f"No seed of {season} is in question now.")
    require_impartial(by, "league.change_season", concerned, "keep the seeds")
    reason = checked_text(reason, "reason", needed_to="keep the seeds")
    playoffs.note_seeding_ranks(season, _ranks(_contenders(season)))
    Playoff.objects.filter(season=season).update(keep_decision=reason)
    text = f"Kept the play-off's seeds{own_game_mark(by, concerned)}"
    log.write(by, "playoff", text, reason=reason, season=season)


@atomic_change()
def reseed(season: Season, *, by: By, **terms: Any) -> Playoff:
    """Voids all that has been played of the play-off, and seeds it again. `terms` are those of `playoffs.start`."""
    require(by, "league.change_season", "reseed a play-off")
    if not hasattr(seasons.lock(season), "playoff"):
        raise Refusal(f"{season} has no play-off to reseed.")
    for result in seasons.live_results(season).filter(table__round__playoff=True):
        results.void(result, by=by, reason="The play-off was reseeded.")
    playoffs.cancel(season, by=by)
    return playoffs.start(season, by=by, **terms)


def _contenders(season: Season) -> list[Contender]:
    data, entrants = standings.SeasonData(season), teams.entrants(season)
    if data.faults:  # Such a table says nothing of who deserves a seed.
        return []
    enrolled = {entry.player_id: entry for entry in Enrolment.objects.filter(season=season)}

    def could_be_seeded(entry: Enrolment) -> bool:
        """Leaving after the seeds were set doesn't call them into question."""
        return not entry.is_withdrawn or bool(entry.playoff_seed or entry.seeding_rank)

    ranked = {row.player: row.rank or 0 for row in data.overall if could_be_seeded(enrolled[row.player])}
    ranks = list(ranked.values())
    found = []
    for player, rank in ranked.items():
        entry, first = enrolled[player], bisect_left(ranks, rank) + 1
        if entry.playoff_seed or first <= season.playoff.cut:
            found.append(Contender(entrants[player], entry, rank, range(first, bisect_right(ranks, rank) + 1)))
    unranked = [entry for player, entry in enrolled.items() if entry.playoff_seed and player not in ranked]
    return found + [Contender(entrants[entry.player_id], entry, None, range(0)) for entry in unranked]


def _ranks(contenders: list[Contender]) -> dict[int, int]:
    """0 stands for too few games, so that a decision to keep such a seed is noted too."""
    return {one.entry.player_id: one.rank or 0 for one in contenders}


def _doubted(season: Season, by: By, reason: str) -> tuple[list[playoffs.Heat], str]:
    to = "void or keep play-off tables"
    require(by, "league.change_season", to)
    if not (doubted := playoffs.in_doubt(playoffs.bracket(seasons.lock(season)))):
        raise Refusal(f"No play-off table of {season} is in question now.")
    require_impartial(by, "league.change_season", _concerned(season), to)
    return doubted, checked_text(reason, "reason", needed_to=to)


def may_decide(season: Season, by: By) -> bool:
    """Whether they can void or keep the tables in doubt."""
    return can_decide(by, "league.change_season", _concerned(season))


def _concerned(season: Season) -> list[Player]:
    """Those who sit at a table in doubt, and those who could be due there instead."""
    stages = playoffs.bracket(season)
    seated = {player for heat in playoffs.in_doubt(stages) for player in heat.table.players}
    heats = [heat for stage in stages for heat in stage.heats if seated & set(heat.table.players)]
    return list({player for heat in heats for player in heat.table.players})
