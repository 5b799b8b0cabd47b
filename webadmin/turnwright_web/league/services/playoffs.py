"""The knockout that can end a season, and who is champion."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from django.db.models import Max, QuerySet

from turnwright.host import Refusal, listing
from turnwright_web import competition
from turnwright_web.common import log
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.parsing import checked_text
from turnwright_web.common.permissions import require

from .. import hooks
from ..actors import By, require_impartial
from ..models import Bye, Enrolment, Player, Playoff, Result, Round, Season, Table
from . import drafting, enrolments, games, history, players, seasons, standings, tables, teams
from .season_checks import LARGEST_TABLE
from .teams import Entrant

# For each of some tables, the seeds of those who went through it, or None while it is undecided.
Grounds = list[list[int] | None]


class UndecidedCut(Refusal):
    """These players are level, and only `places` of them go through."""

    def __init__(self, players: list[Entrant], places: int) -> None:
        super().__init__(
            f"{listing(players)} are level at the cut, and {places} of them can go through. "
            "Choose who, and record how that was decided."
        )
        self.players, self.places = players, places


@dataclass(frozen=True)
class Heat:
    """A play-off table. `through` is None until it is decided."""

    table: Table
    entrants: list[Entrant]
    result: Result | None
    through: list[Entrant] | None
    grounds: Grounds
    """How the tables that lead to this one stand now."""
    follows: bool = True
    """Whether those tables call for this one, as it is seated."""

    @property
    def is_in_doubt(self) -> bool:
        """An earlier result has changed so that this table no longer follows, and nobody has decided to keep it."""
        return not self.follows and self.table.grounds != self.grounds

    @property
    def keep_decision(self) -> str:
        return "" if self.follows or self.is_in_doubt else self.table.keep_decision

    @property
    def is_tied(self) -> bool:
        return self.through is None and self.result is not None and self.result.status == Result.Status.CONFIRMED


@dataclass(frozen=True)
class Stage:
    round: Round
    heats: list[Heat]
    byes: list[Entrant]

    @property
    def is_final(self) -> bool:
        return not self.byes and sum(heat.table.replay_of_id is None for heat in self.heats) == 1

    @property
    def deciding(self) -> list[Heat]:
        """For each table, itself or the replay that its tie led to."""
        replays = {heat.table.replay_of_id: heat for heat in self.heats}

        def last(heat: Heat) -> Heat:
            replay = replays.get(heat.table.pk)
            return last(replay) if replay and not replay.is_in_doubt else heat

        return [last(heat) for heat in self.heats if heat.table.replay_of_id is None]

    @property
    def survivors(self) -> list[Entrant] | None:
        if any(heat.through is None for heat in self.deciding):
            return None
        return [*self.byes, *(player for heat in self.deciding for player in heat.through or ())]


def usual_terms(season: Season) -> dict[str, int]:
    """The cut and the table size to offer. The season's own cut shrinks by whole rounds until it leaves someone out."""
    data = standings.SeasonData(season)
    field = sum(row.player not in data.withdrawn for row in data.overall)
    size = max(2, (season.largest_table if season.playoff_cut else season.smallest_table) // season.entrant_size)
    cut = season.playoff_cut or (4 if size == 2 else size)
    while cut >= field and cut > size:
        cut = max(size, cut // size)
    return {"cut": cut, "table_size": size}


@atomic_change()
def start(
    season: Season,
    *,
    by: By,
    cut: int,
    table_size: int = 2,
    advance: int = 1,
    ties: str = Playoff.Ties.SEED,
    chosen: Sequence[Player] = (),
    reason: str = "",
) -> Playoff:
    """Seeds the play-off from the table. From now on `rounds.pair` drafts its rounds."""
    require(by, "league.change_season", "start a play-off")
    if Playoff.objects.filter(season=seasons.lock(season)).exists():
        raise Refusal(f"{season} already has a play-off.")
    if waiting := seasons.unsettled(season).first() or tables.unplayed(season).first():
        raise Refusal(f"{waiting} isn't settled, and could change the seeds. Settle it first.")
    if ties not in Playoff.Ties.values:
        raise Refusal(f"A tied table is settled by {listing(Playoff.Ties.values, 'or')}, not by {ties[:40]!r}.")
    if not 2 <= table_size <= LARGEST_TABLE // season.entrant_size:
        raise Refusal(f"Tables seat 2 to {LARGEST_TABLE} players.")
    enrolments.withdraw_former_players(season, by=by)
    data = standings.SeasonData(season)
    data.require_workable()
    rows, entrants = [row for row in data.overall if row.player not in data.withdrawn], teams.entrants(season)
    decision = ""
    try:
        order = competition.playoff_seeds(rows, cut)
    except competition.TieAtCut as tie:
        picked = [pk for pk in data.captains.among(one.pk for one in players.current_all(chosen)) if pk in tie.players]
        level = sorted((entrants[pk] for pk in tie.players), key=str)
        if len(set(picked)) != tie.places or not reason.strip():
            raise UndecidedCut(level, tie.places) from None
        require_impartial(by, "league.change_season", teams.players_of(level), "decide a tie at the cut")
        order, decision = competition.playoff_seeds(rows, cut, picked), checked_text(reason, "reason")
    competition.playoff_round(order, table_size, advance)
    if len(played := season.games.all()) == 1:
        _draft(season, played[0].game, order, table_size, advance)
    for draft in season.rounds.filter(published_at=None):
        seasons.drop_round(draft)
    season.byes.filter(round_number__gt=seasons.rounds_published(season)).delete()
    for seed, player in enumerate(order, 1):
        season.enrolments.filter(player=player).update(playoff_seed=seed)
    last = rows[cut - 1].rank
    note_seeding_ranks(season, {row.player: row.rank for row in rows if row.player in order or row.rank == last})
    text = f"Started a play-off with {listing(map(log.mention, order))}"
    log.write(by, "playoff", text, reason=decision, season=season)
    return Playoff.objects.create(
        season=season, cut=cut, table_size=table_size, advance=advance, ties=ties, cut_decision=decision
    )


@atomic_change()
def cancel(season: Season, *, by: By) -> None:
    require(by, "league.change_season", "cancel a play-off")
    if seasons.live_results(seasons.lock(season)).filter(table__round__playoff=True).exists():
        raise Refusal("The play-off has results. Void them before you cancel it.")
    drop_tables(Table.objects.filter(round__season=season, round__playoff=True), by, "The play-off was cancelled.")
    for round in season.rounds.filter(playoff=True):
        seasons.drop_round(round)
    season.enrolments.update(playoff_seed=None, seeding_rank=None)
    Playoff.objects.filter(season=season).delete()
    season.refresh_from_db()
    log.write(by, "playoff", "Cancelled the play-off", season=season)


def drop_tables(dropped: QuerySet[Table], by: By, reason: str) -> None:
    """Deletes tables that have no result that counts, and voids their matches."""
    for table in dropped:
        hooks.online_tables.void(table, by, reason)
    Result.everything.filter(table__in=dropped).update(table=None)
    dropped.delete()


def note_seeding_ranks(season: Season, ranks: Mapping[int, int | None]) -> None:
    season.enrolments.update(seeding_rank=None)
    for player, rank in ranks.items():
        season.enrolments.filter(player=player).update(seeding_rank=rank)


def seeds(season: Season) -> dict[Entrant, Enrolment]:
    """In seed order."""
    seeded = list(Enrolment.objects.filter(season=season).exclude(playoff_seed=None).order_by("playoff_seed"))
    entrants = teams.entrants(season) if seeded else {}
    return {entrants[entry.player_id]: entry for entry in seeded}


def bracket(season: Season) -> list[Stage]:
    """The published rounds of the play-off."""
    if not hasattr(season, "playoff"):
        return []
    seeded = seeds(season)
    order = {entrant.pk: entrant for entrant in seeded}
    withdrawn = {entrant for entrant, entry in seeded.items() if entry.is_withdrawn}
    entrant_of = {player: entrant for entrant in seeded for player in entrant.players}
    played = seasons.live_results(season).filter(table__round__playoff=True)
    results = {result.table_id: result for result in played.prefetch_related("participants")}
    counted = history.plain(played.filter(status=Result.Status.CONFIRMED))
    byes = list(season.byes.filter(kind=Bye.Kind.ASSIGNED, player__in=order))
    replay_ties = season.playoff.ties == Playoff.Ties.REPLAY

    def at(table: Table) -> list[Entrant]:
        return list(dict.fromkeys(entrant_of.get(player, Entrant((player,))) for player in table.players))

    def heat(table: Table, advance: int) -> Heat:
        result, through = results.get(table.pk), None
        if result and result.pk in counted:
            through = competition.advancing(counted[result.pk], list(order), advance, replay_ties=replay_ties)
        return Heat(table, at(table), result, None if through is None else [order[player] for player in through], [])

    stages: list[Stage] = []
    published = season.rounds.filter(playoff=True).exclude(published_at=None)
    for round in published.prefetch_related("tables__seats"):
        resting = [order[bye.player_id] for bye in byes if bye.round_number == round.number]
        is_final = not resting and sum(table.replay_of_id is None for table in round.tables.all()) == 1
        seated = {*resting, *(player for table in round.tables.all() for player in at(table))}
        due = stages[-1].survivors if stages else list(order.values())
        follows = due is not None and set(due) - withdrawn <= seated <= set(due)
        grounds = _grounds(stages[-1].deciding if stages else [], seeded)
        heats: dict[int, Heat] = {}
        for table in round.tables.all():
            own = heat(table, 1 if is_final else season.playoff.advance)
            if first := heats.get(table.replay_of_id or 0):
                heats[table.pk] = replace(own, grounds=_grounds([first], seeded), follows=first.is_tied)
            else:
                heats[table.pk] = replace(own, grounds=grounds, follows=follows)
        stages.append(Stage(round, list(heats.values()), resting))
    return stages


def in_doubt(stages: Sequence[Stage]) -> list[Heat]:
    """The tables that no longer follow from the results before them, and all that follow from those."""
    found: dict[int | None, Heat] = {}
    is_round_lost = False
    for stage in stages:
        is_round_lost |= any(heat.is_in_doubt and not heat.table.replay_of_id for heat in stage.heats)
        for heat in stage.heats:
            if is_round_lost or heat.is_in_doubt or heat.table.replay_of_id in found:
                found[heat.table.pk] = heat
    return list(found.values())


def refuse_while_in_doubt(season: Season) -> None:
    if doubted := in_doubt(bracket(season)):
        raise Refusal(
            f"{doubted[0].table} no longer follows from the results before it. "
            "Void or keep it first, on the season's page in the admin."
        )


def alive(season: Season) -> list[Entrant] | None:
    """Who is still in, in seed order, or None while that is undecided. A final's winner stays whatever follows."""
    stages, seeded = bracket(season), seeds(season)
    if in_doubt(stages):
        return None
    survivors = stages[-1].survivors if stages else list(seeded)
    if survivors is None or (stages and stages[-1].is_final):
        return survivors
    return [entrant for entrant, entry in seeded.items() if entrant in survivors and not entry.is_withdrawn]


def next_grounds(season: Season) -> Grounds:
    """What the tables of the next round rest on."""
    stages = bracket(season)
    return _grounds(stages[-1].deciding if stages else [], seeds(season))


def _grounds(heats: Sequence[Heat], seeded: Iterable[Entrant]) -> Grounds:
    """By seed, which a merge or an export leaves as it is."""
    seed = {entrant: number for number, entrant in enumerate(seeded, 1)}
    return [None if heat.through is None else sorted(seed[player] for player in heat.through) for heat in heats]


def champions(season: Season, table: standings.Standings | None = None) -> list[Entrant]:
    """The play-off's winner; or, with no play-off, whoever tops the table of a closed season."""
    if hasattr(season, "playoff"):
        left = alive(season) or []
        return left if len(left) == 1 else []
    return (table or standings.Standings(season)).leaders if season.is_closed else []


def next_draft(season: Season, game: str) -> competition.Draft:
    left = alive(season)
    if left is None:
        waiting = next(heat for heat in bracket(season)[-1].deciding if heat.through is None)
        raise Refusal(f"{waiting.table} has no confirmed result yet, so the play-off can't go on.")
    if len(left) < 2:
        raise Refusal(f"The play-off is over: {left[0] if left else 'nobody'} has won it.")
    return _draft(season, game, [player.pk for player in left], season.playoff.table_size, season.playoff.advance)


def seat_replays(round: Round, *, by: By) -> bool:
    """Adds a table to the round for each tie that is to be played again, and says whether there was one."""
    tied = [heat.table for heat in bracket(round.season)[-1].deciding if heat.is_tied]
    for table in tied:
        number = round.tables.aggregate(last=Max("number"))["last"] + 1
        replay = round.tables.create(number=number, online=table.online, card_set=table.card_set, replay_of=table)
        seated = [(side, player) for side, team in enumerate(reversed(table.sides)) for player in team]
        for position, (side, player) in enumerate(seated):
            replay.seats.create(player=player, position=position, side=side)
        if replay.online:
            hooks.online_tables.start(replay, by)
        log.write(by, "replay", f"{table} was tied, and is played again at table {number}", season=round.season)
    if tied:
        hooks.round_changed.send(Round, round=round)
    return bool(tied)


def _draft(season: Season, game: str, order: list[int], table_size: int, advance: int) -> competition.Draft:
    suitable = drafting.side_counts(season, game, range(2, table_size * season.entrant_size + 1))
    if min(table_size, len(order)) not in suitable:
        title, sizes = games.titles().get(game, game), listing(suitable, "or")
        raise Refusal(f"{title} can't be played by {min(table_size, len(order))}. Choose tables of {sizes}.")
    return competition.playoff_round(order, table_size, advance, smallest=suitable[0])
