"""The map, the players' stocks and a seat's hand as a tabletop."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import turnwright as tw
from turnwright_warcraft import forces
from turnwright_warcraft.battle import armies
from turnwright_warcraft.battle.combat import highest_hit
from turnwright_warcraft.drawing import army_line, goal, is_barren
from turnwright_warcraft.narration import wording
from turnwright_warcraft.pieces import CAPTIVE, KINDS, UNITS
from turnwright_warcraft.state import Fighter, Match

ICONS = Path(__file__).with_name("icons")


def _kind(name: str, text: str, symbol: str, tone: str = "plain") -> tw.Kind:
    return tw.Kind(name, text, symbol=symbol, icon=ICONS / f"{name}.svg", tone=tone)


THINGS = {
    "melee": _kind("melee", "Strikes last in each round of battle, and can't hit flyers.", "m"),
    "ranged": _kind("ranged", "Shoots first in each round of battle.", "r"),
    "flying": _kind("flying", "Attacks after the ranged units, and crosses mountains.", "f"),
    "worker": _kind("worker", "Harvests and builds. It dies if enemy units hold its hex.", "w"),
    "captive": _kind("captive", "Bring it to your town to win.", "c"),
    "outpost": _kind("outpost", "New pieces may be deployed here.", "^"),
    "town": _kind(
        "town", "New pieces start here. Its owner is out if enemies hold it two rounds running.", "T", "orange"
    ),
    "mine": _kind("mine", "Workers harvest gold. A 3 depletes it, and a second exhausts it.", "$", "yellow"),
    "forest": _kind("forest", "Workers harvest lumber. A 3 depletes it, and a second exhausts it.", "♣", "green"),
    "mountain": _kind("mountain", "Only flyers may enter.", "/\\", "brown"),
    "objective": _kind("objective", "Its points go to the side whose units alone stand here.", "!", "magenta"),
    "gate": _kind("gate", "End your Move here, with under 3 enemy units beside it, to win.", "G", "magenta"),
    "jail": _kind("jail", "Hold it with your units to free your captive.", "J", "cyan"),
    "barren": tw.Kind("barren", "Nothing can be harvested here.", symbol="-", tone="dim"),
    "wall": tw.Kind("wall", "Stops all but flyers from crossing or joining a battle.", tone="strong"),
}


def describe_table(match: Match, seat: int | None) -> tw.Tabletop:
    names, walls = match.tables.names, match.tables.layout.walls
    spaces, pieces = list(_hexes(match)), list(_pieces(match))
    present = {*(space.terrain for space in spaces), *(piece.kind for piece in pieces), *(["wall"] if walls else [])}
    return tw.Tabletop(
        kinds={name: kind for name, kind in THINGS.items() if name in present},
        spaces=spaces,
        pieces=pieces,
        links=[tw.Link(names[one], names[other], "wall", is_barrier=True) for one, other in walls if one < other],
        owners=[_owner(match, owner) for owner in range(len(match.state.players))],
        cards=[] if seat is None else _hand(match, seat),
        dice=list(_volleys(match)),
        notes=list(_notes(match)),
    )


def _hexes(match: Match) -> Iterator[tw.Space]:
    layout = match.tables.layout
    left, top = (min(along) for along in zip(*layout.places, strict=True))
    for hex, (x, y) in enumerate(layout.places):
        is_depleted = match.state.depletion[hex] and not is_barren(match, hex)
        note = f"★{layout.points[hex]}" if layout.points[hex] else "low" if is_depleted else ""
        yield tw.Space(layout.names[hex], (x - left) / 2, y - top, shape="hex", terrain=_terrain(match, hex), note=note)


def _terrain(match: Match, hex: int) -> str:
    tables = match.tables
    if hex == tables.gate:
        return "gate"
    if hex in tables.prisons:
        return "jail"
    if is_barren(match, hex):
        return "barren"
    if tables.layout.terrain[hex] == "plain":
        return "objective" if tables.points[hex] else ""
    return tables.layout.terrain[hex]


def _pieces(match: Match) -> Iterator[tw.Piece]:
    battle = match.state.battle
    fallen = Counter(unit for army in (battle.armies if battle else ()) for unit in army.fallen)
    for owner, player in enumerate(match.state.players):
        for kind, stacks in enumerate(player.pieces):
            note = _prowess(match, owner, kind) if kind in UNITS else ""
            for hex, count in sorted(stacks.items()):
                yield tw.Piece(
                    KINDS[kind], match.tables.names[hex], owner, count - fallen[Fighter(owner, kind, hex)], note
                )


def _prowess(match: Match, owner: int, kind: int) -> str:
    abilities = map(wording.ability, armies.abilities(match, owner, kind))
    return ", ".join([f"hits on {armies.strength(match, owner, kind)} or less", *abilities])


def _owner(match: Match, seat: int) -> tw.Owner:
    player, tables = match.state.players[seat], match.tables
    faction = tables.factions[player.faction]
    if seat == tables.guards:
        return tw.Owner(faction.name, faction.letter, "cyan")
    team = f", {faction.team.title()}" if tables.has_teams else ""
    stats = {"out since round": player.left_in} if player.left_in else _stats(match, seat)
    return tw.Owner(f"{faction.name} ({tw.who(seat)}{team})", faction.letter, tw.seat_tone(seat), stats)


def _stats(match: Match, seat: int) -> dict[str, str | int]:
    player = match.state.players[seat]
    stats: dict[str, str | int] = {"gold": player.gold, "lumber": player.lumber, "cards": len(player.hand)}
    stats["town"] = match.tables.names[player.town]
    stats["hits on"] = ", ".join(f"{KINDS[kind]} {armies.strength(match, seat, kind)}" for kind in UNITS)
    stats["buildings"] = ", ".join(f"{count} {KINDS[kind]}" for kind, count in enumerate(player.buildings) if count)
    if training := [kind for kind, count in enumerate(player.training) for _ in range(count)]:
        stats["training"] = wording.several(training)
    if player.works:
        stats["at work on"] = tw.listing(wording.work(match, work) for work in player.works)
    if player.reserve[CAPTIVE]:
        stats["captive"] = f"in jail at {match.tables.names[match.tables.prisons[seat]]}"
    return stats


def _hand(match: Match, seat: int) -> list[tw.Card]:
    tables = match.tables
    return [
        tw.Card(card, tables.card_names[card], _card_text(match, card), count=count)
        for card, count in Counter(sorted(match.state.players[seat].hand)).items()
    ]


def _card_text(match: Match, card: str) -> str:
    return f"{wording.sentence(match.tables.effects[card].moment)}: {wording.effect(match, card)}."


def _volleys(match: Match) -> Iterator[tw.Dice]:
    for army in match.state.battle.armies if match.state.battle else ():
        for volley in army.volleys:
            assert volley.seat is not None
            name = match.tables.factions[match.state.players[volley.seat].faction].name
            yield tw.Dice(name, volley.dice, volley.seat, f"hit on {highest_hit(volley)} or less")


def _notes(match: Match) -> Iterator[str]:
    state = match.state
    if battle := state.battle:
        stage = f", {KINDS[battle.phase]} phase" if battle.round else ""
        yield f"Battle at {match.tables.names[battle.hex]}{stage}."
        for army, role in zip(battle.armies, ("Attack", "Defence"), strict=True):
            yield f"{army_line(match, army, role)}."
    for seat, player in enumerate(state.players):
        if player.besieged and not player.left_in:
            how = "is occupied" if forces.is_occupied(state, player, player.town) else "was occupied last round"
            yield f"The town of {tw.who(seat)} {how}."
    if match.round <= 1:
        yield f"To win: {goal(match)}."
