"""A chance to play a card, and the answering of cards in a battle."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import armies, decks, moments
from turnwright_warcraft.moves import PASS, Play
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.state import Cast, Match


class CardChance(Choice):
    """Its detail is the moment, and the hex that it concerns, if any."""

    name = "card"
    secret = True
    decline = PASS
    usage = (("play CARD [TARGET]", "play a card"), ("pass", "play nothing now"))

    def moves(self, match: Match, seat: int) -> Sequence[Play | str]:
        player, battle, moment = match.state.players[seat], match.state.battle, match.detail[0]
        if not player.hand:
            return ()
        if battle and (seat not in armies.everyone(battle) or (battle.casts and battle.casts[-1].cancelled)):
            return ()  # A card played since the chance was given has taken it away.
        for card in match.tables.factions[player.faction].cards_at[moment]:
            if card in player.hand:
                return (*decks.plays(match, seat, player, moment), PASS)
        return (PASS,)

    def play(self, match: Match, seat: int, move: Play | str) -> None:
        if isinstance(move, str):
            return
        decks.discard(match, seat, move)
        match.again()
        if (battle := match.state.battle) is None:
            match.tables.effects[move.card].apply(match, seat, move.target)
        else:
            battle.casts.append(Cast(seat, move.card, move.target))
            match.push(TakeEffect.name, seat)
            decks.offer(match, moments.ANSWER, armies.seats_in(armies.enemy(match, seat)))

    def prompt(self, match: Match, seat: int) -> str:
        (moment, hex), tables = match.detail, match.tables
        if moment == moments.ANSWER:
            cast = armies.battle_of(match).casts[-1]
            moment = f"in answer to {tables.card_names[cast.card]}"
        elif moment == moments.RAID:
            moment = f"as the enemy enters {tables.names[hex]}"
        elif moment in (moments.END_OF_MOVE, moments.ENEMY_MOVE):
            moment = f"as the Move of {tw.who(match.turn)} {'ends' if moment == moments.END_OF_MOVE else 'starts'}"
        cards = list(dict.fromkeys(move.card for move in match.moves if isinstance(move, Play)))
        if not cards:
            return f"You have no card to play {moment}, so `pass`."
        offers = tw.listing((f"{tables.card_names[card]} ({tables.effects[card].text()})" for card in cards), "or")
        return f"Play {offers} {moment}, or `pass`. `always skip-{cards[0]}` stops this question."


class TakeEffect(tw.Automatic):
    """The latest card played in a battle has had its answers."""

    name = "take-effect"

    def run(self, match: Match, seat: int) -> None:
        cast = armies.battle_of(match).casts.pop()
        if cast.cancelled:
            match.tell(f"{match.tables.card_names[cast.card]} is cancelled.")
        else:
            match.tables.effects[cast.card].apply(match, cast.seat, cast.target)
