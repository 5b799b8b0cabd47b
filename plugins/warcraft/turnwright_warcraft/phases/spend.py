"""The Spend phase: training, constructing, upgrading, gifts to an ally, and the cards that belong to it.

The step's detail is what has been done so far: the verbs used, and the text of each upgrade.
"""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft import armies, decks, forces, moments, wording
from turnwright_warcraft.moves import DONE, Order, Play
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.state import KINDS, NOBODY, OUTPOST, WORKER, Match, Player, Work

_GIFTS = (Order("give gold", "give", gold=1), Order("give lumber", "give", lumber=1))
_RULED_OUT_BY = {"train": {"build", "upgrade"}, "build": {"train", "upgrade"}, "upgrade": {"train", "build"}}


class Spend(Choice):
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

    def moves(self, match: Match, seat: int) -> Sequence[tw.Move | str]:
        player = match.state.players[seat]
        found: list[tw.Move | str] = [*_orders(match, seat, player)]
        closing: tw.Move | str = DONE if found else self.decline
        if player.hand:
            if match.detail is None:
                found += decks.plays(match, seat, player, moments.START_OF_SPEND)
            found += decks.plays(match, seat, player, moments.OWN_SPEND)
        elif not found:
            return ()
        found.append(closing)
        return found

    def play(self, match: Match, seat: int, move: tw.Move | str) -> None:
        if isinstance(move, Order):
            _carry_out(match, seat, move)
        elif isinstance(move, Play):
            decks.discard(match, seat, move)
            match.again()
            match.tables.effects[move.card].apply(match, seat, move.target)
        elif match.telling and move is not self.decline:
            match.tell(f"{tw.who(seat)} ends their Spend.")

    def prompt(self, match: Match, seat: int) -> str:
        player = match.state.players[seat]
        return f"You have {player.gold} gold and {player.lumber} lumber. Spend, then `done`."

    def describe(self, match: Match, seat: int, move: tw.Move | str) -> str:
        if isinstance(move, Play):
            return match.tables.effects[move.card].text()
        if not isinstance(move, Order) or move.verb == "give":
            return ""
        if move.verb != "upgrade":
            return wording.price(move)
        player = match.state.players[seat]
        faction, level = match.tables.factions[player.faction], player.levels[move.kind]
        gains = [f"strength {faction.strengths[move.kind][level]}"]
        gains += map(wording.ability, faction.abilities[move.kind][level])
        gains += ["1 point"] * (level + 1 == len(faction.strengths[move.kind]))
        return f"{wording.price(move)}: {', '.join(gains)}"


def _orders(match: Match, seat: int, player: Player) -> list[Order]:
    tables, gold, lumber = match.tables, player.gold, player.lumber
    found = []
    for order in tables.trains:
        kind = order.kind
        has_room = player.training[kind] < player.buildings[kind]
        if has_room and gold >= order.gold and lumber >= order.lumber and player.reserve[kind]:
            found.append(order)
    if gold >= (order := tables.builds[0]).gold and lumber >= order.lumber and player.idle_workers(player.town):
        found += buildings_on_offer(match, seat)
    if gold >= (order := tables.outposts[0]).gold and lumber >= order.lumber and player.reserve[OUTPOST]:
        found += [tables.outposts[hex] for hex in player.pieces[WORKER] if player.idle_workers(hex)]
    if gold >= (order := tables.upgrades[0]).gold and lumber >= order.lumber:
        found += [order for order in tables.upgrades if _can_upgrade(match, player, order)]
    if tables.one_kind:
        found = [order for order in found if _suits_this_spend(match, order.verb)]
    if len(match.state.sides[player.side].seats) > 1 and _ally_of(match, seat) != NOBODY:
        found += [gift for gift in _GIFTS if gold >= gift.gold and lumber >= gift.lumber]
    return found


def buildings_on_offer(match: Match, seat: int) -> list[Order]:
    """Those that the seat could start, given a worker."""
    tables, player = match.tables, match.state.players[seat]
    cost, begun = tables.builds[0], player.buildings.copy()
    if player.gold < cost.gold or player.lumber < cost.lumber or not _suits_this_spend(match, "build"):
        return []
    for work in player.works:
        if work.kind != OUTPOST:
            begun[work.kind] += 1
    return [order for order in tables.builds if begun[order.kind] < tables.most_buildings[order.kind]]


def _can_upgrade(match: Match, player: Player, order: Order) -> bool:
    tables, kind = match.tables, order.kind
    level, buildings = player.levels[kind], player.buildings[kind]
    return (
        (buildings >= level or buildings == tables.most_buildings[kind])
        and level < len(tables.factions[player.faction].strengths[kind])
        and order.text not in (match.detail or ())
    )


def _suits_this_spend(match: Match, verb: str) -> bool:
    return not match.tables.one_kind or _RULED_OUT_BY[verb].isdisjoint(match.detail or ())


def _ally_of(match: Match, seat: int) -> int:
    players = match.state.players
    team = match.state.sides[players[seat].side].seats
    return next((other for other in team if other != seat and not players[other].left_in), NOBODY)


def _pay(match: Match, player: Player, order: Order) -> None:
    player.gold -= order.gold
    player.lumber -= order.lumber
    done = match.detail or ()
    if order.verb == "upgrade":
        done += (order.text,)
    match.again(done if order.verb in done else (*done, order.verb))


def start_work(match: Match, seat: int, order: Order, has_builder: bool) -> Work:
    player = match.state.players[seat]
    _pay(match, player, order)
    player.reserve[OUTPOST] -= order.kind == OUTPOST
    player.works.append(work := Work(order.kind, order.hex if order.kind == OUTPOST else player.town, has_builder))
    return work


def _carry_out(match: Match, seat: int, order: Order) -> None:
    player, kind = match.state.players[seat], order.kind
    if order.verb == "build":
        work = start_work(match, seat, order, has_builder=True)
        if match.telling:
            match.tell(f"{tw.who(seat)} starts {'an' if kind == OUTPOST else 'a'} {wording.work(match, work)}.")
        return
    _pay(match, player, order)
    if order.verb == "train":
        player.reserve[kind] -= 1
        player.training[kind] += 1
        if match.telling:
            match.tell(f"{tw.who(seat)} trains {wording.one(kind)}.")
    elif order.verb == "upgrade":
        _upgrade(match, seat, player, kind)
    else:
        ally = _ally_of(match, seat)
        match.state.players[ally].gold += order.gold
        match.state.players[ally].lumber += order.lumber
        match.tell(f"{tw.who(seat)} gives {wording.price(order)} to {tw.who(ally)}.")


def _upgrade(match: Match, seat: int, player: Player, kind: int) -> None:
    player.levels[kind] += 1
    if is_top := player.levels[kind] == len(match.tables.factions[player.faction].strengths[kind]):
        forces.award(match.state, player.side, 1)
    if match.telling:
        gains = [f"strength {armies.strength(match, seat, kind)}"]
        gains += map(wording.ability, armies.abilities(match, seat, kind))
        point = ". That is their top level, and scores a point" * is_top
        match.tell(f"{tw.who(seat)} upgrades their {KINDS[kind]} units to {tw.listing(gains)}{point}.")
