"""The few words beside a listed move, such as who would fight and the chance of winning."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from turnwright_homestead import odds
from turnwright_homestead.combat import fighters_on, is_gathering_aid
from turnwright_homestead.moves import DONE, ROLL, Aid, Attack, Buy
from turnwright_homestead.narration import phrases
from turnwright_homestead.state import Match
from turnwright_homestead.tables import leader_of


def note(match: Match, seat: int, move: Any) -> str:
    match move:
        case Buy(kind=kind):
            return phrases.unit_card(match.tables, leader_of(match, seat), kind)
        case Attack():
            return _attack(match, seat, move)
        case Aid(square=square) if is_gathering_aid(match):
            return f"{_party(match, seat, [square])} joins: {_with_helpers(match, seat, square)}"
        case Aid(square=square):
            return f"{_party(match, seat, [square])} joins"
    if move == DONE and is_gathering_aid(match):
        return _with_helpers(match, seat)
    return _action_roll(match, seat) if move == ROLL else ""


def _attack(match: Match, seat: int, move: Attack) -> str:
    """The chances come first, in case a long list of fighters is cut short."""
    ours, theirs = [move.origin], [move.target]
    wins, losses = odds.chances(match, seat, ours, theirs)
    text = f"win {wins:.0%}, lose {losses:.0%}"
    aided = _best_party(match, seat, move.origin), _best_party(match, 1 - seat, move.target)
    if aided != (ours, theirs):
        wins, _ = odds.chances(match, seat, *aided)
        text += f" (win {wins:.0%} if both aid in full)"
    return f"{text}{_proviso(match)}: {_party(match, seat, ours)} against {_party(match, 1 - seat, theirs)}"


def _with_helpers(match: Match, seat: int, *joining: int) -> str:
    """The seat's chances if it adds no more than these. An attacker has yet to learn who will aid the defender."""
    state = match.state
    ours, theirs = [*state.fighting[seat], *joining], list(state.fighting[1 - seat])
    if seat != match.turn:
        losses, wins = odds.chances(match, match.turn, theirs, ours)
        return f"win {wins:.0%}, lose {losses:.0%}{_proviso(match)}"
    aided = _best_party(match, 1 - seat, state.main_fighter(1 - seat))
    wins, losses = odds.chances(match, seat, ours, aided)
    condition = " if they aid in full" if aided != theirs else ""
    return f"win {wins:.0%}, lose {losses:.0%}{condition}{_proviso(match)}"


def _best_party(match: Match, seat: int, main: int) -> list[int]:
    return odds.best_party(match.tables, odds.strengths(match.tables, match.state.armies[seat]), main)


def _party(match: Match, seat: int, spaces: Sequence[int]) -> str:
    """Those who would fight from these spaces, with their attack in brackets."""
    tables, army = match.tables, match.state.armies[seat]
    counts = Counter(phrases.title(tables, fighter.kind) for fighter in fighters_on(tables, army, spaces))
    names = [f"{name}×{count}" if count > 1 else name for name, count in counts.items()]
    if army.token in spaces:
        names.append("token")
    return f"{', '.join(names)} ({odds.strength(tables, army, spaces)})"


def _proviso(match: Match) -> str:
    """What a Sniper or an Intel would do is a player's choice, so the chances leave it out."""
    could_act = any(odds.chance_that_icon_acts(match, seat) for seat in (0, 1))
    return ", before Snipers and Intels" if could_act else ""


def _action_roll(match: Match, seat: int) -> str:
    chance = odds.chance_that_icon_acts(match, seat)
    return f"{chance:.0%} a roll that your Sniper or Intel acts" if chance else "no Sniper or Intel could act"
