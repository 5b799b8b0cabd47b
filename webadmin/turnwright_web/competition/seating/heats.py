"""A fixed number of rounds that mix players as widely as possible, whatever their points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import cycle, islice
from random import Random

from turnwright import Refusal
from turnwright.league import Draft, PairingRequest, Round, Table
from turnwright_web.competition.seating.designs import circle, parallel_lines
from turnwright_web.competition.seating.drafts import as_table, fill_tables, players_at, sides_at_each_table
from turnwright_web.competition.seating.history import History
from turnwright_web.competition.seating.mixing import Goal, Mixer
from turnwright_web.competition.seating.pairing import choose_byes, in_draw_order, pair_round
from turnwright_web.competition.seating.plans import Outset, current_plan

MOST_SEATS = 10_000
_SWAPS_TO_WEIGH = 300_000


def pair(request: PairingRequest) -> Draft:
    planned = request.planned_rounds or 0
    if len(request.rounds) < planned and len(request.present) * planned <= MOST_SEATS:
        return schedule(request)[0]
    return pair_round(replace(request, present=in_draw_order(request)))


def schedule(request: PairingRequest) -> list[Draft]:
    players, planned = in_draw_order(request), request.planned_rounds
    if planned is None:
        raise Refusal("Heats can be scheduled only once their number is known. Set the season's number of rounds.")
    sides_at_each_table(len(players), request.sizes, request.team_size)
    if len(players) * planned > MOST_SEATS:
        raise Refusal(
            f"At most {MOST_SEATS // len(players)} heats can be scheduled at once for {len(players)} players. "
            "Plan fewer rounds, or pair one round at a time."
        )
    if len(request.rounds) >= planned:
        return []
    drafts, held = current_plan(request, players, partial(_plan, planned=planned), _followed)
    return list(drafts[len(held) :])


def _followed(drafts: Sequence[Draft], rounds: Sequence[Round]) -> int:
    differing = (index for index, held in enumerate(rounds) if set(held.tables) != set(drafts[index].tables))
    return next(differing, len(rounds))


@lru_cache(maxsize=32)
def _plan(outset: Outset, planned: int) -> Sequence[Draft]:
    random = Random(f"{outset.seed}/{len(outset.rounds)}")
    goal = Goal(outset.players, History(outset.rounds, outset.results), dict(outset.apart))
    mixer = mixed_rounds(outset, goal, planned - len(outset.rounds), random, _SWAPS_TO_WEIGH)
    mixer.seat(random, _SWAPS_TO_WEIGH // 3)
    drafts = []
    for tables in mixer.pools:
        seated = set[int]().union(*map(players_at, tables))
        drafts.append(Draft(tuple(tables), tuple(player for player in outset.players if player not in seated)))
    return drafts if outset.rounds or outset.results or outset.apart else _opening_as_drawn(drafts, outset)


def mixed_rounds(outset: Outset, goal: Goal, count: int, random: Random, budget: int) -> Mixer:
    """`count` rounds for everyone, searched from a known design if one does better than chance."""
    sides = sides_at_each_table(len(outset.players), outset.sizes, outset.team_size)
    starts = [*_known_rounds(outset, sides, count), _dealt_rounds(outset, sides, count, random)]
    mixer = min((Mixer(goal, rounds) for rounds in starts), key=lambda start: start.faults)
    mixer.mix(random, budget)
    return mixer


def _dealt_rounds(outset: Outset, sides: Sequence[int], count: int, random: Random) -> list[list[Table]]:
    history, rounds = History(outset.rounds, ()), []
    for _ in range(count):
        byes = choose_byes(outset.players, len(outset.players) - sum(sides) * outset.team_size, history)
        history.byes.update(byes)
        playing = [player for player in outset.players if player not in byes]
        random.shuffle(playing)
        rounds.append(fill_tables(playing, sides, outset.team_size))
    return rounds


def _known_rounds(outset: Outset, sides: Sequence[int], count: int) -> Iterator[list[list[Table]]]:
    """A design's rounds, with its spare places left empty. Groups take the tables of a round that is then left out."""
    players, team_size, group = outset.players, outset.team_size, dict(outset.apart)
    sizes = [number * team_size for number in sides]
    in_pairs = sizes[0] == 2
    if sum(sizes) < len(players) and (outset.rounds or not in_pairs):
        return  # it would take no account of whose turn it is for a bye
    if in_pairs:
        design = [[list(pair) for pair in pairs] for pairs in circle(len(players))]
    else:
        design = parallel_lines(len(sizes), sizes[0])
    if not design:
        return
    places = dict.fromkeys([*(place for table in design[0] for place in table), *range(len(players))])
    if group:
        first = {number: index for index, number in reversed(list(enumerate(group.values())))}
        players = tuple(sorted(players, key=lambda player: first[group[player]] if player in group else len(group)))
        design = design[1:] if len(design) > 1 and sum(sizes) == len(players) else design
    player_in = dict(zip((place for place in places if place < len(players)), players, strict=True))
    rounds = []
    for seating in design:
        tables = [[player_in[place] for place in table if place in player_in] for table in seating]
        tables.sort(key=len, reverse=True)
        if list(map(len, tables)) == sizes:
            rounds.append([as_table(table, team_size) for table in tables])
    if rounds:
        yield list(islice(cycle(rounds), len(outset.rounds), len(outset.rounds) + count))


def _opening_as_drawn(drafts: Sequence[Draft], outset: Outset) -> list[Draft]:
    """The same schedule with the players renamed, so that its first round seats them in the order of the draw."""
    opening = [*(player for table in drafts[0].tables for player in players_at(table)), *drafts[0].byes]
    renamed = dict(zip(opening, outset.players, strict=True)).__getitem__
    return [
        Draft(
            tuple(tuple(tuple(map(renamed, side)) for side in table) for table in draft.tables),
            tuple(map(renamed, draft.byes)),
        )
        for draft in drafts
    ]
