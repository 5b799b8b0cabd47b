"""A match in progress as JSON, and back."""

from typing import Any

from turnwright.core import state
from turnwright.core.host_match import Choice, HostMatch
from turnwright.core.values import Json, Outcome


def save_match(match: HostMatch) -> Json:
    rules = match.rules
    return {
        "state": state.dump(rules.game.state, match.state),
        "slots": {name: state.dump(kind, match.slots[name]) for name, kind in rules.slot_types.items()},
        "steps": [*match.stack, (match.phase, match.seat, match.detail)],
        "schedule": list(match.schedule[match.cursor :]),
        "choices": [
            choice if choice.move is None else choice._replace(move=str(choice.move)) for choice in match.choices
        ],
        "round": match.round,
        "turn": match.turn,
        "eliminated": match.eliminated,
        "out_of_rounds": match.out_of_rounds,
        "outcome": match.outcome,
    }


def load_match(match: HostMatch, saved: Json) -> HostMatch:
    """Fills in a match that hasn't begun."""
    rules = match.rules
    *match.stack, (phase, seat, detail) = _tuples(saved["steps"])
    match.state = state.load(rules.game.state, saved["state"])
    match.slots = {name: state.load(kind, saved["slots"][name]) for name, kind in rules.slot_types.items()}
    match.current, match.schedule = rules.phases.get(phase), _tuples(saved["schedule"])
    match.round, match.out_of_rounds = saved["round"], saved["out_of_rounds"]
    match.eliminated = tuple(saved["eliminated"])
    match.outcome = saved["outcome"] and Outcome(*_tuples(saved["outcome"]))
    match.choices = tuple(_with_listed_move(match, Choice(*fields)) for fields in _tuples(saved.get("choices", ())))
    match.seat, match.turn, match.detail = seat, saved["turn"], detail
    match.moves = () if match.outcome else match.current.moves(match, seat)
    return match


def _with_listed_move(match: HostMatch, saved: Choice) -> Choice:
    """A held move is saved as its text."""
    if saved.move is None:
        return saved
    by_text = {str(move): move for move in match.take_up(saved)}
    return saved._replace(move=by_text[saved.move])


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list | tuple) else value
