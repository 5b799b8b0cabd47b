"""A seat's chance of winning, as a logistic function of a few measures of each side."""

import math

import turnwright as tw
from turnwright_homestead import odds
from turnwright_homestead.state import Match
from turnwright_homestead.tables import leader_of

# In the order of `measures`. A logistic fit to greedy bots' matches, adjusted so that no asset counts as a burden.
WEIGHTS = {
    "town": (0.08, 0.08, 0.11, 0.0, 0.01, 0.01, 0.2, 0.18, 0.0, 0.04, 0.15, 0.06, 0.35, 0.0),
    "desert": (0.06, 0.0, 0.0, 0.0, 0.13, 0.02, 0.06, 0.0, 0.12, 0.1, 0.05, 0.0, 0.5, 0.06),
}


def chance_of_winning(match: Match, seat: int) -> float:
    if not all(army.character for army in match.state.armies):
        return 0.5
    weighed = zip(WEIGHTS[match.options["map"]], measures(match, seat), measures(match, 1 - seat), strict=True)
    lead = sum([weight * (ours - theirs) for weight, ours, theirs in weighed])
    return 0.5 + math.tanh(lead / 2) / 2


def measures(match: Match, seat: int) -> tuple[float, ...]:
    state, tables, ground = match.state, match.tables, match.tables.ground
    army, enemy, leader = state.armies[seat], state.armies[1 - seat], leader_of(match, seat)
    by_space, lines = odds.strengths(tables, army), tw.spaces_in(army.manned)
    to_go, home = ground.distances[enemy.token], ground.distances[army.token]
    span = ground.distances[ground.starts[0]][ground.starts[1]]
    parties = {at: sum([by_space[one] for one in odds.best_party(tables, by_space, at)]) for at in lines}
    front = min(lines, key=to_go.__getitem__)
    siege = max([parties[at] / to_go[at] for at in lines])
    return (
        sum(by_space),
        sum([by_space[at] * (1 - to_go[at] / span) for at in lines]),  # Attack, by how near it is to the enemy token.
        max(parties.values()),
        parties[front],
        siege,
        sum([by_space[at] for at in lines if home[at] <= 1]),  # The token's guard.
        army.coins + sum([leader.costs[kind] * number for kind, number in army.travelling.items()]),
        ground.income(seat, army) + leader.extra_income,
        -to_go[front],
        -ground.distances[army.token][ground.goals[seat]],
        sum([face.icon in tables.snipers and bool(army.in_play(face.icon)) for face in leader.die]),
        sum([len(mount.riders) for mount in army.mounts]),
        sum([face.number for face in leader.die]) / len(leader.die) + (leader.attack_bonus + leader.defence_bonus) / 2,
        (match.turn == seat) * (state.moves_left + (match.phase in ("place", "buy", "move", "roll"))),
    )
