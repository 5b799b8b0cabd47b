"""`match.tables`: what matches set up alike have in common. It holds the map, the cards' figures and the moves."""

from collections.abc import Sequence
from typing import Any

from turnwright_homestead import content
from turnwright_homestead.leaders import Leader
from turnwright_homestead.maps import Desert, Front, Ground, Town
from turnwright_homestead.move_tables import Memo, MoveTables
from turnwright_homestead.spaces import NOWHERE, Spaces, includes
from turnwright_homestead.state import TOKEN, Army, Match, Piece, kind_of

TOKEN_SPEED = 1


class Tables:
    def __init__(self, options: dict[str, Any], seats: int, cards: content.Cards) -> None:
        self.units = units = cards.units
        self.ground: Ground = (Town if options["map"] == "town" else Desert)(cards.maps[options["map"]])
        self.leaders = {name: Leader(card, units) for name, card in cards.characters.items()}
        self.speeds: Memo[str, int] = Memo(self._speed)  # By a piece's name.
        self.tags = {kind: cards.tag(kind) for kind in units}
        self.seats = {kind: unit.carries for kind, unit in units.items()}
        self.can_ride = {kind for kind, unit in units.items() if not unit.carries}  # No mount, and not the token.
        self.attack_per_rider = {
            kind: unit.perk.amount if isinstance(unit.perk, content.AttackPerRider) else 0
            for kind, unit in units.items()
        }
        self.snipers = [kind for kind, unit in units.items() if isinstance(unit.bonus, content.Snipe)]
        self.intels = {  # With the number of units that each brings.
            kind: unit.bonus.units for kind, unit in units.items() if isinstance(unit.bonus, content.BringForward)
        }
        self.moves = MoveTables(self.ground, self.speeds, self.can_ride)

    def _speed(self, name: str) -> int:
        return TOKEN_SPEED if name == TOKEN else self.units[kind_of(name)].move

    def has_path(self, piece: Piece, to: int, enemies: Spaces) -> bool:
        """Whether the piece can get there within its move, passing friends but no enemy."""
        return includes(self.ground.reach(piece.space, self.speeds[piece.name], enemies), to)

    def in_sight(self, army: Army, sniper: str) -> Spaces:
        """The spaces that any of the army's snipers of this kind can hit."""
        seen = NOWHERE
        for space in army.in_play(sniper):
            seen |= self.ground.sights[space]
        return seen


def leader_of(match: Match, seat: int) -> Leader:
    return match.tables.leaders[match.state.armies[seat].character]


def income_of(match: Match, seat: int) -> int:
    """What the seat would collect from a full bank."""
    return match.tables.ground.income(seat, match.state.armies[seat]) + leader_of(match, seat).extra_income


def room_for(match: Match, seat: int) -> Spaces:
    """The spaces on which one more of the seat's units may stop."""
    armies = match.state.armies
    return match.tables.ground.room(seat, armies[seat], armies[1 - seat])


def fronts_of(match: Match, seat: int) -> Sequence[Front]:
    armies = match.state.armies
    return match.tables.ground.fronts(seat, armies[seat], armies[1 - seat])


def purchases_travel(match: Match, seat: int) -> bool:
    """Whether what the seat buys this round waits for its next turn. It doesn't in the first round."""
    return match.round > 1 and leader_of(match, seat).units_travel
