"""The Spend phase: training, constructing, upgrading, gifts to an ally, and the cards that belong to it."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import decks, moments, purchases, scoring
from turnwright_warcraft.commands import Typed
from turnwright_warcraft.moves import DONE, Order, Play
from turnwright_warcraft.narration import field_events as events
from turnwright_warcraft.narration import prompts, refusals
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.pieces import OUTPOST, TRAINED, UNITS
from turnwright_warcraft.state import Match, Work


class Spend(Choice):
    """The detail is a `purchases.Spent`, or None at the start."""

    name = "spend"
    secret = True
    decline = tw.Move(DONE)  # With nothing to buy, the phase is only a chance to play a card.
    usage = (
        ("train [N] KIND…", "train workers or melee, ranged or flying units, for the next Deploy"),
        ("build KIND", "start a building, with a worker in the town"),
        ("build outpost HEX", "start an outpost, with a worker there that didn't harvest"),
        ("upgrade KIND", "raise all your units of that kind by a level"),
        ("give [N] gold|lumber", "hand resources to your ally"),
        ("play CARD [TARGET]", "play a card"),
        ("done", "end your Spend. Commas join commands: `train melee, build ranged, done`"),
    )
    prompt = staticmethod(prompts.spend)
    describe = staticmethod(prompts.describe_purchase)

    def moves(self, match: Match, seat: int) -> Sequence[tw.Move | str]:
        player = match.state.players[seat]
        orders = purchases.on_offer(match, player)
        if not player.hand:
            return [*orders, DONE] if orders else ()
        is_start = match.detail is None
        plays = decks.plays(match, seat, player, moments.START_OF_SPEND) if is_start else []
        plays += decks.plays(match, seat, player, moments.OWN_SPEND)
        return [*orders, *plays, DONE if orders else self.decline]

    def play(self, match: Match, seat: int, move: tw.Move | str) -> None:
        if isinstance(move, Order):
            _CARRY_OUT[move.verb](match, seat, move)
        elif isinstance(move, Play):
            decks.discard(match, seat, move)
            match.again()
            match.tables.effects[move.card].apply(match, seat, move.target)
        elif move is not self.decline:
            match.report(events.phase_ended, seat, "Spend")

    def why_not(self, match: Match, seat: int, typed: Typed) -> str | None:
        tables = match.tables
        match typed:
            case Typed("train", int(kind), None) if kind in TRAINED:
                return refusals.by(purchases.against_training, match, seat, tables.trains[kind])
            case Typed("build", int(kind), None) if kind in TRAINED:
                return refusals.by(purchases.against_building, match, seat, tables.builds[kind])
            case Typed("build", kind, int(hex)) if kind == OUTPOST:
                return refusals.by(purchases.against_an_outpost, match, seat, tables.outposts[hex])
            case Typed("upgrade", int(kind), None) if kind in UNITS:
                return refusals.by(purchases.against_upgrading, match, seat, tables.upgrades[kind])
        return refusals.HOW_TO_SPEND.get(typed.verb)


def _pay(match: Match, seat: int, order: Order) -> None:
    """Take the price, and come back to the Spend with this order noted."""
    player = match.state.players[seat]
    player.gold -= order.gold
    player.lumber -= order.lumber
    verbs, upgraded = purchases.spent(match)
    if order.verb == "upgrade":
        upgraded += (order.kind,)
    match.again(purchases.Spent((*verbs, order.verb), upgraded))


def _train(match: Match, seat: int, order: Order) -> None:
    player = match.state.players[seat]
    _pay(match, seat, order)
    player.reserve[order.kind] -= 1
    player.training[order.kind] += 1
    match.report(events.trained, seat, order.kind)


def _build(match: Match, seat: int, order: Order) -> None:
    work = start_work(match, seat, order, has_builder=True)
    match.report(events.work_started, seat, work)


def start_work(match: Match, seat: int, order: Order, has_builder: bool) -> Work:
    player = match.state.players[seat]
    _pay(match, seat, order)
    if order.kind == OUTPOST:
        player.reserve[OUTPOST] -= 1
    work = Work(order.kind, order.hex if order.kind == OUTPOST else player.town, has_builder)
    player.works.append(work)
    return work


def _upgrade(match: Match, seat: int, order: Order) -> None:
    player = match.state.players[seat]
    _pay(match, seat, order)
    player.levels[order.kind] += 1
    is_top = not match.tables.levels_to_go(player, order.kind)
    if is_top:
        scoring.score_top_level(match, player)
    match.report(events.upgraded, seat, order.kind, is_top)


def _give(match: Match, seat: int, order: Order) -> None:
    ally = match.state.ally_of(match.state.players[seat])
    assert ally is not None
    _pay(match, seat, order)
    match.state.players[ally].gold += order.gold
    match.state.players[ally].lumber += order.lumber
    match.report(events.given, seat, order, ally)


_CARRY_OUT = {"train": _train, "build": _build, "upgrade": _upgrade, "give": _give}
