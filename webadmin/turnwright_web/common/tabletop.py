"""Lays a tabletop's plain data out for a page. The template writes it, and so escapes every word."""

import base64
import math
from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby

from turnwright.host import TONES, Json

OWNER_SHAPES = 4
NARROWEST_SPACE_PX, NARROWEST_LABELLED_PX, WIDEST_SPACE_PX = 24, 46, 110
LABEL_SHARE = 0.28
# A die shows these of its nine places.
PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}


@dataclass(frozen=True)
class Token:
    """One stack of pieces."""

    key: str
    name: str
    about: str
    classes: str
    icon: str
    symbol: str
    mark: str
    count: int


@dataclass(frozen=True)
class Place:
    key: str
    name: str
    about: str
    classes: str
    style: str
    label: str
    note: str
    icon: str
    symbol: str
    tokens: list[Token]


class Layout:
    """`changed` has the ids of the spaces to mark."""

    def __init__(self, table: Json, changed: Collection[str] = ()) -> None:
        self._table, self._changed = table, changed
        self._icons = {
            name: f"var(--icon-{n})" for n, (name, kind) in enumerate(table["kinds"].items()) if kind["icon"]
        }
        self._spaces = {space["id"]: space for space in table["spaces"]}
        self.width, self.height = float(table["width"]), float(table["height"])
        self.columns, self.rows, self.notes = table["columns"], table["rows"], table["notes"]
        self.has_hexes = any(space["shape"] == "hex" for space in table["spaces"])

    def icon_variables(self) -> str:
        """Each picture is an image in a CSS variable, where none of its scripts or links can run."""
        kinds = enumerate(self._table["kinds"].values())
        return "".join(f"--icon-{number}:{_image(kind['icon'])};" for number, kind in kinds if kind["icon"])

    def style(self) -> str:
        """It scrolls rather than shrink until a space is too small for its label."""
        spaces = self._table["spaces"]
        least = max(
            (NARROWEST_LABELLED_PX if one["label"] or one["note"] else NARROWEST_SPACE_PX) / one["width"]
            for one in spaces
        )
        most = max(least, WIDEST_SPACE_PX / min(map(_extent, spaces)))
        backdrop = f"background-image:{_image(self._table['backdrop'])}" if self._table["backdrop"] else ""
        return f"--wide:{self.width:g};--high:{self.height:g};--least:{least:.1f}px;--most:{most:.1f}px;{backdrop}"

    def places(self) -> list[Place]:
        pieces: dict[str, list[Json]] = {name: [] for name in self._spaces}
        for piece in self._table["pieces"]:
            pieces[piece["space"]].append(piece)
        return [self._place(space, pieces[name]) for name, space in self._spaces.items()]

    def lines(self) -> list[Json]:
        """The points of each link. A barrier is a short line across the middle of the way."""
        lines = []
        for link in self._table["links"]:
            points = [_middle(self._spaces[link["one"]]), *link["via"], _middle(self._spaces[link["other"]])]
            if link["is_barrier"]:
                (x, y), (far_x, far_y) = points[0], points[-1]
                points = [
                    ((x + far_x) / 2 + side * (y - far_y), (y + far_y) / 2 + side * (far_x - x)) for side in (-0.3, 0.3)
                ]
            drawn = " ".join(f"{float(x):g},{float(y):g}" for x, y in points)
            lines.append({"points": drawn, "tone": self._tone(link["kind"]), "is_barrier": link["is_barrier"]})
        return sorted(lines, key=lambda line: line["is_barrier"])

    def owners(self) -> list[Json]:
        return [{**owner, "classes": self._owner_classes(at)} for at, owner in enumerate(self._table["owners"])]

    def dice(self) -> list[Json]:
        return [
            {
                **dice,
                "tone": "plain" if dice["owner"] is None else _safe(self._table["owners"][dice["owner"]]["tone"]),
                "faces": [(face, [divmod(int(pip), 3) for pip in PIPS.get(face, "")]) for face in dice["faces"]],
            }
            for dice in self._table["dice"]
        ]

    def card_groups(self) -> list[tuple[str, list[Json]]]:
        cards = [{**card, "icon": self._icons.get(card["kind"], "")} for card in self._table["cards"]]
        return [(place, list(lying)) for place, lying in groupby(cards, lambda card: card["place"])]

    def kinds(self) -> list[Json]:
        return [
            {**kind, "icon": self._icons.get(name, ""), "tone": _safe(kind["tone"])}
            for name, kind in self._table["kinds"].items()
            if kind["text"]
        ]

    def _tone(self, kind: str) -> str:
        return _safe(self._table["kinds"][kind]["tone"]) if kind else "dim"

    def _owner_classes(self, owner: int) -> str:
        return f"{_safe(self._table['owners'][owner]['tone'])} owned shape-{owner % OWNER_SHAPES}"

    def _place(self, space: Json, pieces: list[Json]) -> Place:
        terrain, name = self._table["kinds"].get(space["terrain"], {}), space["label"] or space["id"]
        x, y, width, height = (float(space[part]) for part in ("x", "y", "width", "height"))
        is_strip = _is_strip(space)
        room = (
            (width * 0.7, height)
            if is_strip
            else (width, height * (1 - LABEL_SHARE * bool(space["label"] or space["note"])))
        )
        owners = [piece["owner"] for piece in pieces]
        facts = ", ".join(filter(None, [name, terrain.get("name"), space["note"]]))
        classes = [space["shape"] if space["shape"] in ("hex", "round") else "square", self._tone(space["terrain"])]
        classes += ["terrain"] * bool(terrain) + ["strip"] * is_strip + ["changed"] * (space["id"] in self._changed)
        return Place(
            key=space["key"],
            name=name,
            about=f"{facts}. {terrain.get('text', '')}".strip(),
            classes=" ".join(classes),
            style=f"--x:{x:g};--y:{y:g};--w:{width:g};--h:{height:g};--token:{_token_size(*room, len(pieces)):.2f}",
            label=space["label"],
            note=space["note"],
            icon=self._icons.get(space["terrain"], ""),
            symbol=terrain.get("symbol", ""),
            tokens=[self._token(piece, name, owners.index(piece["owner"]) == at) for at, piece in enumerate(pieces)],
        )

    def _token(self, piece: Json, where: str, is_owners_first: bool) -> Token:
        kind = self._table["kinds"][piece["kind"]]
        owner = {} if piece["owner"] is None else self._table["owners"][piece["owner"]]
        facts = "; ".join(filter(None, [owner.get("name"), piece["note"]]))
        return Token(
            key=piece["key"],
            name=f"{kind['name']} at {where}",
            about=f"{piece['count']} × {kind['name']} at {where}{f' ({facts})' if facts else ''}. {kind['text']}",
            classes=self._owner_classes(piece["owner"]) if owner else _safe(kind["tone"]),
            icon=self._icons.get(piece["kind"], ""),
            symbol=kind["symbol"],
            mark=owner.get("mark", "") if is_owners_first else "",
            count=piece["count"],
        )


def changed_spaces(before: Json | None, after: Json | None) -> set[str]:
    """Those whose pieces differ in kind, owner or number."""
    if not (before and after):
        return set()
    then, now = (
        {(piece["space"], piece["key"], piece["count"]) for piece in table["pieces"]} for table in (before, after)
    )
    return {space for space, _, _ in then ^ now}


def _is_strip(space: Json) -> bool:
    return bool(space["width"] >= 4 * space["height"])


def _extent(space: Json) -> float:
    """The length that limits how large a space is drawn. A strip may be as long as it likes."""
    return float(3 * space["height"] if _is_strip(space) else max(space["width"], space["height"]))


def _token_size(width: float, height: float, stacks: int) -> float:
    """The side of the largest squares of which that many fit, in rows."""
    return max((min(width / across, height / math.ceil(stacks / across)) for across in range(1, stacks + 1)), default=0)


def _middle(space: Json) -> tuple[float, float]:
    return space["x"] + space["width"] / 2, space["y"] + space["height"] / 2


def _safe(tone: str) -> str:
    return tone if tone in TONES else "plain"


def _image(svg: str) -> str:
    return f"url(data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()})"
