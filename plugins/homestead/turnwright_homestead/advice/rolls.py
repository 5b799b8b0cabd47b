"""Advice on the turn's roll, and on the choices that a roll brings."""

from typing import Any

from turnwright_homestead import odds
from turnwright_homestead.advice.desert import Desert, Striker
from turnwright_homestead.advice.survey import Survey
from turnwright_homestead.moves import KEEP, ROLL, Aid, Attack, Bring, Clear, Dismount, Shoot

HOPELESS = 0.1  # The chance of winning below which no helper is risked.


def rolling(survey: Survey) -> list[float]:
    return [_rolling(survey, move) for move in survey.moves]


def _rolling(survey: Survey, move: Any) -> float:
    if type(move) is Attack:
        return _attacking(survey, move)
    if type(move) is Clear:
        return survey.weights.victory + _advancing(survey, move, survey.ours[move.origin], [move.target])
    return survey.weights.action_roll if move == ROLL else 0.0


def _attacking(survey: Survey, move: Attack) -> float:
    """What the combat would win and lose, beside waiting to be attacked."""
    attackers = odds.best_party(survey.tables, survey.ours, move.origin)
    defenders = odds.best_party(survey.tables, survey.theirs, move.target)
    wins, losses = odds.chances(survey.match, survey.seat, attackers, defenders)
    power = sum([survey.ours[space] for space in attackers])
    has_token = move.origin == survey.army.token
    prize = survey.stake(sum([survey.theirs[space] for space in defenders]), move.target == survey.enemy.token)
    if move.target != survey.enemy.token:
        prize += _advancing(survey, move, power, defenders)
    stake = survey.stake(power, has_token) - survey.risk(power, survey.threat(move.origin), has_token)
    merit = wins * prize - losses * stake + survey.impatience
    if survey.ground.is_grid:
        party = [Striker(square, square) for square in attackers]
        merit += Desert(survey).safety_gained(party, move.target, wins)
    return merit


def _advancing(survey: Survey, move: Attack | Clear, power: float, dead: list[int]) -> float:
    """How much better the fighters would stand on the target's space, once those enemies were gone."""
    has_token = move.origin == survey.army.token
    before = survey.risk(power, survey.threat(move.origin), has_token)
    after = survey.risk(power, survey.threat(move.target, dead=dead), has_token)
    return before - after + (survey.token_gain(move.target) if has_token else 0.0)


def rerolling(survey: Survey) -> list[float]:
    is_hit = odds.icon_acts(survey.match, survey.seat, survey.state.rolled(survey.seat).icon)
    return [float(is_hit == (move == KEEP)) for move in survey.moves]


def aiding(survey: Survey) -> list[float]:
    """The strongest friends join, unless the combat is lost even with them."""
    state, seat = survey.state, survey.seat
    main = state.main_fighter(seat)
    best = sum([survey.ours[square] for square in odds.best_party(survey.tables, survey.ours, main)])
    theirs = sum([survey.theirs[square] for square in state.fighting[1 - seat]])
    is_hopeless = survey.chance_to_win(best, theirs) < HOPELESS and main != survey.army.token
    return [(-1.0 if is_hopeless else survey.ours[move.square]) if type(move) is Aid else 0.0 for move in survey.moves]


def sniping(survey: Survey) -> list[float]:
    return [_shot(survey, move) if type(move) is Shoot else 0.0 for move in survey.moves]


def _shot(survey: Survey, move: Shoot) -> float:
    """The strongest enemy is the best target, above all in the combat in hand or near our token."""
    (name, space), rider = move.target
    fighting = survey.state.fighting
    urgency = 1 + 2 / survey.ground.distances[space][survey.army.token]
    if fighting and space in fighting[1 - survey.seat]:
        urgency += 1
    if move.target.piece.is_mount and not rider:
        mount = survey.enemy.mount_named(name)
        return 0.5 + len(mount.riders) * (1 + survey.tables.attack_per_rider[mount.kind]) * urgency
    kind = rider or name
    is_last_sniper = kind in survey.tables.snipers and len(survey.enemy.in_play(kind)) == 1
    return survey.them.powers[kind] * urgency + survey.weights.sniper * is_last_sniper + 0.5


def bailing(survey: Survey) -> list[float]:
    """The strongest rider lands first, as far forward as it can."""
    return [
        survey.power[move.arrived.name] - 0.1 * survey.to_go[move.arrived.space] if type(move) is Dismount else 0.0
        for move in survey.moves
    ]


def bringing(survey: Survey) -> list[float]:
    desert = Desert(survey) if survey.ground.is_grid else None
    return [_bringing(survey, move, desert) if type(move) is Bring else 0.0 for move in survey.moves]


def _bringing(survey: Survey, move: Bring, desert: Desert | None) -> float:
    """A unit is best brought into the combat in hand. Otherwise it is a march that costs no move."""
    state, ((name, origin), rider) = survey.state, move.unit
    if rider or not survey.power[name] or survey.hangs_back(name):
        return -1.0
    if state.fighting:
        if origin in state.fighting[survey.seat]:
            return -1.0
        main = state.main_fighter(survey.seat)
        if move.to in (survey.ground.neighbours[main] if desert else [main]):
            return 2 * survey.power[name]
    if desert:
        return desert.relocation(name, origin, move.to)
    line = min([survey.to_go[space] for space, power in enumerate(survey.ours) if power])
    if survey.to_go[move.to] < line:
        return survey.progress(name, origin, move.to) - survey.risk(survey.power[name], survey.threat(move.to))
    return survey.progress(name, origin, move.to)
