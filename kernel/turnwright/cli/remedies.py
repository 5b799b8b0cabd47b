"""What to type after a refusal or a notice. Services name a remedy, since a browser has no use for a command."""

from turnwright.core.errors import Refusal
from turnwright.core.values import Json

REMEDIES = {
    "carry-on": "Carry on with `turnwright play {}`.",
    "check-game": "`turnwright check {}` may show them why.",
    "export-record": "`turnwright export MATCH --output FILE` writes one.",
    "leave-out": "Leave out --{}.",
    "list-games": "`turnwright games` shows what failed to load.",
    "list-imports": "See: turnwright league imports",
    "list-matches": "`turnwright matches` lists yours.",
    "log-in": "At a terminal, run `turnwright login URL`.",
    "look-again": "Look again with `turnwright show {}`.",
    "name-seats": "Give one --seat for each.",
    "read-log": "`turnwright log {}` tells what happened.",
    "resign": "To leave it, use `turnwright resign {}`.",
    "start-another": "Start another with `turnwright play {}`.",
    "take-a-seat": "Add a --seat for yourself.",
}


def with_remedy(refusal: Refusal) -> str:
    """The refusal's message and what to type. A newer server may name a remedy that isn't known here."""
    name, _, subject = refusal.remedy.partition(" ")
    return f"{refusal} {REMEDIES[name].format(subject)}" if name in REMEDIES else str(refusal)


def notices(shown: Json) -> list[str]:
    """A match's messages, and what to type about whatever it is waiting for."""
    advice, request = [], shown["undo_request"]
    if shown["status"] == "challenge":
        advice.append(f"To accept: `turnwright move {shown['match']} accept`.")
    if request and shown["you"] in request["waiting_for"]:
        advice.append(f"To agree: `turnwright undo {shown['match']}`.")
    if shown["problem"]:
        advice.append(f"If the plugin is at fault, `turnwright check {shown['game']}` may show its author why.")
    return [*shown["messages"], *advice]
