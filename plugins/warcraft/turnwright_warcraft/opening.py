"""The opening position."""

from turnwright_warcraft import decks, forces
from turnwright_warcraft.narration import field_events as events
from turnwright_warcraft.options import TEAM_SIZE, TEAMS
from turnwright_warcraft.pieces import KINDS, TRAINED, UNITS
from turnwright_warcraft.state import NOBODY, Match, Player, Side, State
from turnwright_warcraft.tables import GUARDS


def opening(match: Match) -> State:
    tables, hexes = match.tables, len(match.tables.names)
    factions = _factions(match)
    teams = [TEAMS.index(tables.factions[name].team) for name in factions] if match.options["teams"] else None
    players = [_player(match, name, teams[seat] if teams else seat, seat) for seat, name in enumerate(factions)]
    sides = [
        Side(tuple(seat for seat, player in enumerate(players) if player.side == side), [0] * hexes, [0] * hexes)
        for side in range(len(TEAMS) if teams else match.seats)
    ]
    first = match.chance.pick(range(match.seats))
    match.state = state = State(players, sides, first, [0] * match.seats, [NOBODY] * hexes, [0] * hexes)
    for seat, player in enumerate(players):
        match.report(events.seated, seat)
        _station(match, player, (*tables.setup.units.counts, tables.setup.workers), player.town)
        for _ in range(tables.setup.cards):
            decks.draw(match, seat)
    _post_guards(match)
    match.report(events.goes_first, first)
    return state


def _factions(match: Match) -> list[str]:
    tables = match.tables
    if match.options["factions"]:
        return str(match.options["factions"]).split(",")
    if not match.options["teams"]:
        bag = list(tables.dealt)
        return [match.chance.draw(bag) for _ in range(match.seats)]
    bags = [[name for name in tables.dealt if tables.factions[name].team == team] for team in TEAMS]
    order = match.chance.shuffled(range(len(TEAMS)))
    return [match.chance.draw(bags[team]) for _ in range(TEAM_SIZE) for team in order]


def _player(match: Match, faction: str, side: int, seat: int) -> Player:
    tables, setup = match.tables, match.tables.setup
    return Player(
        faction=faction,
        side=side,
        town=tables.layout.towns[seat],
        gold=setup.gold,
        lumber=setup.lumber,
        pieces=[{} for _ in KINDS],
        reserve=list(tables.supply),
        levels=[1] * len(UNITS),
        buildings=[setup.buildings.get(KINDS[kind], 0) for kind in TRAINED],
        training=[0] * len(TRAINED),
        deck=sorted(tables.factions[faction].deck),
    )


def _station(match: Match, player: Player, counts: tuple[int, ...], hex: int) -> None:
    for kind, count in enumerate(counts):
        for _ in range(count):
            forces.muster(match, player, kind, hex)


def _post_guards(match: Match) -> None:
    state, scenario, hexes = match.state, match.tables.scenario, len(match.tables.names)
    if not (scenario and scenario.guards):
        return
    reserve = [sum(post.counts[kind] for post in scenario.guards) if kind in UNITS else 0 for kind in range(len(KINDS))]
    levels, none = [scenario.guard_level] * len(UNITS), [0] * len(TRAINED)
    guards = Player(GUARDS, len(state.sides), NOBODY, 0, 0, [{} for _ in KINDS], reserve, levels, none, none[:], [])
    state.players.append(guards)
    state.sides.append(Side((), [0] * hexes, [0] * hexes))
    for post in scenario.guards:
        _station(match, guards, post.counts, match.tables.layout.hex_named(post.at))
