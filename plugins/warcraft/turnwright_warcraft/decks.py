"""Drawing cards, keeping them secret, and giving seats their chances to play them."""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from turnwright_warcraft import seating
from turnwright_warcraft.moves import Play
from turnwright_warcraft.narration import field_events as events
from turnwright_warcraft.state import Match, Player


class Occasion(NamedTuple):
    """The detail of a chance to play a card."""

    moment: str
    hex: int | None = None  # The hex that a raider has entered.


def occasion(match: Match) -> Occasion | None:
    """The chance to play a card that is in hand, if the step is one."""
    return Occasion(*match.detail) if match.phase == "card" else None


def is_moment(match: Match, moment: str) -> bool:
    """Whether the step in hand is a chance to play a card at this moment."""
    return occasion(match) == Occasion(moment)


def draw(match: Match, seat: int) -> None:
    """Draw one card. An empty deck is first refilled from its discards."""
    player = match.state.players[seat]
    if not player.deck:
        player.deck, player.discards = sorted(player.discards), []
    if player.deck:
        card = match.chance.draw(player.deck)
        player.hand.append(card)
        match.report(events.card_drawn, seat, card, to=(seat,))


def redeal(match: Match, viewer: int | None) -> None:
    for seat, player in enumerate(match.state.players):
        if seat != viewer:
            player.deck = sorted(player.deck + player.hand)
            player.hand = [match.chance.draw(player.deck) for _ in player.hand]


def offer(match: Match, moment: str, seats: Container[int] | None = None, hex: int | None = None) -> None:
    """Give these seats, or all, their chance: the active player first, then clockwise."""
    for seat in seating.LAST_TO_FIRST[match.seats][match.turn]:
        if seats is None or seat in seats:
            offer_to(match, seat, moment, hex)


def offer_to(match: Match, seat: int, moment: str, hex: int | None = None) -> None:
    """A seat is asked if it holds any card and its deck has one for this moment, so being asked betrays nothing."""
    player = match.state.players[seat]
    if player.hand and not player.left_in and moment in match.tables.factions[player.faction].cards_at:
        match.push("card", seat, (moment, hex))  # An `Occasion`, which is slow to build.


def plays(match: Match, seat: int, player: Player, moment: str) -> list[Play]:
    """The ways in which the seat's hand can be played at this moment."""
    found = []
    for card in match.tables.factions[player.faction].cards_at.get(moment, ()):
        if card in player.hand:
            for target, words in match.tables.effects[card].targets(match, seat):
                found.append(_play(card, target, words))
    return found


@lru_cache(maxsize=4096)
def _play(card: str, target: tuple[int, ...], words: str) -> Play:
    return Play(f"play {card} {words}".rstrip(), card, target)


def discard(match: Match, seat: int, play: Play) -> None:
    """Show a card as played. Its effect is for the caller to apply."""
    player = match.state.players[seat]
    player.hand.remove(play.card)
    player.discards.append(play.card)
    match.used(seat, play.card)
    match.reveal()
    match.report(events.card_played, seat, play)
