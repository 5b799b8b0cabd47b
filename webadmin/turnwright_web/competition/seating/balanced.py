"""A round robin at larger tables or with rotating partners: a whole design, with as many games for everyone."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations, count, islice
from math import comb
from random import Random

from turnwright import Refusal
from turnwright.league import Draft, PairingRequest, Round, Table
from turnwright_web.competition.seating.designs import Seating, projective_plane
from turnwright_web.competition.seating.differences import shifted_design
from turnwright_web.competition.seating.drafts import (
    as_table,
    players_at,
    sides_allowed,
    sides_at_each_table,
    table_sizes,
)
from turnwright_web.competition.seating.heats import mixed_rounds
from turnwright_web.competition.seating.history import History, Tally, all_met, kept_apart
from turnwright_web.competition.seating.mixing import Goal, Mixer
from turnwright_web.competition.seating.packing import first_fit, pack
from turnwright_web.competition.seating.pairing import in_draw_order
from turnwright_web.competition.seating.plans import Outset, active_players, current_plan, outset

MOST_SEATS = 2_500
MOST_TO_MEET = 64
_CANDIDATES = 64
_SWAPS_TO_WEIGH = 100_000
_NUMBERS_TO_TRY = 6


def schedule(request: PairingRequest, cycles: int) -> list[Draft]:
    """The design's remaining tables. One that needs an absent player is put off, so that the design survives."""
    here = [player for player in in_draw_order(request) if player not in request.withdrawn]
    sides_at_each_table(len(here), request.sizes, request.team_size)
    _check(request, cycles)
    left = _tables_left(request, cycles)
    playable = [table for table in left if set(here).issuperset(players_at(table))]
    if left and not playable:
        raise Refusal(
            "Every game left in the round robin needs someone who is absent. Wait for them, or withdraw them."
        )
    drafts = []
    for tables in first_fit(playable):
        seated = set[int]().union(*map(players_at, tables))
        drafts.append(Draft(tuple(tables), waiting=tuple(player for player in here if player not in seated)))
    return drafts


def is_complete(request: PairingRequest, cycles: int) -> bool:
    now = _now(request)
    history = History(now.rounds, now.results)
    if request.games_each is not None:
        if not (now.rounds or now.results) or is_too_large(request, cycles):
            return False
        return not _fit(now, _games_due(now, history, request.games_each))[1]
    if not all_met(now.players, _owed_tally(now, history), request.apart, cycles):
        return False
    return is_too_large(request, cycles) or not _tables_left(request, cycles)


def is_too_large(request: PairingRequest, cycles: int) -> bool:
    now = _now(request)
    if request.games_each is None and len(now.players) > MOST_TO_MEET:
        return True
    return len(now.players) * (request.games_each or _fewest_games(now, History((), ()), cycles)) > MOST_SEATS


def _now(request: PairingRequest) -> Outset:
    return outset(request, active_players(request), len(request.rounds))


def _check(request: PairingRequest, cycles: int) -> None:
    """Refuse a design that can't exist. Once play has begun, the games are evened out as far as they can be."""
    now, games = _now(request), request.games_each
    players = len(now.players)
    if is_too_large(request, cycles):
        raise Refusal(
            f"This round robin of {players} players is too large to schedule. "
            f"Set at most {MOST_SEATS // players} games each, or split the players into divisions."
        )
    if games is not None and (games < 1 or not (now.rounds or _fills_tables(now, players * games))):
        fewer = [number for number in range(1, games) if _fills_tables(now, players * number)][-1:]
        more = next(number for number in count(max(1, games + 1)) if _fills_tables(now, players * number))
        span = " to ".join(map(str, sorted(set(request.sizes))))
        raise Refusal(
            f"{players} players with {games} game{'s' * (games != 1)} each can't fill tables of {span} exactly. "
            f"Give each player {' or '.join(map(str, [*fewer, more]))} games, or change the table sizes."
        )


def _tables_left(request: PairingRequest, cycles: int) -> list[Table]:
    now = _now(request)
    history = History(now.rounds, now.results)
    met = request.games_each is None and all_met(now.players, _owed_tally(now, history), request.apart, cycles)
    if met and len({history.games(player) for player in now.players}) == 1:
        return []
    plan = partial(_plan, cycles=cycles, games_each=request.games_each)
    drafts, held = current_plan(request, now.players, plan, _followed, try_first_round=True)
    played = Counter(_key(table) for past in held for table in past.tables)
    left = []
    for table in (table for draft in drafts for table in draft.tables):
        played[_key(table)] -= 1
        if played[_key(table)] < 0:
            left.append(table)
    if left or met or not held:
        return left
    # Results may differ from the tables that were drafted, and leave something owed.
    return [table for draft in plan(now) for table in draft.tables]


def _key(table: Table) -> frozenset[frozenset[int]]:
    return frozenset(map(frozenset, table))


def _followed(drafts: Sequence[Draft], rounds: Sequence[Round]) -> int:
    """A design is kept to for as long as its tables are played, in any order."""
    left = Counter(_key(table) for draft in drafts for table in draft.tables)
    for index, held in enumerate(rounds):
        left.subtract(map(_key, held.tables))
        if any(left[_key(table)] < 0 for table in held.tables):
            return index
    return len(rounds)


@lru_cache(maxsize=32)
def _plan(start: Outset, cycles: int, games_each: int | None) -> Sequence[Draft]:
    random, history = Random(f"{start.seed}/{len(start.rounds)}"), History(start.rounds, start.results)
    goal = Goal(start.players, history, dict(start.apart), cycles)
    mixer = None
    for games in [games_each] if games_each else islice(_numbers_of_games(start, history, cycles), _NUMBERS_TO_TRY):
        mixer = _best_design(start, goal, games, random)
        if not mixer.faults.unmet if mixer else all_met(start.players, _owed_tally(start, history), goal.apart, cycles):
            break
    if mixer is None:
        return []
    mixer.seat(random, _SWAPS_TO_WEIGH // 5)
    return [Draft(tuple(tables)) for tables in pack([table for pool in mixer.pools for table in pool], random)]


def _owed_tally(start: Outset, history: History) -> Tally:
    return history.partnered if start.team_size > 1 else history.opposed


def _fewest_games(start: Outset, history: History, cycles: int) -> int:
    """A number of games each below which everyone can't have met everyone."""
    tally, apart = _owed_tally(start, history), dict(start.apart)
    met_in_a_game = max(1, (start.team_size if start.team_size > 1 else min(start.sizes[1], len(start.players))) - 1)
    fewest = 0
    for one in start.players:
        others = [other for other in start.players if other != one and not kept_apart(apart, one, other)]
        owed = sum(max(0, cycles - tally[one].get(other, 0)) for other in others)
        fewest = max(fewest, history.games(one) - (-owed // met_in_a_game))
    return fewest


def _numbers_of_games(start: Outset, history: History, cycles: int) -> Iterator[int]:
    """The games each that are worth trying, from the fewest: those that fill the tables exactly, if any do."""

    def is_exact(games: int) -> bool:
        return _fills_tables(start, sum(_games_due(start, history, games).values()))

    fewest = _fewest_games(start, history, cycles)
    any_exact = any(map(is_exact, range(fewest + 1, fewest + 1 + start.sizes[1])))
    games = fewest
    while True:
        if is_exact(games) or not any_exact:
            yield games
            games += (games - fewest) // 3  # a large field would otherwise take many searches
        games += 1


def _games_due(start: Outset, history: History, games: int) -> dict[int, int]:
    return {player: max(0, games - history.games(player)) for player in start.players}


def _sides(start: Outset, seats: int, players: int) -> list[int]:
    smallest, largest = sides_allowed(start.sizes, start.team_size)
    largest = min(largest, players // start.team_size)
    return table_sizes(seats // start.team_size, smallest, largest) if smallest <= largest else []


def _fills_tables(start: Outset, seats: int) -> bool:
    return sum(_sides(start, seats, len(start.players))) * start.team_size == seats


def _fit(start: Outset, due: Mapping[int, int]) -> tuple[dict[int, int], list[int]]:
    """As many of the games due as fill tables, and the sides at each of those. Nobody gets more than is due."""
    games = dict(due)
    while True:
        sides = _sides(start, sum(games.values()), sum(map(bool, games.values())))
        if not sides:
            return {}, []
        keenest = max(games, key=games.__getitem__)
        if games[keenest] > len(sides):
            games[keenest] -= 1
        elif spare := sum(games.values()) - sum(sides) * start.team_size:
            for player in sorted(games, key=lambda player: (games[player] - due[player], games[player]))[-spare:]:
                games[player] = max(0, games[player] - 1)
        else:
            return games, sides


def _best_design(start: Outset, goal: Goal, games: int, random: Random) -> Mixer | None:
    best = None
    for mixer in _designs(start, goal, games, random):
        if best is None or mixer.faults < best.faults:
            best = mixer
        if not (best.faults.together or best.faults.uneven):
            break
    return best


def _designs(start: Outset, goal: Goal, games: int, random: Random) -> Iterator[Mixer]:
    """Ways to bring everyone up to `games`. Those that take the fewest rounds or the least search come first."""
    players, team_size = start.players, start.team_size
    due, sides = _fit(start, _games_due(start, goal.history, games))
    if not sides:
        return
    in_full_rounds = len(set(due.values())) == 1 and _fills_tables(start, len(players))
    if in_full_rounds:
        yield mixed_rounds(start, goal, due[players[0]], random, 0)
    known = []
    if set(due.values()) == {games} and sides[0] == sides[-1]:
        for design in _known_designs(len(players), sides[0] * team_size, team_size, games):
            tables = [as_table([players[place] for place in table], team_size) for table in design]
            known.append(Mixer(goal, [tables]))
            yield known[-1]
    if in_full_rounds:
        yield mixed_rounds(start, goal, due[players[0]], random, _SWAPS_TO_WEIGH)
    if team_size > 1 and known:
        # A search from nothing would seldom find partners as even as these, or rounds as full.
        [tables] = min(known, key=lambda each: each.faults).pools
        mixer = Mixer(goal, first_fit(tables) if len(players) % (sides[0] * team_size) < 2 else [tables])
    else:
        mixer = Mixer(goal, [_dealt_tables(goal, due, sides, team_size, random)])
    mixer.mix(random, _SWAPS_TO_WEIGH)
    yield mixer


def _known_designs(players: int, size: int, team_size: int, games: int) -> Iterator[Seating]:
    """Constructions with `games` each, or with a fraction of that and repeated."""
    for repeats in (number for number in range(games, 0, -1) if games % number == 0):
        each = games // repeats
        if team_size == 1 and each == comb(players - 1, size - 1):
            yield [list(table) for table in combinations(range(players), size)] * repeats
        if team_size == 1 and each == size and players == size * (size - 1) + 1 and (plane := projective_plane(size)):
            yield plane * repeats
        can_be_even = each * ((team_size if team_size > 1 else size) - 1) % (players - 1) == 0
        if (repeats == 1 or can_be_even) and (design := shifted_design(players, size, team_size, each)):
            yield design * repeats


def _dealt_tables(goal: Goal, due: Mapping[int, int], sides: Sequence[int], size: int, random: Random) -> list[Table]:
    """Fill each seat with whoever has least been with those already at the table, or can't miss another table."""
    left, tables = dict(due), []
    opposed = {player: Counter(goal.history.opposed[player]) for player in due}
    partnered = {player: Counter(goal.history.partnered[player]) for player in due}
    for index, number in enumerate(sides):
        queue = sorted(filter(left.get, left), key=lambda player: (-left[player], random.random()))[:_CANDIDATES]
        seated: list[int] = []
        for place in range(number * size):
            opponents, partners = seated[: place - place % size], seated[place - place % size :]
            claims = [
                (
                    left[player] < len(sides) - index,
                    sum(kept_apart(goal.apart, player, other) for other in seated) if goal.apart else 0,
                    sum(partnered[player][other] for other in partners),
                    sum(opposed[player][other] for other in opponents),
                )
                for player in queue
            ]
            player = queue.pop(claims.index(min(claims)))
            for tally, company in (opposed, opponents), (partnered, partners):
                tally[player].update(company)
                for other in company:
                    tally[other][player] += 1
            left[player] -= 1
            seated.append(player)
        tables.append(as_table(seated, size))
    return tables
