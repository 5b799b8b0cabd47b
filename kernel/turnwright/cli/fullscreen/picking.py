"""Narrowing the legal moves as a player picks what they touch."""

from dataclasses import dataclass, field

from turnwright.core.values import Json

WHOLE_MOVE = "move:"  # Begins the key of a move that is complete although others go on from it.


@dataclass
class Picking:
    picks: dict[str, list[str]] = field(default_factory=dict)  # Each legal move's keys.
    picked: list[str] = field(default_factory=list)
    cursor: str | None = None

    def options(self, picked: list[str] | None = None) -> dict[str, list[str]]:
        """What can be picked next, each with the moves that it leads to."""
        picked = self.picked if picked is None else picked
        found: dict[str, list[str]] = {}
        for move, keys in self.picks.items():
            if keys[: len(picked)] == picked:
                key = keys[len(picked)] if len(keys) > len(picked) else WHOLE_MOVE + move
                found.setdefault(key, []).append(move)
        return found

    def onward(self) -> list[str]:
        """Where the thing under the cursor can go."""
        return list(self.options([*self.picked, self.cursor])) if self.cursor else []

    def pick(self, key: str) -> str | None:
        """The move, once only one is left and nothing more on the table need be touched."""
        move, *others = self.options()[key]
        if not others and all(rest.startswith("word:") for rest in self.picks[move][len(self.picked) + 1 :]):
            self.cursor = key
            return move
        self.picked.append(key)
        self.cursor = next(iter(self.options()))
        return None

    def back(self) -> None:
        self.cursor = self.picked.pop() if self.picked else None


def name_of(key: str, table: Json | None) -> str:
    """A few words for a button."""
    thing = thing_at(key, table)
    if table is None or thing is None:
        return key.partition(":")[2]
    if key.startswith("piece:"):
        return f"{table['kinds'][thing['kind']]['name']} at {name_of('space:' + thing['space'], table)}"
    return str(thing.get("title") or thing.get("label") or thing["id"])


def thing_at(key: str, table: Json | None) -> Json | None:
    things = [*table["pieces"], *table["spaces"], *table["cards"]] if table else []
    return next((thing for thing in things if thing["key"] == key), None)


def about(key: str, table: Json | None) -> list[str]:
    """What a piece, a card or a space is and does."""
    thing = thing_at(key, table)
    if table is None or thing is None:
        return []
    if key.startswith("card:"):
        return [f"{thing['title']}: {card_text(thing)}"]
    if key.startswith("piece:"):
        return [_about_pieces(piece, table) for piece in table["pieces"] if piece["key"] == key]
    terrain = table["kinds"].get(thing["terrain"], {"name": "", "text": ""})
    facts = ", ".join(filter(None, [name_of(key, table), terrain["name"], thing["note"]]))
    pieces = [_about_pieces(piece, table) for piece in table["pieces"] if piece["space"] == thing["id"]]
    return [f"{facts}. {terrain['text']}", *pieces]


def about_word(words: str, table: Json | None) -> list[str]:
    """The same, for whatever has these words in its name."""
    if table is None:
        return []
    kinds = [f"{kind['name']}: {kind['text']}" for kind in table["kinds"].values() if words in kind["name"].lower()]
    cards = [card["key"] for card in table["cards"] if words in f"{card['id']} {card['title']}".lower()]
    spaces = [space["key"] for space in table["spaces"] if words in (space["id"].lower(), space["label"].lower())]
    return [text for key in dict.fromkeys([*spaces, *cards]) for text in about(key, table)] or kinds


def card_text(card: Json) -> str:
    figures = ", ".join(f"{label} {value}" for label, value in card["figures"])
    return f"{card['text']} ({figures})".strip() if figures else str(card["text"])


def _about_pieces(piece: Json, table: Json) -> str:
    kind = table["kinds"][piece["kind"]]
    owner = "" if piece["owner"] is None else table["owners"][piece["owner"]]["name"]
    facts = "; ".join(filter(None, [owner, piece["note"]]))
    return f"{piece['count']} × {kind['name']}{f' ({facts})' if facts else ''}. {kind['text']}"
