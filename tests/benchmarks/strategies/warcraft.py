"""Simple plans for Warcraft. Where a plan has no opinion, as in a battle, it takes the game's advice."""

from turnwright.bots.simple import choose_greedily
from turnwright_warcraft import forces
from turnwright_warcraft.moves import Play, Step
from turnwright_warcraft.pieces import FLYING, UNITS, WORKER

SOLDIERS = ("train melee", "upgrade melee", "train worker", "build melee")
FLYERS = ("train flying", "train worker", "upgrade flying", "build flying", "train melee")
ARCHERS = ("train ranged", "train worker", "upgrade ranged", "build ranged", "train melee")
MASSED_ARMY = 7


def play(decision, goals=None, shopping=None, speeds=False):
    """Units walk to the nearest of `goals(match, player)`, and a Spend buys the first that it can of `shopping`."""
    match = decision.imagine()
    player = match.state.players[decision.seat]
    cards = [move for move in decision.moves if isinstance(move, Play)]
    if match.phase == "move" and goals:
        return march(decision, match, goals(match, player))
    if match.phase == "spend" and shopping is not None and not cards:
        listed = {str(move): move for move in decision.moves}
        return next(listed[text] for text in (*shopping, "done") if text in listed)
    if speeds and cards and cards[0].card == "fast":
        largest = max(cards, key=lambda card: len(player.pieces_at(*card.target, UNITS)))
        return largest if len(player.pieces_at(*largest.target, UNITS)) > 1 else "pass"
    return choose_greedily(decision)


def march(decision, match, goals, is_allowed=lambda step: True):
    def distance(step, hex):
        ways = match.tables.flights if step.kind == FLYING else match.tables.walks
        return min((ways[goal][hex] for goal in goals), default=0)

    unit_steps = [move for move in decision.moves if isinstance(move, Step) and move.kind in UNITS]
    forward = [step for step in unit_steps if distance(step, step.target) < distance(step, step.source)]
    forward = [step for step in forward if is_allowed(step)]
    if forward:
        units = match.state.side_of(decision.seat).units
        return min(forward, key=lambda step: (distance(step, step.target), -units[step.target]))
    merits = dict(zip(decision.moves, match.advise(), strict=True))
    return max((move for move in decision.moves if move not in unit_steps), key=merits.get)


def enemies(match, player):
    return [other for other in match.state.players[: match.seats] if other.side != player.side and not other.left_in]


def enemy_towns(match, player):
    return [other.town for other in enemies(match, player)]


def never_act(decision):
    """Ends every phase at once, and plays no card."""
    endings = [move for move in decision.moves if str(move) in ("done", "pass")]
    return endings[0] if endings else choose_greedily(decision)


def march_on_the_town(decision):
    """Marches every unit at the enemy's town, and spends as the greedy bot does."""
    return play(decision, enemy_towns)


def rush(decision):
    """Buys only melee units and their upgrades, and sends each at the enemy's town, with Fast when it can."""
    return play(decision, enemy_towns, SOLDIERS, speeds=True)


def mass(decision):
    """Gathers seven melee units at home, or waits for round 6, and then marches on the enemy's town."""

    def goals(match, player):
        army = sum(match.state.sides[player.side].units)
        if army >= MASSED_ARMY or match.round > 5:
            return enemy_towns(match, player)
        return match.tables.layout.paths[player.town]

    return play(decision, goals, SOLDIERS)


def air_raid(decision):
    """Buys flyers, which melee units can't hit, and sends everything at the enemy's town."""
    return play(decision, enemy_towns, FLYERS, speeds=True)


def archers(decision):
    """Buys ranged units, which fire first, and sends everything at the enemy's town."""
    return play(decision, enemy_towns, ARCHERS)


def raid(decision):
    """Hunts the enemy's workers with melee units, and then goes for its town."""

    def goals(match, player):
        return [hex for other in enemies(match, player) for hex in other.pieces[WORKER]] or enemy_towns(match, player)

    return play(decision, goals, SOLDIERS, speeds=True)


def turtle(decision):
    """Keeps every unit in or beside its town, and scores by upgrades and cards."""

    def goals(match, player):
        is_full = not match.state.sides[player.side].room_for(FLYING, player.town)
        has_recruits = any(player.training[kind] for kind in UNITS)
        return match.tables.layout.paths[player.town] if is_full and has_recruits else [player.town]

    return play(decision, goals)


def wall(decision):
    """Fills the objectives of its own half and the middle with units, and attacks nothing else."""

    def goals(match, player):
        walks, side = match.tables.walks, match.state.sides[player.side]
        ours = [
            hex
            for hex, points in enumerate(match.tables.points)
            if points and all(walks[player.town][hex] <= walks[town][hex] for town in enemy_towns(match, player))
        ]
        return [hex for hex in ours if hex != player.town and side.room_for(FLYING, hex)]

    return play(decision, goals)


def grab(decision):
    """Sends one unit to each objective that is empty, holds what it has, and never attacks."""
    match = decision.imagine()
    if match.phase != "move":
        return choose_greedily(decision)
    state, points = match.state, match.tables.points
    player, units = state.players[decision.seat], state.side_of(decision.seat).units
    empty = [hex for hex, worth in enumerate(points) if worth and not any(side.units[hex] for side in state.sides)]

    def is_allowed(move):
        is_garrison = points[move.source] and units[move.source] == 1
        return not is_garrison and not forces.is_occupied(state, player, move.target)

    return march(decision, match, empty, is_allowed)


def hoard(decision):
    """Harvests and buys nothing, and moves its first three units as the greedy bot would."""
    return play(decision, shopping=())


STRATEGIES = {
    "pass": never_act,
    "march": march_on_the_town,
    "rush": rush,
    "mass": mass,
    "air-raid": air_raid,
    "archers": archers,
    "raid": raid,
    "turtle": turtle,
    "wall": wall,
    "grab": grab,
    "hoard": hoard,
}
