"""Map pieces, and the maps that are assembled from them."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

import turnwright as tw
from turnwright_warcraft import hexes
from turnwright_warcraft.hexes import Layout, Place

MAX_POINTS_IN_A_HEX = 10


class Tile(tw.Fields):
    path: str = Field(
        "",
        max_length=40,
        description="Steps from the piece's anchor, such as 'e se', out of e, se, sw, w, nw and ne. Empty: the anchor.",
    )
    terrain: Literal["plain", "town", "mine", "forest", "mountain"] = Field("plain", description="What the hex is.")
    points: int = Field(0, ge=0, le=MAX_POINTS_IN_A_HEX, description="What holding the hex is worth.")


class Piece(tw.Entry):
    hexes: tuple[Tile, ...] = Field(min_length=1, max_length=40, description="The hexes printed on the piece.")


class Placement(tw.Fields):
    piece: str = Field(max_length=40, description="The id of a piece.")
    at: str = Field(max_length=10, description="The hex on which its anchor lies, such as c4.")
    turn: int = Field(0, ge=0, le=5, description="Sixths of a circle by which it is turned clockwise.")


class Wall(tw.Fields):
    between: str = Field(max_length=10, description="The hex on one side of the wall.")
    and_hex: str = Field(max_length=10, description="The neighbouring hex on its other side.")


class Map(tw.Entry):
    players: int = Field(ge=2, le=4, description="How many play on it. Seats take the towns in the order placed.")
    standard: bool = Field(False, description="Used for this many players when a match names no map.")
    pieces: tuple[Placement, ...] = Field(min_length=1, max_length=108, description="The pieces, and where they lie.")
    walls: tuple[Wall, ...] = Field((), max_length=100, description="Edges that only flyers cross.")


def check_piece(piece: Piece) -> None:
    taken: dict[Place, int] = {}
    for number, tile in enumerate(piece.hexes, 1):
        for word in tile.path.lower().split():
            if word not in hexes.DIRECTIONS:
                raise ValueError(f"hex #{number}: {word!r} is no direction. Use {tw.listing(hexes.DIRECTIONS, 'or')}")
        if (earlier := taken.setdefault(hexes.walk((0, 0), tile.path), number)) != number:
            raise ValueError(f"hexes #{earlier} and #{number} lie in the same place. Give one another path")


def assemble(plan: Map, pieces: Mapping[str, Piece]) -> Layout:
    """Raises `ValueError`, naming the piece or hex, for a map that can't be played on."""
    tiles: dict[Place, tuple[str, int]] = {}
    laid_by: dict[Place, str] = {}
    for number, placed in enumerate(plan.pieces, 1):
        label = f"piece #{number} ({placed.piece} at {placed.at})"
        if placed.piece not in pieces:
            raise ValueError(f"{label} is not among the pieces, which are {tw.listing(pieces)}")
        if (anchor := hexes.place_named(placed.at)) is None:
            raise ValueError(f"{label} must lie at a hex from {hexes.EXTENT}")
        for tile in pieces[placed.piece].hexes:
            place = hexes.walk(anchor, tile.path, placed.turn)
            if not hexes.is_on_the_table(place):
                raise ValueError(f"{label} reaches beyond {hexes.EXTENT}. Move or turn it")
            if place in tiles:
                raise ValueError(f"{label} overlaps {laid_by[place]} at {hexes.name_of(place)}. Move or turn one")
            tiles[place], laid_by[place] = (tile.terrain, tile.points), label
    towns = [place for place, (terrain, _) in tiles.items() if terrain == "town"]
    if len(towns) != plan.players:
        found = f"{tw.plural(len(towns), 'town')} ({tw.listing(map(hexes.name_of, towns))})"
        raise ValueError(f"it is for {plan.players} players but has {found}. Place one town for each player")
    layout = Layout(tiles, towns, [_ends_of(wall, tiles) for wall in plan.walls])
    _check_connected(layout, laid_by)
    return layout


def _ends_of(wall: Wall, tiles: Mapping[Place, object]) -> tuple[Place, Place]:
    one, other = hexes.place_named(wall.between), hexes.place_named(wall.and_hex)
    if one and other and {one, other} <= set(tiles) and other in [hexes.walk(one, way) for way in hexes.DIRECTIONS]:
        return one, other
    raise ValueError(f"the wall between {wall.between} and {wall.and_hex} needs two neighbouring hexes of the map")


def _check_connected(layout: Layout, laid_by: Mapping[Place, str]) -> None:
    first, *others = layout.towns
    on_foot, by_air = layout.walks_from(first), layout.flights_from(first)
    for town in others:
        if town not in on_foot:
            raise ValueError(
                f"the town at {layout.names[town]} can't be reached on foot from the town at {layout.names[first]}. "
                "Open a way without gaps, mountains or walls"
            )
    for hex in layout.hexes:
        if hex not in by_air:
            raise ValueError(f"{layout.names[hex]}, of {laid_by[layout.places[hex]]}, is cut off. Join it to the map")
