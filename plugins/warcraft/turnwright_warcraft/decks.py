"""Drawing cards, keeping them secret, and giving seats their chances to play them."""

from collections.abc import Container

import turnwright as tw
from turnwright_warcraft.moves import Play
from turnwright_warcraft.state import Match, Player

# The seats in order, by their number and the one to begin with. Steps are pushed last to first.
CLOCKWISE = [[tw.clockwise(first, seats) for first in range(seats)] for seats in range(5)]
LAST_TO_FIRST = [[order[::-1] for order in orders] for orders in CLOCKWISE]


def draw(match: Match, seat: int) -> None:
    player = match.state.players[seat]
    if not player.deck:
        player.deck, player.discards = sorted(player.discards), []
    if player.deck:
        player.hand.append(card := match.chance.draw(player.deck))
        if match.telling:
            match.tell(f"{tw.who(seat)} draws {match.tables.card_names[card]}.", to=[seat])


def redeal(match: Match, viewer: int | None) -> None:
    for seat, player in enumerate(match.state.players):
        if seat != viewer:
            player.deck = sorted(player.deck + player.hand)
            player.hand = [match.chance.draw(player.deck) for _ in player.hand]


def offer(match: Match, moment: str, seats: Container[int] | None = None, hex: int | None = None) -> None:
    """Give these seats, or all, their chance: the active player first, then clockwise. It rests on public facts."""
    players, factions, detail = match.state.players, match.tables.factions, (moment, hex)
    for seat in LAST_TO_FIRST[match.seats][match.turn]:
        player = players[seat]
        is_asked = seat in seats if seats is not None else not player.left_in
        if is_asked and player.hand and moment in factions[player.faction].cards_at:
            match.push("card", seat, detail)


def plays(match: Match, seat: int, player: Player, moment: str) -> list[Play]:
    """The ways in which the seat's hand can be played at this moment."""
    found = []
    for card in match.tables.factions[player.faction].cards_at.get(moment, ()):
        if card in player.hand:
            for target, words in match.tables.effects[card].targets(match, seat):
                found.append(Play(f"play {card} {words}".rstrip(), card, target))
    return found


def discard(match: Match, seat: int, play: Play) -> None:
    """Show a card as played. Its effect is for the caller to apply."""
    player = match.state.players[seat]
    player.hand.remove(play.card)
    player.discards.append(play.card)
    match.used(seat, play.card)
    match.reveal()
    if match.telling:
        target = play.text.removeprefix(f"play {play.card}").strip()
        name, effect = match.tables.card_names[play.card], match.tables.effects[play.card]
        match.tell(f"{tw.who(seat)} plays {name}{f', choosing {target}' if target else ''} ({effect.text()}).")
