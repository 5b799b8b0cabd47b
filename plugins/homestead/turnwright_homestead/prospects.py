"""A seat's chance of winning, as a logistic function of a few measures of each side."""

import math
from typing import NamedTuple

import turnwright as tw
from turnwright_homestead import odds
from turnwright_homestead.state import Match
from turnwright_homestead.tables import income_of, leader_of


class Measures(NamedTuple):
    """How one side stands, or what each of these is worth."""

    attack: float
    advanced_attack: float  # Attack, by how near it is to the enemy token.
    best_party: float
    front_party: float
    siege: float  # The best party's attack over its distance from the enemy token.
    guard: float  # The attack by its own token.
    coins: float  # In hand, or spent on units that are travelling.
    income: float
    front: float  # Less the further it is from the enemy token.
    token: float  # Less the further it is from the Overran space.
    sniper_faces: float
    riders: float
    die: float
    initiative: float  # What is left of its turn.


# A logistic fit to greedy bots' matches, in which no asset may count as a burden.
WEIGHTS = {
    "town": Measures(
        attack=0.048,
        advanced_attack=0.061,
        best_party=0.029,
        front_party=0,
        siege=0.077,
        guard=0,
        coins=0.214,
        income=0.047,
        front=0.078,
        token=0.059,
        sniper_faces=0.292,
        riders=0.112,
        die=0.218,
        initiative=0,
    ),
    "desert": Measures(
        attack=0.027,
        advanced_attack=0,
        best_party=0.013,
        front_party=0.01,
        siege=0.046,
        guard=0.004,
        coins=0.02,
        income=0.075,
        front=0,
        token=0.113,
        sniper_faces=0,
        riders=0,
        die=0.263,
        initiative=0.035,
    ),
}


def chance_of_winning(match: Match, seat: int) -> float:
    if not all(army.character for army in match.state.armies):
        return 0.5
    weighed = zip(WEIGHTS[match.options["map"]], measures(match, seat), measures(match, 1 - seat), strict=True)
    lead = sum([weight * (ours - theirs) for weight, ours, theirs in weighed])
    return 0.5 + math.tanh(lead / 2) / 2


def measures(match: Match, seat: int) -> Measures:
    state, tables, ground = match.state, match.tables, match.tables.ground
    army, enemy, leader = state.armies[seat], state.armies[1 - seat], leader_of(match, seat)
    by_space, lines = odds.strengths(tables, army), tw.spaces_in(army.manned)
    to_go, home = ground.distances[enemy.token], ground.distances[army.token]
    span = ground.distances[ground.starts[0]][ground.starts[1]]
    parties = {at: sum([by_space[one] for one in odds.best_party(tables, by_space, at)]) for at in lines}
    front = min(lines, key=to_go.__getitem__)
    mean_roll = sum([face.number for face in leader.die]) / len(leader.die)
    has_yet_to_roll = match.phase in ("place", "buy", "move", "roll")
    return Measures(
        attack=sum(by_space),
        advanced_attack=sum([by_space[at] * (1 - to_go[at] / span) for at in lines]),
        best_party=max(parties.values()),
        front_party=parties[front],
        siege=max([parties[at] / to_go[at] for at in lines]),
        guard=sum([by_space[at] for at in lines if home[at] <= 1]),
        coins=army.coins + sum([leader.costs[kind] * number for kind, number in army.travelling.items()]),
        income=income_of(match, seat),
        front=-to_go[front],
        token=-home[ground.goals[seat]],
        sniper_faces=sum([face.icon in tables.snipers and bool(army.in_play(face.icon)) for face in leader.die]),
        riders=sum([len(mount.riders) for mount in army.mounts]),
        die=mean_roll + (leader.attack_bonus + leader.defence_bonus) / 2,
        initiative=state.moves_left + has_yet_to_roll if match.turn == seat else 0,
    )
