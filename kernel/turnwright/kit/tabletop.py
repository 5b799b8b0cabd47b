"""What lies on the table, as plain data. The terminal and the browser both draw from it, and know no game."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from turnwright.core.values import Json

MAX_PICTURE_BYTES = 20_000


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of piece, terrain or link."""

    name: str
    text: str = ""  # What it does, for a player who asks.
    _: KW_ONLY
    symbol: str = ""  # One to three characters, where there is no room for more. By default, the name's first.
    icon: str | Path = ""  # An SVG picture, or its file. Only its silhouette is used.
    tone: str = "plain"  # Of terrain, links, and pieces that nobody owns.


@dataclass(frozen=True, slots=True)
class Owner:
    """A player, a team or a neutral force. Its `mark`, of one character, tells its pieces apart without colour."""

    name: str
    mark: str
    tone: str
    stats: Mapping[str, str | int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Space:
    """A place for pieces. `x` and `y` are its top left corner, in units that are square in a browser.

    Hexes point upwards and are laid like bricks, each row half a hex along.
    """

    id: str
    x: float
    y: float
    _: KW_ONLY
    width: float = 1
    height: float = 1
    shape: Literal["square", "hex", "round"] = "square"
    label: str | None = None  # By default, the id.
    terrain: str = ""  # A key of `kinds`.
    note: str = ""  # A word or two on the space, such as "2 points".


@dataclass(frozen=True, slots=True)
class Link:
    """A line between two spaces, perhaps by way of some corners. A barrier is drawn across the way instead."""

    one: str
    other: str
    kind: str = ""
    _: KW_ONLY
    via: Sequence[tuple[float, float]] = ()
    is_barrier: bool = False


@dataclass(frozen=True, slots=True)
class Piece:
    """`count` pieces of one kind in one space. `owner` is an index of `owners`."""

    kind: str
    space: str
    owner: int | None = None
    count: int = 1
    note: str = ""  # Its present state, for a player who asks.


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    title: str
    text: str = ""
    _: KW_ONLY
    figures: Mapping[str, str | int] = field(default_factory=dict)
    place: str = "Your hand"  # The heading that it lies under.
    count: int = 1
    kind: str = ""  # A key of `kinds`, for its icon.


@dataclass(frozen=True, slots=True)
class Dice:
    """Dice that lie on the table."""

    label: str
    faces: Sequence[int]
    owner: int | None = None
    note: str = ""


@dataclass(kw_only=True, slots=True)
class Tabletop:
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    owners: Sequence[Owner] = ()
    spaces: Sequence[Space] = ()
    links: Sequence[Link] = ()
    pieces: Sequence[Piece] = ()
    cards: Sequence[Card] = ()
    dice: Sequence[Dice] = ()
    notes: Sequence[str] = ()  # Sentences on how things stand, the most pressing first.
    columns: Sequence[str] = ()  # Names along the top of a grid, one to a unit...
    rows: Sequence[str] = ()  # ...and down its side.
    backdrop: str | Path = ""  # An SVG picture that a browser stretches behind the spaces.


class Pick(NamedTuple):
    """Something on the table that a move touches. Plain text among a move's picks is a button."""

    what: str
    id: str

    @classmethod
    def space(cls, space: str) -> "Pick":
        return cls("space", space)

    @classmethod
    def piece(cls, kind: str, space: str, owner: int | None = None) -> "Pick":
        return cls("piece", f"{kind}/{space}/{owner}")

    @classmethod
    def card(cls, card: str) -> "Pick":
        return cls("card", card)


def pick_key(pick: Pick | str) -> str:
    """As clients know it: `space:a3`, `piece:…`, `card:…` or `word:done`."""
    return f"{pick.what}:{pick.id}" if isinstance(pick, Pick) else f"word:{pick}"


def tabletop_data(table: Tabletop) -> Json:
    """As it is sent to clients, with the defaults filled in. All that can be picked has its `key`."""
    corners = [(space.x + space.width, space.y + space.height) for space in table.spaces]
    corners += [corner for link in table.links for corner in link.via]
    return {
        "width": max((x for x, _ in corners), default=0),
        "height": max((y for _, y in corners), default=0),
        "kinds": {
            name: _data(kind, symbol=kind.symbol or kind.name[:1], icon=_picture(kind.icon))
            for name, kind in table.kinds.items()
        },
        "owners": [_data(owner, stats=_pairs(owner.stats)) for owner in table.owners],
        "spaces": [
            _data(space, key=pick_key(Pick.space(space.id)), label=space.id if space.label is None else space.label)
            for space in table.spaces
        ],
        "links": [_data(link, via=list(map(list, link.via))) for link in table.links],
        "pieces": [
            _data(piece, key=pick_key(Pick.piece(piece.kind, piece.space, piece.owner)))
            for piece in table.pieces
            if piece.count
        ],
        "cards": [_data(card, key=pick_key(Pick.card(card.id)), figures=_pairs(card.figures)) for card in table.cards],
        "dice": [_data(dice, faces=list(dice.faces)) for dice in table.dice],
        "notes": list(table.notes),
        "columns": list(table.columns),
        "rows": list(table.rows),
        "backdrop": _picture(table.backdrop),
    }


def _data(thing: Any, **replaced: object) -> Json:
    return {name: getattr(thing, name) for name in thing.__slots__} | replaced


def _pairs(figures: Mapping[str, str | int]) -> list[list[str]]:
    return [[label, str(value)] for label, value in figures.items()]


@lru_cache(maxsize=256)
def _picture(source: str | Path) -> str:
    """Clients must show it as an image, in which no script runs, and never as part of a page."""
    svg = source.read_text(encoding="utf-8") if isinstance(source, Path) else source
    if len(svg.encode()) > MAX_PICTURE_BYTES:
        raise ValueError(f"An icon or a backdrop may have {MAX_PICTURE_BYTES:,} bytes at most.")
    return svg
