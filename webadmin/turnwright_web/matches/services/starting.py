"""Starting a match: from a request, as a challenge, or for a published table."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from turnwright.host import (
    STAND_IN,
    Forbidden,
    Game,
    Json,
    NewMatch,
    Referee,
    Refusal,
    is_bot,
    parse_card_file,
    plugins,
    read_options,
    rules_for,
    teams_of,
)
from turnwright_web.cards.models import CardSet
from turnwright_web.cards.services import sets
from turnwright_web.common import log, names
from turnwright_web.common.locking import atomic_change, reload
from turnwright_web.league.actors import By
from turnwright_web.league.entries import Bot, SideInput
from turnwright_web.league.models import Player, Season, Table
from turnwright_web.league.services import groups, players, results, seasons, tables, teams

from ..models import Match, PinnedContent, Seat
from . import bots, loading, outcomes, reading, saving
from .idempotency import RetryKey

MOST_OPEN_MATCHES = 100
MOST_REMOTE_ITERATIONS = 2000


@dataclass(frozen=True)
class Terms:
    """How a match is set up, and what it counts for."""

    game: Game
    options: Json = field(default_factory=dict)
    house_rules: Sequence[str] = ()
    card_set: CardSet | None = None
    card_file: Json | None = None
    season: Season | None = None
    table: Table | None = None

    def deal(self, seats: Sequence[Seat], seed: int | None = None) -> Referee:
        content = self.card_set.data if self.card_set else self.card_file
        rules = rules_for(self.game.id, len(seats), self.options, self.house_rules, content)
        return Referee.start(rules, [seat.bot or None for seat in seats], seed, routine_answers=self.season is not None)


def new(request: NewMatch, player: Player | None, *, key: str | None = None, local: bool = False) -> Json:
    """Remotely, `player` must be seated, and other people are challenged. Locally, a new name creates its player."""
    retry_key = RetryKey.of(player, key, "new", repr(request))
    match, messages = _start(request, player, retry_key, local)
    match = bots.carry_on_after_change(match, local=local)
    if player and not local:
        return reading.shown_after_change(match, loading.seat_of(match, players.current(player)), messages=messages)
    first = match.seating[match.to_act] if match.to_act is not None else next(iter(match.people), None)
    return reading.shown_after_change(match, first, messages=messages)


@saving.retrying
def _start(request: NewMatch, player: Player | None, retry_key: RetryKey, local: bool) -> tuple[Match, list[str]]:
    if receipt := retry_key.find_receipt():
        return loading.get(receipt.match_id), []
    game = plugins.find_game(request.game)
    season = seasons.get(request.season) if request.season else None
    seat_names = list(request.seats) or _default_seats(game, player.name if player else request.player, season)
    if len(seat_names) > game.max_players:
        rules_for(game.id, len(seat_names))  # Refuses in the kernel's words, before so many names are looked up.
    seats = [_seat(name, season, local) for name in seat_names]
    _refuse_doubles(seats)
    if not local:
        _check_remote(request, seats, player, season)
    if season:
        terms = _season_terms(request, game, season, seats)
    else:
        terms = Terms(game, dict(request.options), request.house_rules, *_cards(request, game))
    referee = terms.deal(seats, request.seed)
    seats = _with_teams_together(seats, referee, terms.table)
    messages: list[str] = []
    with atomic_change():
        for seat in seats:
            if seat.player and seat.player.pk is None:
                seat.player, _ = players.get_or_create(seat.player.name, by=None)
                messages.append(f"Created the player {seat.player}.")
            seat.accepted = local or seat.player in (None, player)
        match = create(terms, seats, referee, by=None if local else player)
        retry_key.save_receipt(match)
    return match, messages


def _default_seats(game: Game, name: str | None, season: Season | None) -> list[str]:
    if season or not name:
        raise Refusal("Say who plays.", remedy="name-seats")
    return [name, *[STAND_IN] * max((game.usual_players or game.min_players) - 1, game.max_players > 1)]


def _seat(name: str, season: Season | None, local: bool) -> Seat:
    if is_bot(name):
        return Seat(bot=names.checked(name, "bot").lower())
    if season:
        return Seat(player=players.enrolled(name, season))
    if local:
        return Seat(player=players.find(name) or Player(name=players.checked_name(name)))
    return Seat(player=players.get(name))


def _refuse_doubles(seats: Sequence[Seat]) -> None:
    people = [seat.player for seat in seats if seat.player]
    keys = [names.key_of(person.name) for person in people]
    for person, key in zip(people, keys, strict=True):
        if keys.count(key) > 1:
            raise Refusal(f"{person} has two seats. Name each player once.")


def _check_remote(request: NewMatch, seats: Sequence[Seat], player: Player | None, season: Season | None) -> None:
    if request.seed is not None:
        raise Forbidden("A remote player can't choose the seed: it gives the dice away.", remedy="leave-out seed")
    if player is None or player not in [seat.player for seat in seats]:
        raise Forbidden("You can only start a match that you play in.", remedy="take-a-seat")
    for bot in filter(None, (seat.bot for seat in seats)):
        if season:
            raise Forbidden(f"A match of {season} is between its players, with no bot.", remedy="leave-out season")
        setting = bot.removeprefix("bot:search:") if bot.startswith("bot:search:") else "0"
        if not (setting.isdecimal() and int(setting) <= MOST_REMOTE_ITERATIONS):
            raise Forbidden(
                f"On a server, the search bot takes a number of iterations, at most {MOST_REMOTE_ITERATIONS}."
            )
    own = Match.objects.unfinished().filter(seats__player=player, seats__accepted=True)
    if own.count() >= MOST_OPEN_MATCHES:
        raise Refusal(f"You have {MOST_OPEN_MATCHES} unfinished matches, which is the limit. Finish or resign one.")


def _cards(request: NewMatch, game: Game) -> tuple[CardSet | None, Json | None]:
    if request.card_text is not None:
        return None, parse_card_file(game, request.card_text, request.card_set or "The card file")
    return sets.published(game.id, request.card_set) if request.card_set else None, None


def _season_terms(request: NewMatch, game: Game, season: Season, seats: Sequence[Seat]) -> Terms:
    if request.seed is not None:
        raise Refusal(f"A match of {season} can't have a chosen seed.", remedy="leave-out seed")
    if table := tables.open_table(season, [seat.player for seat in seats if seat.player], game.id):
        if len(table.players) != len(seats):
            raise Refusal(f"{table} has no seat for a bot. Leave the bot out, or play outside the season.")
        terms = table_terms(table, game.id)
    else:
        results.check_dates(season, results.moment(None, season.zone))
        fixed = seasons.terms(season, game.id)
        terms = Terms(game, dict(fixed.options), fixed.house_rules, fixed.card_set, season=season)
    _refuse_conflicts(request, terms)
    return terms


def table_terms(table: Table, game_id: str = "") -> Terms:
    season = table.round.season
    fixed = seasons.terms(season, table.round.game or game_id)
    card_set = table.card_set if table.round.game else fixed.card_set
    game = plugins.find_game(fixed.game)
    return Terms(game, dict(fixed.options), fixed.house_rules, card_set, season=season, table=table)


def _refuse_conflicts(request: NewMatch, terms: Terms) -> None:
    game, season = terms.game, terms.season
    fixed, asked = read_options(game, terms.options), read_options(game, {**terms.options, **request.options})
    for name in fixed:
        if asked[name] != fixed[name]:
            value = str(fixed[name]).lower()
            raise Refusal(f"{season} fixes the option {name} at {value!r}.", remedy="leave-out option")
    for name in request.house_rules:
        if name.strip().lower() not in terms.house_rules:
            raise Refusal(f"{season} doesn't play with the house rule {name[:80]!r}.", remedy="leave-out house-rule")
    card_set, card_file = _cards(request, game)
    if card_file is not None or (card_set and card_set != terms.card_set):
        raise Refusal(f"{season} plays with {terms.card_set or 'the stock cards'}.", remedy="leave-out cards")


def _with_teams_together(seats: list[Seat], referee: Referee, table: Table | None) -> list[Seat]:
    """A table sits as it was paired, and its drafted teams take the seats that the game puts on one side."""
    if table is None:
        return seats
    by_player = {seat.player: seat for seat in seats}
    if all(len(side) == 1 for side in table.sides):
        return [by_player[player] for player in table.players]
    in_game = sorted(_seats_by_side(referee), key=len)
    drafted = sorted(table.sides, key=len)
    if list(map(len, in_game)) != list(map(len, drafted)):
        raise Refusal(
            f"{table} has teams, but {referee.header['title']} doesn't, as this season sets it up. "
            "Give the season's game the option that makes teams, or play the table in person."
        )
    placed = dict(zip(chain(*in_game), chain(*drafted), strict=True))
    return [by_player[placed[at]] for at in range(len(seats))]


def _seats_by_side(referee: Referee) -> list[list[int]]:
    sides = teams_of(referee.roles())
    return [[at for at, side in enumerate(sides) if side == own] for own in dict.fromkeys(sides)]


def start_table(table: Table, by: By, *, played_by: str = "") -> Match:
    """With `played_by`, that bot plays every seat for its player."""
    terms = table_terms(table)
    seats = [Seat(player=player, bot=played_by) for player in table.players]
    referee = terms.deal(seats)
    return create(terms, _with_teams_together(seats, referee, table), referee, by=by)


@atomic_change()
def create(terms: Terms, seats: list[Seat], referee: Referee, *, by: By) -> Match:
    """Stores a match that has been dealt. It stays hidden, as a challenge, while a seat hasn't accepted."""
    _check_again(terms, seats)
    if terms.season and not terms.table:
        _check_recordable(terms.season, seats, referee)
    header = referee.header
    content, _ = PinnedContent.objects.get_or_create(
        digest=header["content_hash"], defaults={"data": lambda: json.dumps(header["content"])}
    )
    match = Match(
        game=terms.game.id,
        title=terms.game.title,
        status=Match.Status.RUNNING,
        season=terms.season,
        table=terms.table,
        card_set=terms.card_set,
        demo=bool(terms.season and terms.season.demo and all(seat.bot for seat in seats)),
        content=content,
        header_text=json.dumps({**header, "content": None}),
        has_card_file=terms.card_file is not None,
        seed=referee.seed,
    )
    match.seating = seats
    for number, seat in enumerate(seats):
        seat.number, seat.match = number, match
    waiting = [seat.number for seat in seats if not seat.accepted]
    if waiting:
        match.status, match.version, match.to_act = Match.Status.CHALLENGE, -1, waiting[0]
        match.snapshot = referee.snapshot()
        saving.start_turn(match)
    else:
        saving.follow(match, referee)
        take_table_online(match)
    match.save()
    Seat.objects.bulk_create(seats)
    saving.append(match, referee.appended)
    who = ", ".join(log.mention(seat.player) if seat.player else seat.bot for seat in seats)
    did = "Made a challenge to" if waiting else "Started"
    log.write(by, "start-match", f"{did} match {match.pk} of {match.title}: {who}", season=match.season)
    if match.status == Match.Status.FINISHED:
        outcomes.settle(match)
    return match


def take_table_online(match: Match) -> None:
    Table.objects.filter(pk=match.table_id or 0).update(online=True)


def _check_recordable(season: Season, seats: Sequence[Seat], referee: Referee) -> None:
    """Refuses now what the season would refuse once the match had been played."""
    sides = [SideInput([seats[at].player or Bot(seats[at].bot) for at in side]) for side in _seats_by_side(referee)]
    try:
        teams.check_sides(season, sides)
    except Refusal as refusal:
        dealt = " against ".join("/".join(member.name for member in side.members) for side in sides)
        raise Refusal(
            f"{refusal} Seated in this order, the match would be {dealt}.", remedy="leave-out season"
        ) from None
    groups.check_one_division(season, [seat.player for seat in seats if seat.player])


def _check_again(terms: Terms, seats: Sequence[Seat]) -> None:
    """Dealing is done before the league is locked, so players, the season and the table may have changed since."""
    for seat in seats:
        if seat.player:
            seat.player = players.current(seat.player)
            if seat.player.name_removed and not terms.table:
                raise Refusal(f"{seat.player} has left the league, so can't be given a seat.")
    _refuse_doubles(seats)
    seated = [seat.player for seat in seats if seat.player]
    if terms.season:
        results.check_enrolled(seasons.lock(terms.season), seated)
    if not (table := terms.table):
        return
    reload(table, "That table has been removed. Look at its round again.")
    if not table.round.is_published or set(table.players) != set(seated):
        raise Refusal(f"{table} has just been reseated or taken back. Look at its round again.")
    if other := Match.objects.unfinished().filter(table=table).first():
        state = "has a challenge" if other.status == Match.Status.CHALLENGE else "is already being played"
        raise Refusal(f"{table} {state}: match {other.pk}.", remedy=f"carry-on {other.pk}")
    if tables.result_of(table):
        raise Refusal(f"{table} already has a result. Void that first to play the table again.")
