"""The Deploy phase: trained pieces come onto the map, and works are finished."""

from collections.abc import Sequence

from turnwright_warcraft import endings, forces
from turnwright_warcraft.commands import Typed
from turnwright_warcraft.hexes import includes
from turnwright_warcraft.moves import DONE, Order
from turnwright_warcraft.narration import field_events as events
from turnwright_warcraft.narration import prompts, refusals
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.phases.battles import AFTER_DEPLOY, FightBattles
from turnwright_warcraft.pieces import KINDS, OUTPOST, TRAINED
from turnwright_warcraft.state import Match, Player, Work

_FINISH_BUILDING = [Order(f"finish {KINDS[kind]}", "finish", kind) for kind in TRAINED]


class Deploy(Choice):
    name = "deploy"
    usage = (
        ("deploy all [HEX]", "finish every work, and deploy all that fits in the town or that outpost"),
        ("deploy [N] KIND [HEX]", "put trained pieces in the town or at an outpost"),
        ("finish KIND", "finish a building, or `finish outpost HEX`, and free its worker"),
        ("done", "leave the rest waiting"),
    )
    prompt = staticmethod(prompts.deploy)
    describe = staticmethod(prompts.describe_deployment)

    def moves(self, match: Match, seat: int) -> Sequence[Order | str]:
        player = match.state.players[seat]
        found: list[Order | str] = []
        for work in player.works:
            order = _finishing(match, work)
            if order not in found:
                found.append(order)
        for kind in TRAINED:
            if player.training[kind]:
                for hex in player.deploy_sites():
                    order = match.tables.deploys[kind][hex]
                    if not _against_deploying(match, player, order):
                        found.append(order)
        if found or match.state.clash:
            found.append(DONE)
        return found

    def play(self, match: Match, seat: int, move: Order | str) -> None:
        if isinstance(move, str):
            match.report(events.phase_ended, seat, "Deploy")
            if match.state.clash:  # Units deployed among enemies fight now, and together.
                match.push(FightBattles.name, seat, AFTER_DEPLOY)
            return
        if move.verb == "finish":
            _finish(match, seat, move)
        else:
            _deploy(match, seat, move)
        match.again()

    def why_not(self, match: Match, seat: int, typed: Typed) -> str | None:
        if typed.verb == "finish":
            return refusals.no_such_work(match, seat)
        if typed.verb != "deploy":
            return None
        if typed.kind not in TRAINED or typed.hex is None:
            return refusals.HOW_TO_DEPLOY
        return refusals.by(_against_deploying, match, seat, match.tables.deploys[typed.kind][typed.hex])


def _against_deploying(match: Match, player: Player, order: Order) -> refusals.Reason | None:
    if not player.training[order.kind]:
        return refusals.nothing_trained
    if order.hex not in player.deploy_sites():
        return refusals.not_a_site
    if not match.state.sides[player.side].room_for(order.kind, order.hex):
        return refusals.no_room
    return None


def _deploy(match: Match, seat: int, order: Order) -> None:
    state, player = match.state, match.state.players[seat]
    player.training[order.kind] -= 1
    forces.drop(match, player, order.kind, order.hex)
    if includes(forces.enemy_pieces(state, player), order.hex):
        state.clash = True
    match.report(events.deployed, seat, order)
    endings.tend_captives(match)


def _finishing(match: Match, work: Work) -> Order:
    if work.kind == OUTPOST:
        return Order(f"finish outpost {match.tables.names[work.hex]}", "finish", OUTPOST, work.hex)
    return _FINISH_BUILDING[work.kind]


def _finish(match: Match, seat: int, order: Order) -> None:
    player = match.state.players[seat]
    hex = order.hex if order.kind == OUTPOST else player.town
    with_a_builder = Work(order.kind, hex, has_builder=True)
    # Of two alike, the one that frees a worker is finished first.
    work = with_a_builder if with_a_builder in player.works else Work(order.kind, hex, has_builder=False)
    player.works.remove(work)
    if work.kind == OUTPOST:
        forces.drop(match, player, OUTPOST, work.hex)
    else:
        player.buildings[work.kind] += 1
    match.report(events.work_finished, seat, work)
