"""A chance to play a card, and the answering of cards in a battle."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import decks, moments
from turnwright_warcraft.battle import armies
from turnwright_warcraft.moves import PASS, Play
from turnwright_warcraft.narration import battle_events as events
from turnwright_warcraft.narration import prompts
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.state import Battle, Cast, Match


class CardChance(Choice):
    """A seat plays cards for one moment until it passes. The detail is a `decks.Occasion`."""

    name = "card"
    secret = True
    decline = PASS
    usage = (("play CARD [TARGET]", "play a card"), ("pass", "play nothing now"))
    prompt = staticmethod(prompts.card)

    def moves(self, match: Match, seat: int) -> Sequence[Play | str]:
        player, battle = match.state.players[seat], match.state.battle
        if not player.hand or (battle and not _may_still_play(battle, seat)):
            return ()
        moment, _ = match.detail
        return (*decks.plays(match, seat, player, moment), PASS)

    def play(self, match: Match, seat: int, move: Play | str) -> None:
        if isinstance(move, str):
            return
        decks.discard(match, seat, move)
        match.again()
        battle = match.state.battle
        if battle is None:
            match.tables.effects[move.card].apply(match, seat, move.target)
        else:  # The other army may answer it first.
            battle.casts.append(Cast(seat, move.card, move.target))
            match.push(TakeEffect.name, seat)
            decks.offer(match, moments.ANSWER, armies.seats_in(armies.enemy(match, seat)))


def _may_still_play(battle: Battle, seat: int) -> bool:
    """Only a player with a unit in the battle plays cards in it, and a card that is cancelled needs no more answers."""
    is_cancelled = bool(battle.casts) and battle.casts[-1].cancelled
    return seat in armies.everyone(battle) and not is_cancelled


class TakeEffect(tw.Automatic):
    """The latest card played in a battle has had its answers, and works unless one cancelled it."""

    name = "take-effect"

    def run(self, match: Match, seat: int) -> None:
        cast = armies.battle_of(match).casts.pop()
        if cast.cancelled:
            match.report(events.card_cancelled, cast.card)
        else:
            match.tables.effects[cast.card].apply(match, cast.seat, cast.target)
