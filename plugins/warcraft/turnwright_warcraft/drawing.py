"""The hex map and its panels. A hex is two lines: its name and terrain, then its pieces."""

from collections import Counter

import turnwright as tw
from turnwright_warcraft import forces, seating
from turnwright_warcraft.battle import armies
from turnwright_warcraft.narration import wording
from turnwright_warcraft.pieces import CAPTIVE, KINDS, UNITS, WORKER
from turnwright_warcraft.state import EXHAUSTED, NOBODY, Army, Fighter, Match

_SIGNS = "mrfwc^"  # By kind.
_ROW = 3
_ROOFS = {10: "_.--'^'--.", 8: "_.-'^'-."}  # By the width of a hex.
_TONES = {"plain": "dim", "mine": "orange", "forest": "green", "mountain": "brown"}
_WIDEST = 80


def draw_board(match: Match, seat: int | None) -> tw.Board:
    places = match.tables.layout.places
    left, top = min(x for x, _ in places), min(y for _, y in places)
    halves = max(x for x, _ in places) - left + 2
    half = 5 if halves * 5 < _WIDEST else 4
    picture = tw.Board(halves * half + 1, (max(y for _, y in places) - top + 1) * _ROW + 1)
    corners = [((x - left) * half, (y - top) * _ROW) for x, y in places]
    for hex, (x, y) in enumerate(corners):
        _outline(picture, x, y, half, _tone(match, hex))
    for one, other in match.tables.layout.walls:
        if one < other:
            _wall(picture, corners[one], corners[other], half)
    crowded = [hex for hex, (x, y) in enumerate(corners) if not _fill(picture, match, hex, x + 1, y + 1, 2 * half - 1)]
    picture.panel("Key", ["m melee r ranged f flying w worker ^ outpost *points ~depleted" + " #wall" * _walled(match)])
    for hex in crowded:
        picture.panel(match.tables.names[hex], [" ".join(text for text, _ in _occupants(match, hex))])
    picture.panel("Goal", [goal(match)])
    for owner in range(match.seats):
        _player_panel(picture, match, owner)
    if seat is not None:
        _hand_panel(picture, match, seat)
    _battle_panel(picture, match)
    return picture


def _walled(match: Match) -> bool:
    return bool(match.tables.layout.walls)


def _tone(match: Match, hex: int) -> str:
    layout = match.tables.layout
    if hex in layout.towns:
        return tw.seat_tone(layout.towns.index(hex))
    if layout.points[hex] or hex == match.tables.gate:
        return "magenta"
    return "dim" if is_barren(match, hex) else _TONES[layout.terrain[hex]]


def is_barren(match: Match, hex: int) -> bool:
    is_site = match.tables.layout.terrain[hex] in ("mine", "forest")
    return is_site and (match.state.depletion[hex] == EXHAUSTED or not match.tables.yields[hex])


def _outline(picture: tw.Board, x: int, y: int, half: int, tone: str) -> None:
    roof, side = _ROOFS[2 * half], "|" + " " * (2 * half - 1) + "|"
    picture.art(x, y, "\n".join([" " + roof[1:], side, side, " " + roof[half + 1 :] + roof[:half]]))
    west, middle, east = x + 0.5, x + half + 0.5, x + 2 * half + 0.5
    picture.area([(west, y + 1), (middle, y), (east, y + 1), (east, y + 3), (middle, y + 4), (west, y + 3)], tone)


def _wall(picture: tw.Board, one: tuple[int, int], other: tuple[int, int], half: int) -> None:
    """`other` is the hex to the east, or one of those in the row below."""
    x, y = other
    if y == one[1]:
        picture.art(x, y + 1, "#\n#", "strong")
        ends = [(x + 0.5, y + 1), (x + 0.5, y + 3)]
    elif x > one[0]:
        picture.art(x + 1, y, "#" * (half - 1), "strong")
        ends = [(x + 0.5, y + 1), (x + half + 0.5, y)]
    else:
        picture.art(x + half + 1, y, "#" * (half - 1), "strong")
        ends = [(x + half + 0.5, y), (x + 2 * half + 0.5, y + 1)]
    for shift in (-0.2, -0.1, 0, 0.1, 0.2):  # Lines side by side make it thicker than an outline.
        picture.path([(across + shift, down) for across, down in ends], "strong")


def _fill(picture: tw.Board, match: Match, hex: int, x: int, y: int, width: int) -> bool:
    """Write in the hex. False if its pieces didn't all fit."""
    name, label = match.tables.names[hex], _terrain(match, hex)
    picture.text(x, y, name, "strong" if match.state.battle and match.state.battle.hex == hex else "plain")
    label = label[: width - len(name)]
    if label:
        picture.text(x + width - len(label), y, label, _tone(match, hex))
    occupants = _occupants(match, hex)
    length = sum(len(text) for text, _ in occupants)
    gap = int(length + len(occupants) - 1 <= width)
    at = max(0, (width - length - gap * (len(occupants) - 1)) // 2)
    for text, tone in occupants:
        if shown := text[: max(0, width - at - (length > width))]:
            picture.text(x + at, y + 1, shown, tone)
        at += len(text) + gap
    if length > width:
        picture.text(x + width - 1, y + 1, "…", "strong")
    return length <= width


def _terrain(match: Match, hex: int) -> str:
    state, tables = match.state, match.tables
    layout, terrain = tables.layout, tables.layout.terrain[hex]
    points = f"*{layout.points[hex]}" if layout.points[hex] else ""
    if hex == tables.gate:
        return "GATE"
    if hex in tables.prisons:
        return "jail " + tables.factions[state.players[tables.prisons.index(hex)].faction].letter + points
    if terrain == "town":
        return "town" + points
    if is_barren(match, hex):
        return "bare" + points
    word = {"plain": "", "mine": "gold", "forest": "wood", "mountain": "/\\/\\"}[terrain]
    return "~" * state.depletion[hex] + word + points


def _occupants(match: Match, hex: int) -> list[tuple[str, str]]:
    found, battle = [], match.state.battle
    fallen = Counter(unit for army in (battle.armies if battle else ()) for unit in army.fallen)
    for seat, player in enumerate(match.state.players):
        counts = [stacks.get(hex, 0) - fallen[Fighter(seat, kind, hex)] for kind, stacks in enumerate(player.pieces)]
        if signs := "".join(sign * count for sign, count in zip(_SIGNS, counts, strict=True)):
            tone = tw.seat_tone(seat) if seat < match.seats else "cyan"
            found.append((match.tables.factions[player.faction].letter + signs, tone))
    return found


def goal(match: Match) -> str:
    tables = match.tables
    if tables.gate != NOBODY:
        return f"end your Move on {tables.names[tables.gate]} with under 3 enemy units beside it (+ are guards)"
    if tables.prisons:
        return "hold the jail with your letter, then walk your captive (c) home"
    return f"{tables.target} points{' as a team' * match.options['teams']}, or hold every enemy town for two rounds"


def _player_panel(picture: tw.Board, match: Match, seat: int) -> None:
    player, tables = match.state.players[seat], match.tables
    faction = tables.factions[player.faction]
    notes = [faction.team.title()] * match.options["teams"] + [f"town {tables.names[player.town]}"]
    if player.besieged:
        notes.append("OCCUPIED" if forces.is_occupied(match.state, player, player.town) else "AT RISK")
    notes += ["first"] * (seating.turn_order(match)[0] == seat)
    title = f"{faction.letter} {faction.name}, {tw.who(seat)} ({', '.join(notes)})"
    if player.left_in:
        picture.panel(title, [f"eliminated in round {player.left_in}"], "dim")
        return
    stock = [f"{player.gold} gold", f"{player.lumber} lumber", tw.plural(len(player.hand), "card")]
    stock += [f"{len(player.face_up)} face up"] * bool(player.face_up)
    if training := [kind for kind, count in enumerate(player.training) for _ in range(count)]:
        stock.append(f"training {wording.several(training)}")
    stock += [f"starting {wording.work(match, work)}" for work in player.works]
    stock += ["captive in jail"] * player.reserve[CAPTIVE]
    tracks = [
        f"{KINDS[kind]} {player.levels[kind]}/{len(faction.strengths[kind])}"
        + "".join(f" {wording.ability(name)}" for name in armies.abilities(match, seat, kind))
        for kind in UNITS
    ]
    buildings = "".join(_SIGNS[kind] * count for kind, count in enumerate(player.buildings)) or "none"
    picture.panel(title, [", ".join(stock), f"levels: {', '.join(tracks)}; buildings: {buildings}"], tw.seat_tone(seat))


def _hand_panel(picture: tw.Board, match: Match, seat: int) -> None:
    held = Counter(sorted(match.state.players[seat].hand))
    cards = [card if count == 1 else f"{card} x{count}" for card, count in held.items()]
    picture.panel("Your hand", [", ".join(cards) or "empty"])


def _battle_panel(picture: tw.Board, match: Match) -> None:
    if (battle := match.state.battle) is not None:
        stage = f", round {battle.round}, {KINDS[battle.phase]} phase" if battle.round else ""
        lines = [army_line(match, army, role) for army, role in zip(battle.armies, ("Attack", "Defence"), strict=True)]
        picture.panel(f"Battle at {match.tables.names[battle.hex]}{stage}", lines, "strong")


def army_line(match: Match, army: Army, role: str) -> str:
    groups = Counter(sorted((fighter.seat, fighter.kind) for fighter in army.fighters))
    parts = [
        f"{match.tables.factions[match.state.players[seat].faction].letter} {count} {KINDS[kind]}"
        f"{'s' * (kind == WORKER and count > 1)} (hit on {armies.strength(match, seat, kind)})"
        for (seat, kind), count in groups.items()
    ] or ["nobody"]
    if dice := [die for volley in army.volleys for die in volley.dice]:
        parts.append(f"rolled {' '.join(map(str, dice))}")
    parts += [f"{len(army.devoured)} devoured"] * bool(army.devoured)
    parts += [f"{len(army.polymorphed)} polymorphed"] * bool(army.polymorphed)
    parts += [f"{army.losses} to lose"] * bool(army.losses)
    return f"{role}: {', '.join(parts)}"
