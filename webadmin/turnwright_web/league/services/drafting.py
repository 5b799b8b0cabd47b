"""Asking a season's pairing system for rounds, and storing what it answers."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count, zip_longest
from random import SystemRandom
from typing import TypeVar

from turnwright.host import Refusal, listing, watch
from turnwright.league import Draft, PairingRequest, PairingSystem
from turnwright_web import competition
from turnwright_web.competition import registry

from ..models import Bye, Enrolment, Group, Round, Season, Seat, Table
from . import games, ratings, seasons, standings, teams
from .season_checks import MOST_ROUNDS

_Answer = TypeVar("_Answer")


def system_of(season: Season) -> PairingSystem:
    if system := registry.pairing_systems().get(season.format):
        return system
    raise Refusal(
        f"The format of {season}, “{season.format}”, comes from a plugin that is missing. "
        "Install it again, or choose another format in the season's settings."
    )


def draw(round: Round) -> None:
    """Puts the entrants in the order that the season's draw gives, which later rounds keep."""
    season = round.season
    entries = list(Enrolment.objects.filter(season=season))
    if season.draw == Season.Draw.RANDOM:
        SystemRandom().shuffle(entries)
    elif season.draw == Season.Draw.RATING:
        # The rating in the round's game counts first. The unrated come last.
        for game in dict.fromkeys([ratings.OVERALL, round.game or ratings.OVERALL]):
            ranks = {row.player.pk: row.rank for row in ratings.table(game)}
            entries.sort(key=lambda entry: ranks.get(entry.player_id, len(ranks) + 1))
    changed = []
    for number, entry in enumerate(entries, 1):
        if entry.draw_position != (position := None if season.draw == Season.Draw.LISTED else number):
            entry.draw_position = position
            changed.append(entry)
    Enrolment.everything.bulk_update(changed, ["draw_position"], batch_size=500)


def side_counts(season: Season, game: str, sizes: range | None = None) -> list[int]:
    """How many entrants a table can have in the next round. `sizes` counts players, and is the season's by default."""
    suitable, team = seasons.table_sizes(season, game, sizes), season.entrant_size
    if counts := [size // team for size in suitable if size % team == 0 and size > team]:
        return counts
    raise Refusal(f"Tables of {listing(suitable, 'or')} can't seat whole teams of {team}. Change the table sizes.")


def first_column(data: standings.SeasonData) -> dict[int, competition.Exact]:
    """What a Swiss pairs by. More is better."""
    column = data.scoring.all_columns[0]
    return {row.player: row.columns[column.key] * (-1 if column.lowest else 1) for row in data.standings}


def kept_apart(data: standings.SeasonData) -> dict[int, int]:
    return {} if data.season.has_divisions else {player: group.pk for player, group in data.group_of.items()}


class Drafter:
    """Drafts from the season as it stands, starting with `round`, which needn't be saved."""

    def __init__(self, round: Round) -> None:
        self._round, self._season = round, round.season
        self._system = system_of(round.season)
        self._data = standings.SeasonData(round.season)
        self._excused = set(round.byes.filter(kind=Bye.Kind.REQUESTED).values_list("player", flat=True))
        self._requests = self._by_division(self._request())

    def next_round(self) -> Draft:
        return self._drafts(lambda request: [self._system.pair(request)])[0]

    def schedule(self) -> list[Draft]:
        """Every round still to come, for those who are in this one."""
        assert self._system.schedule
        return self._drafts(self._system.schedule)

    def is_complete(self) -> bool:
        return all(map(self._is_complete, self._requests))

    def unevenness(self, rounds: Sequence[competition.Round]) -> list[str]:
        """What is uneven about these rounds, as the ones that follow the season as it stood."""
        return [
            f"{division}: {sentence}" if division else sentence
            for division, request in self._requests.items()
            for sentence in competition.unevenness(
                request, [Draft(held.tables, held.byes, held.waiting) for held in _within(rounds, request.entrants)]
            )
        ]

    def _drafts(self, make: Callable[[PairingRequest], Sequence[Draft]]) -> list[Draft]:
        """The divisions play side by side, and one that has finished waits for the rest."""
        season, number = self._season, self._round.number
        if number > (season.planned_rounds or MOST_ROUNDS):
            raise Refusal(f"{season} has had all its {number - 1} rounds. Raise its number of rounds to play on.")
        self._data.require_workable()
        self._check_divisions()
        due = [one for one, request in self._requests.items() if request.present and not self._is_complete(one)]
        # With nobody due, the system's own refusal says why.
        due = due or list(self._requests)[:1]
        schedules = [self._ask(division, lambda request: _checked(request, make(request))) for division in due]
        idle = [player for one, request in self._requests.items() if one not in due for player in request.present]
        rounds = []
        for parts in zip_longest(*schedules):
            finished = [self._requests[one].present for one, part in zip(due, parts, strict=True) if part is None]
            waits = Draft((), (), (*idle, *(player for present in finished for player in present)))
            rounds.append(self._joined([*filter(None, parts), waits]))
        return rounds

    def _joined(self, parts: Sequence[Draft]) -> Draft:
        return Draft(
            tuple(table for part in parts for table in part.tables),
            tuple(player for part in parts for player in part.byes if player not in self._excused),
            tuple(player for part in parts for player in part.waiting if player not in self._excused),
        )

    def _is_complete(self, division: Group | None) -> bool:
        return bool(self._system.is_complete and self._ask(division, self._system.is_complete))

    def _ask(self, division: Group | None, question: Callable[[PairingRequest], _Answer]) -> _Answer:
        try:
            with watch.watcher.plugin(f"the format {self._system.label}", slow=True):
                return question(self._requests[division])
        except Refusal as refusal:
            raise Refusal(f"{division}: {refusal}" if division else str(refusal)) from None
        except Exception as error:
            raise Refusal(f"The format {self._system.label} failed: {type(error).__name__}: {error}.") from error

    def _check_divisions(self) -> None:
        if len(self._requests) > 1 and None in self._requests and (loose := self._requests[None].present):
            entrants = teams.entrants(self._season)
            who = listing(entrants[player] for player in loose[:10])
            raise Refusal(f"Give {who} a division first: in {self._season}, people play within their own.")

    def _request(self) -> PairingRequest:
        round, season, data = self._round, self._season, self._data
        if not 1 <= round.team_size <= season.largest_table // 2:
            raise Refusal(f"A table of {season.largest_table} can't seat two teams of {round.team_size}.")
        suitable = side_counts(season, round.game)
        has_gaps = len(suitable) != suitable[-1] - suitable[0] + 1
        away = {*data.captains.among([*round.absent, *self._excused]), *data.withdrawn}
        ranks = {row.player: row.rank or len(data.entrants) + 1 for row in data.standings}
        return PairingRequest(
            entrants=data.entrants,
            present=sorted((player for player in data.entrants if player not in away), key=ranks.__getitem__),
            withdrawn=set(data.withdrawn),
            rounds=data.rounds,
            results=data.results,
            points=first_column(data),
            sizes=(suitable[-1] if has_gaps else suitable[0], suitable[-1]),
            team_size=1 if season.lasting_teams else round.team_size,
            planned_rounds=season.planned_rounds,
            games_each=season.games_each,
            apart=kept_apart(data),
            seed=season.pk,
        )

    def _by_division(self, whole: PairingRequest) -> dict[Group | None, PairingRequest]:
        if len(self._data.divisions) < 2:
            return {None: whole}
        requests = {}
        for division, players in self._data.divisions.items():
            own = set(players)
            if own <= set(whole.withdrawn):
                continue
            rounds = _within(whole.rounds, own)
            requests[division] = replace(
                whole,
                entrants=[player for player in whole.entrants if player in own],
                present=[player for player in whole.present if player in own],
                rounds=rounds,
                results=[one for one in whole.results if any(own.intersection(side.players) for side in one.sides)],
                planned_rounds=whole.planned_rounds and whole.planned_rounds - len(whole.rounds) + len(rounds),
            )
        return requests or {None: whole}


def _within(rounds: Iterable[competition.Round], players: Collection[int]) -> list[competition.Round]:
    """The rounds in which these players had tables, without anyone else's."""
    own, found = set(players), []
    for held in rounds:
        if tables := tuple(table for table in held.tables if any(own.intersection(side) for side in table)):
            resting = (tuple(filter(own.__contains__, kind)) for kind in (held.byes, held.requested, held.waiting))
            found.append(competition.Round(held.number, tables, *resting))
    return found


def _checked(request: PairingRequest, drafts: Sequence[Draft]) -> Sequence[Draft]:
    """A plugin's mistake mustn't reach the database."""
    for draft in drafts:
        seated = [player for table in draft.tables for side in table for player in side]
        placed = Counter([*seated, *draft.byes, *draft.waiting])
        if max(placed.values(), default=1) > 1:
            raise ValueError("it put a player in two places")
        if set(seated) - set(request.present) or placed.keys() - (set(request.entrants) - set(request.withdrawn)):
            raise ValueError("it placed someone who isn't in the round")
    return drafts


def save(round: Round, draft: Draft) -> None:
    """Stores the round with this seating, in which each lasting team is its captain."""
    season, mates = round.season, teams.members(round.season)

    def whole(players: Iterable[int]) -> list[int]:
        return [mate for player in players for mate in mates.get(player, (player,))]

    round.save()
    online = season.online and bool(round.game) and games.plugin(round.game) is not None
    saved = Table.objects.bulk_create(
        Table(round=round, number=number, online=online) for number in _table_numbers(season, draft)
    )
    seats = []
    for table, sides in zip(saved, draft.tables, strict=True):
        seated = [(side, player) for side, team in enumerate(sides) for player in whole(team)]
        seats += [Seat(table=table, player_id=one, position=at, side=side) for at, (side, one) in enumerate(seated)]
    Seat.objects.bulk_create(seats)
    Bye.objects.bulk_create(
        Bye(season=season, round_number=round.number, player_id=player, kind=kind)
        for kind, players in ((Bye.Kind.ASSIGNED, draft.byes), (Bye.Kind.WAITING, draft.waiting))
        for player in whole(players)
    )


def _table_numbers(season: Season, draft: Draft) -> list[int]:
    """From 1 up, except that a table takes the number that one of its players is fixed to, if that is free."""
    fixed = dict(season.enrolments.exclude(fixed_table=None).values_list("player", "fixed_table"))
    numbers: dict[int, int] = {}
    for index, table in enumerate(draft.tables):
        wanted = (fixed.get(player) for side in table for player in side)
        if number := next((number for number in wanted if number and number not in numbers.values()), None):
            numbers[index] = number
    free = (number for number in count(1) if number not in numbers.values())
    return [numbers.get(index) or next(free) for index in range(len(draft.tables))]
