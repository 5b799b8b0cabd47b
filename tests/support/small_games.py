"""Three tiny games without combat: sealed bids, one that the lowest score wins, and one that everyone can lose."""

from dataclasses import dataclass, field

import turnwright as tw


@dataclass
class State:
    points: list[int]
    coins: list[int]
    bids: list[tuple[int, int]] = field(default_factory=list)


class Hooks:
    """Each seat in turn takes the game's one phase."""

    def __init__(self, phase):
        self.phase = phase

    @tw.hook
    def setup(self, match):
        return State([0] * match.seats, [6] * match.seats)

    @tw.hook
    def turn_phases(self, match):
        return [(self.phase, seat) for seat in range(match.seats)]

    @tw.hook
    def scoring(self, match):
        return match.state.points

    @tw.hook
    def view(self, match, seat):
        return {"coins": list(match.state.coins)}


class Bid(tw.Phase):
    name = "bid"
    simultaneous = True

    def moves(self, match, seat):
        return [f"bid {coins}" for coins in range(match.state.coins[seat] + 1)]

    def play(self, match, seat, move):
        state, coins = match.state, int(move.split()[1])
        state.coins[seat] -= coins
        state.bids.append((coins, seat))
        if len(state.bids) == match.seats:
            (best, winner), (second, _), *_ = sorted(state.bids, reverse=True)
            state.points[winner] += best > second
            state.bids = []


class Stroke(tw.Phase):
    name = "stroke"

    def moves(self, match, seat):
        return ["putt", "chip", "hack"]

    def play(self, match, seat, move):
        match.state.points[seat] += 1 + self.moves(match, seat).index(move)


class Bail(tw.Phase):
    name = "bail"

    def moves(self, match, seat):
        return ["bail", "rest", "scuttle"]

    def play(self, match, seat, move):
        match.state.points[seat] += {"bail": 1, "rest": 0, "scuttle": -9}[move]


class Afloat(Hooks):
    @tw.hook
    def roles(self, match):
        return [tw.Role("Crew", 0 if match.options["together"] else None)] * match.seats

    @tw.hook
    def outcome(self, match, scores):
        if min(scores) < 0:
            return tw.Outcome.lost(match.seats, "sunk")
        return tw.Outcome(tw.ranks_by([0] * match.seats), "dry") if min(scores) >= 2 else None


def small_game(name, phase, hooks=Hooks, **declared):
    facts = {"min_players": 2, "max_players": 3, "round_limit": 3, "state": State, "rules": "See its phase."}
    return tw.Game(id=name, title=name.title(), hooks=hooks(phase.name), phases=[phase], **facts | declared)


AUCTION = small_game("auction", Bid())
GOLF = small_game("golf", Stroke(), lowest_wins=True)
LEAK = small_game(
    "leak", Bail(), Afloat, min_players=1, everyone_can_lose=True, options=[tw.Option("together", True, "One crew.")]
)
