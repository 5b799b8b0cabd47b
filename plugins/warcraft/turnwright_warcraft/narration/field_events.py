"""A sentence for each thing that happens outside a battle. The rules pass these to `match.report`."""

from collections.abc import Sequence

import turnwright as tw
from turnwright_warcraft.battle import armies
from turnwright_warcraft.moves import Order, Play, Step
from turnwright_warcraft.narration import wording
from turnwright_warcraft.pieces import CAPTIVE, KINDS, OUTPOST
from turnwright_warcraft.state import EXHAUSTED, Match, Work


def seated(match: Match, seat: int) -> str:
    tables, player = match.tables, match.state.players[seat]
    return f"{tw.who(seat)} leads the {tables.factions[player.faction].name} from {tables.names[player.town]}."


def goes_first(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} goes first."


def phase_ended(match: Match, seat: int, phase: str) -> str:
    return f"{tw.who(seat)} ends their {phase}."


def card_drawn(match: Match, seat: int, card: str) -> str:
    return f"{tw.who(seat)} draws {match.tables.card_names[card]}."


def card_played(match: Match, seat: int, play: Play) -> str:
    target = play.text.removeprefix(f"play {play.card}").strip()
    choosing = f", choosing {target}" if target else ""
    return f"{tw.who(seat)} plays {match.tables.card_names[play.card]}{choosing} ({wording.effect(match, play.card)})."


def moved(match: Match, seat: int, step: Step) -> str:
    names = match.tables.names
    return f"{tw.who(seat)} moves {wording.one(step.kind)} from {names[step.source]} to {names[step.target]}."


def teleported(match: Match, kinds: Sequence[int], hex: int) -> str:
    return f"The portal takes {wording.several(kinds)} to {match.tables.names[hex]}."


def civilians_lost(match: Match, seat: int, kinds: Sequence[int], hex: int) -> str:
    prison = ", and the captive goes back to prison" if CAPTIVE in kinds else ""
    return f"{tw.who(seat)} loses {wording.several(kinds)} at {match.tables.names[hex]}{prison}."


def work_lost(match: Match, seat: int, work: Work) -> str:
    return f"{tw.who(seat)} loses their unfinished {wording.work(match, work)}."


def harvested(match: Match, seat: int, amount: int, hex: int, depletes: bool) -> str:
    condition = "exhausted" if match.state.depletion[hex] == EXHAUSTED else "depleted"
    wear = f", which is now {condition}" if depletes else ""
    return f"{tw.who(seat)} harvests {amount} {match.tables.yields[hex]} at {match.tables.names[hex]}{wear}."


def deployed(match: Match, seat: int, order: Order) -> str:
    return f"{tw.who(seat)} deploys {wording.one(order.kind)} at {match.tables.names[order.hex]}."


def work_finished(match: Match, seat: int, work: Work) -> str:
    return f"{tw.who(seat)} finishes their {wording.work(match, work)}."


def trained(match: Match, seat: int, kind: int) -> str:
    return f"{tw.who(seat)} trains {wording.one(kind)}."


def work_started(match: Match, seat: int, work: Work) -> str:
    return f"{tw.who(seat)} starts {'an' if work.kind == OUTPOST else 'a'} {wording.work(match, work)}."


def building_summoned(match: Match, order: Order) -> str:
    return f"A {KINDS[order.kind]} building begins to rise, for {wording.price(order)}."


def upgraded(match: Match, seat: int, kind: int, is_top: bool) -> str:
    gains = [f"strength {armies.strength(match, seat, kind)}"]
    gains += map(wording.ability, armies.abilities(match, seat, kind))
    point = ". That is their top level, and scores a point" if is_top else ""
    return f"{tw.who(seat)} upgrades their {KINDS[kind]} units to {tw.listing(gains)}{point}."


def given(match: Match, seat: int, gift: Order, ally: int) -> str:
    return f"{tw.who(seat)} gives {wording.price(gift)} to {tw.who(ally)}."


def town_occupied(match: Match, seat: int) -> str:
    return f"The town of {tw.who(seat)} is occupied, and falls if it still is after the next Moves."


def town_fell(match: Match, seat: int, points: int) -> str:
    return f"The town of {tw.who(seat)} falls. They are eliminated, with {tw.plural(points, 'point')}."


def gate_held(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} holds the gate."


def captive_freed(match: Match, seat: int, prison: int) -> str:
    return f"{tw.who(seat)} frees their captive at {match.tables.names[prison]}."


def captive_home(match: Match, seat: int) -> str:
    return f"{tw.who(seat)} brings their captive home."
