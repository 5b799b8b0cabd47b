"""Why a typed move is not legal, in the game's own terms.

Nothing here decides a rule. It asks what the phases ask, such as `room_for`, `has_path` and `Mount.can_move`, and
words the first answer that is no.
"""

from collections.abc import Sequence

import turnwright as tw
from turnwright_homestead.moves import Clear
from turnwright_homestead.narration import phrases
from turnwright_homestead.notation import candidates, clauses_of, spelt_out
from turnwright_homestead.spaces import NOWHERE, includes
from turnwright_homestead.state import TOKEN, Match, Mount, Piece, kind_of
from turnwright_homestead.tables import fronts_of, room_for

MOST_SHOWN = 4
_MOVED = "It has moved already: a unit moves once a turn."
_NOT_NOW = {
    "done": "There is nothing left to be done with. Type roll or end, or attack if you can.",
    "buy": "Buying is over for this turn: you have moved on, or can afford nothing.",
    "place": "Nobody can be placed now. Units bought after your first turn travel until your next.",
    "snipe": "A Sniper shoots only when you roll its icon.",
    "bring": "An Intel brings units only when you roll its icon.",
    "aid": "A friend can aid only in a desert combat, from beside its fighter, and only two may.",
    "reroll": "You have no action roll that you may roll again.",
    "keep": "You have no action roll that you may roll again.",
}
_INTERRUPTIONS = {
    "reroll": "First reroll, or keep the roll.",
    "aid": "First name a friend beside your fighter with aid, or type done. Tokens and empty mounts can't aid.",
    "snipe": "First snipe, or type done.",
    "bring": "First bring a unit, or type done.",
    "bail": "First dismount the riders of the mount that was shot, where there is room.",
}


def no_such_unit(match: Match, word: str) -> str:
    return f"No one unit is called {word[:40]!r}. The units are {tw.listing(match.tables.units)}."


def why_not(match: Match, seat: int, words: Sequence[str]) -> str | None:
    if not (clauses := clauses_of(words)):
        return None
    verb, given = clauses[0]
    if len(found := candidates(match, verb, given)) > 1:
        more = ", …" if len(found) > MOST_SHOWN else ""
        return f"Say which you mean: {', '.join(map(str, found[:MOST_SHOWN]))}{more}."
    return _Inquiry(match, seat, spelt_out(match, given)).answer(verb)


class _Inquiry:
    """The words after a refused verb, sorted into spaces and names."""

    def __init__(self, match: Match, seat: int, words: Sequence[str]) -> None:
        self.match, self.seat, self.words = match, seat, words
        self.ground, self.army, self.enemy = match.tables.ground, match.state.armies[seat], match.state.armies[1 - seat]
        self.spaces = [self.ground.names.index(word) for word in words if word in self.ground.names]
        self.names = [word for word in words if word not in self.ground.names and word != "all"]

    def answer(self, verb: str) -> str | None:
        phase = self.match.phase
        if phase in _INTERRUPTIONS and (verb != phase or phase in ("reroll", "aid")):
            return _INTERRUPTIONS[phase]
        if phase == "place" and verb != "place":
            return f"First place {phrases.counted(self.army.travelling)}: you must while there is room. Try place all."
        if verb in _NOT_NOW and verb != phase:
            return _NOT_NOW[verb]
        if verb in ("move", "mount", "dismount") and phase != "move":
            return "You have no moves left this turn."
        if unknown := self._unknown_word():
            return unknown
        asked = {"place": self._place, "move": self._move, "mount": self._mount, "dismount": self._dismount}
        asked |= {"attack": self._attack, "clear": self._attack, "snipe": self._snipe, "bring": self._bring}
        return asked[verb]() if verb in asked else None

    def _unknown_word(self) -> str | None:
        for word in self.names:
            if kind_of(word) not in (TOKEN, *self.match.tables.units):
                if len(kind_of(word)) <= 1 and word[-1].isdigit():
                    first, *_, last = self.ground.names
                    return f"There is no space {word[:9]}: they run from {first} to {last}."
                return no_such_unit(self.match, word)
        return None

    def _no_room(self, space: int, for_token: bool = False) -> str | None:
        room = room_for(self.match, self.seat)
        if for_token:
            room = self.ground.room_for_token(room, self.army)
        if includes(room, space):
            return None
        name = self.ground.names[space]
        if not includes(self.ground.walkable, space):
            return f"There is rock on {name}."
        if includes(self.enemy.occupied, space):
            return f"The enemy holds {name}."
        if includes(self.army.occupied, space):
            return f"There is no room on {name}: a space holds {tw.plural(self.ground.capacity, 'unit')}."
        return "An enemy is in the way."

    def _mounts(self) -> list[Mount]:
        return [mount for mount in self.army.mounts if {mount.piece.name, mount.kind} & set(self.names)]

    def _pieces(self, spaces: Sequence[int]) -> list[Piece]:
        """Those that the first name could mean, on these spaces if any are given."""
        pieces = [*self.army.pieces(), Piece(TOKEN, self.army.token)]
        named = [piece for piece in pieces if not self.names or self.names[0] in (piece.name, kind_of(piece.name))]
        return [piece for piece in named if not spaces or piece.space in spaces]

    def _missing(self, spaces: Sequence[int]) -> str:
        where = f" on {self.ground.names[spaces[0]]}" if spaces else " in play"
        name = self.names[0] if self.names else "unit"
        riding = any(name in mount.riders for mount in self.army.mounts)
        return f"You have no {name}{where}" + (", other than riders, who go with their mount." if riding else ".")

    def _no_seat(self) -> str | None:
        if kind_of(self.names[0]) not in self.match.tables.can_ride:
            return "Mounts and tokens can't ride."
        if not (mounts := self._mounts()):
            return "Name one of your mounts in play, such as horse1."
        return None if any(mount.has_free_seat() for mount in mounts) else "That mount is full."

    def _place(self) -> str | None:
        if self.names and self.names[0] not in self.army.travelling:
            return f"No {self.names[0]} is travelling. You have {phrases.counted(self.army.travelling)} to place."
        zone = self.ground.zones[self.army.token]
        beside = f"Units are placed by your token, on {tw.listing((self.ground.names[at] for at in zone), 'or')}."
        if len(self.names) > 1:
            spent = "" if self.match.state.moves_left else "Placing into a mount costs a move, and you have none left."
            return self._no_seat() or spent or beside
        return self._no_room(self.spaces[-1]) if self.spaces and self.spaces[-1] in zone else beside

    def _cannot_start(self, piece: Piece) -> str | None:
        state = self.match.state
        if piece.name == TOKEN:
            return _MOVED if state.token_has_moved else None
        if not piece.is_mount:
            return None if piece in state.ready else _MOVED
        mount = self.army.mount_named(piece.name)
        if mount.can_move():
            return None
        return _MOVED if mount.has_moved else "A mount can't move without a rider."

    def _cannot_go(self, pieces: Sequence[Piece], to: int) -> str | None:
        """The reason for the nearest of the pieces that may still move."""
        tables, walk = self.match.tables, self.ground.distances[to]
        ready = [piece for piece in pieces if not self._cannot_start(piece)]
        if not ready:
            return self._cannot_start(pieces[0])
        piece = min(ready, key=lambda piece: (piece.space == to, walk[piece.space]))
        if piece.space == to:
            return "It is there already."
        if tables.has_path(piece, to, self.enemy.occupied):
            return None
        if tables.has_path(piece, to, enemies=NOWHERE):
            return "An enemy is in the way."
        return f"That is {walk[piece.space]} spaces, and its move is {tables.speeds[piece.name]}."

    def _move(self) -> str | None:
        if not self.spaces:
            return "Say where it goes: move UNIT FROM TO."
        *origins, to = self.spaces
        if not (pieces := self._pieces(origins)):
            return self._missing(origins)
        return self._no_room(to, for_token=self.names == [TOKEN]) or self._cannot_go(pieces, to)

    def _mount(self) -> str | None:
        if not self.names:
            return "Say who mounts what: mount UNIT FROM MOUNT."
        if not (pieces := self._pieces(self.spaces[:1])):
            return self._missing(self.spaces[:1])
        return self._no_seat() or self._cannot_go(pieces, self._mounts()[0].piece.space)

    def _dismount(self) -> str | None:
        mounts = self._mounts() or self.army.mounts
        riders = [name for name in self.names if any(name in mount.riders for mount in mounts)]
        if not riders:
            return "Name a rider and its mount: dismount UNIT MOUNT."
        if not (mounts := [mount for mount in mounts if riders[0] in mount.settled]):
            return "A rider can't dismount in the turn that it mounted."
        landings = self.ground.landings[mounts[0].piece.space]
        if self.spaces and self.spaces[-1] not in landings:
            return f"It can dismount only to {tw.listing((self.ground.names[at] for at in landings), 'or')}."
        return self._no_room((self.spaces or landings)[-1])

    def _attack(self) -> str:
        if any(type(move) is Clear for move in self.match.moves):
            return "Empty mounts are no line: clear destroys them, and attack needs an enemy that can fight."
        if self.ground.is_grid:
            return "Name a square of yours, then an enemy's beside it: attack FROM TO. Only empty mounts are cleared."
        if fronts_of(self.match, self.seat):
            return "The line is contested, so type attack, roll or end."
        return "The line isn't contested: yours must be next to the enemy's."

    def _snipe(self) -> str:
        if TOKEN in self.names:
            return "A token can't be sniped."
        if self.ground.is_grid:
            return "Name an enemy unit in a straight line from your Sniper, not behind rock and not in a bush."
        return "Name an enemy unit in play, with its space or its mount."

    def _bring(self) -> str | None:
        if self.spaces and (reason := self._no_room(self.spaces[-1])):
            return reason
        if self.ground.is_grid:
            return "Units come to open squares beside one Intel, once each: not itself, the token or a main fighter."
        return "Units come forward to one Intel's space or the next. It doesn't bring itself or the token."
