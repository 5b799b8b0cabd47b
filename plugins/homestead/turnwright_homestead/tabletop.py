"""The street or the desert as a tabletop. `kinds` has what its pieces look like, and `picks` what the moves touch."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import turnwright as tw
from turnwright_homestead import kinds, picks
from turnwright_homestead.combat import is_gathering_aid
from turnwright_homestead.details import Spill
from turnwright_homestead.maps import Ground
from turnwright_homestead.narration import phrases
from turnwright_homestead.odds import strengths
from turnwright_homestead.state import TOKEN, Match, Mount
from turnwright_homestead.tables import Tables, income_of, leader_of

STREET_WIDTH = 13  # In units, of which a terminal of 80 columns has room for this many.


def describe_table(match: Match, seat: int | None) -> tw.Tabletop:
    table = tw.Tabletop(kinds=_kinds(match), owners=[_player(match, each) for each in (0, 1)])
    if not all(army.character for army in match.state.armies):
        table.cards = list(_characters_on_offer(match))
        return table
    ground = match.tables.ground
    table.owners = [*table.owners, tw.Owner("Bank", "$", "yellow", {"coins": match.state.bank})]
    table.pieces = [piece for each in (0, 1) for piece in _pieces(match, each)]
    table.cards = list(_cards(match))
    table.dice = list(_dice(match))
    table.notes = _notes(match)
    if ground.is_grid:
        table.spaces = _desert(ground)
        table.columns = [name[0] for name in ground.names[: ground.grid.width]]
        table.rows = [name[1:] for name in ground.names[:: ground.grid.width]]
    else:
        table.spaces = _street_with_strengths(match)
    return table


def _kinds(match: Match) -> dict[str, tw.Kind]:
    tables = match.tables
    found = dict(kinds.fixed_kinds(tables))
    for army in match.state.armies:
        for mount in army.mounts:
            name = mount.piece.name
            found[name] = kinds.mount_kind(tables, name)
            for rider in mount.riders:
                found[kinds.piece_key(name, rider)] = kinds.rider_kind(tables, rider)
    return found


def _player(match: Match, seat: int) -> tw.Owner:
    army, mark, tone = match.state.armies[seat], kinds.SIDE_NAMES[seat][0], tw.seat_tone(seat)
    if not army.character:
        return tw.Owner(tw.who(seat), mark, tone)
    return tw.Owner(tw.who(seat), mark, tone, {"coins": army.coins, "income": income_of(match, seat)})


def _terrain(ground: Ground, space: int) -> str:
    if space in ground.goals:
        return kinds.GOALS[ground.goals.index(space)]
    return kinds.TERRAIN.get(ground.terrain[space], "") if ground.is_grid else kinds.STREET


@lru_cache(maxsize=64)
def _desert(ground: Ground) -> list[tw.Space]:
    squares = []
    for square, name in enumerate(ground.names):
        row, column = divmod(square, ground.grid.width)
        squares.append(tw.Space(name, column, row, label="", terrain=_terrain(ground, square)))
    return squares


@lru_cache(maxsize=64)
def _street(ground: Ground) -> list[tw.Space]:
    """It runs down the page, so that each space has a whole line for its pieces."""
    return [
        tw.Space(name, 0, space, width=STREET_WIDTH, terrain=_terrain(ground, space))
        for space, name in enumerate(ground.names)
    ]


def _street_with_strengths(match: Match) -> list[tw.Space]:
    spaces = list(_street(match.tables.ground))
    for army in match.state.armies:
        for space, attack in enumerate(strengths(match.tables, army)):
            if attack:
                spaces[space] = replace(spaces[space], note=f"(attack {attack})")
    return spaces


def _pieces(match: Match, seat: int) -> Iterator[tw.Piece]:
    """The token, those on foot, and then each mount with its riders after it."""
    state, army, names = match.state, match.state.armies[seat], match.tables.ground.names
    is_moving = _is_in(match, "move") and match.seat == seat
    if not army.is_beaten:
        yield tw.Piece(TOKEN, names[army.token], seat, note="has moved" if is_moving and state.token_has_moved else "")
    for piece, count in sorted(Counter(army.foot).items()):
        moved = count - state.ready.count(piece) if is_moving else 0
        yield tw.Piece(piece.name, names[piece.space], seat, count, f"{moved} moved" if moved else "")
    for mount in army.mounts:
        yield from _mount_and_riders(match.tables, seat, mount, has_moved=is_moving and mount.has_moved)


def _mount_and_riders(tables: Tables, seat: int, mount: Mount, *, has_moved: bool) -> Iterator[tw.Piece]:
    name, space = mount.piece.name, tables.ground.names[mount.piece.space]
    load = f"with {phrases.titles(tables, mount.riders)}" if mount.riders else "empty"
    facts = [load, *(["has moved"] if has_moved else []), phrases.unit_figures(tables, mount.kind)]
    yield tw.Piece(name, space, seat, note="; ".join(facts))
    for rider in mount.riders:
        note = f"rides {phrases.title(tables, name)}; {phrases.unit_figures(tables, rider)}"
        yield tw.Piece(kinds.piece_key(name, rider), space, seat, note=note)


def _is_in(match: Match, phase: str) -> bool:
    return match.outcome is None and match.phase == phase


def _characters_on_offer(match: Match) -> Iterator[tw.Card]:
    taken = [army.character for army in match.state.armies]
    for name in match.content.characters:
        if name not in taken:
            yield _character(match.tables, name, "Characters")
    for seat, name in enumerate(taken):
        if name:
            yield _character(match.tables, name, f"Taken by {tw.who(seat)}")


def _cards(match: Match) -> Iterator[tw.Card]:
    """Those that can be picked now come first."""
    armies = match.state.armies
    if _is_in(match, "bail"):
        for kind, count in Counter(Spill(*match.detail).riders).items():
            yield replace(_unit(match, match.seat, kind, "Thrown riders"), id=picks.thrown_card(kind), count=count)
    if _is_in(match, "buy"):
        for kind in match.tables.units:
            yield _unit(match, match.seat, kind, "For hire")
    for seat in (match.turn, 1 - match.turn):
        for kind, count in armies[seat].travelling.items():
            card = _unit(match, seat, kind, f"Travelling to {tw.who(seat)}")
            yield replace(card, id=picks.arriving_card(seat, kind), count=count)
    for seat, army in enumerate(armies):
        card = _character(match.tables, army.character, "Characters")
        yield replace(card, title=f"{card.title} ({kinds.SIDE_NAMES[seat][0]})")


def _character(tables: Tables, name: str, place: str) -> tw.Card:
    leader = tables.leaders[name]
    die = ", ".join(phrases.face(tables, face) for face in leader.die)
    text = f"{leader.side.title()}: {phrases.ability(tables, leader)}. Die: {die}"
    return tw.Card(picks.character_card(name), leader.name, text, place=place, kind=kinds.side_key(leader.side))


def _unit(match: Match, seat: int, kind: str, place: str) -> tw.Card:
    """With the figures that the seat's character gives it."""
    unit, leader = match.tables.units[kind], leader_of(match, seat)
    figures = {"cost": leader.costs[kind], "move": unit.move, "attack": leader.attacks[kind]}
    return tw.Card(kind, unit.name, phrases.unit_powers(match.tables, kind), figures=figures, place=place, kind=kind)


def _dice(match: Match) -> Iterator[tw.Dice]:
    state = match.state
    if is_gathering_aid(match):  # The dice are still those of an earlier roll.
        return
    is_settled_combat = all(state.faces) and not state.fighting
    totals = {found.seat: f", total {found.total}" for found in state.sums} if is_settled_combat else {}
    for seat, face in enumerate(state.faces):
        if face:
            note = match.tables.units[face.icon].name + totals.get(seat, "")
            yield tw.Dice(tw.who(seat), [face.number], seat, note)


def _notes(match: Match) -> list[str]:
    fighting, names = match.state.fighting, match.tables.ground.names
    if not fighting:
        return []
    attackers = tw.listing(names[space] for space in fighting[match.turn])
    defenders = tw.listing(names[space] for space in fighting[1 - match.turn])
    return [f"Combat: {attackers} against {defenders}."]
