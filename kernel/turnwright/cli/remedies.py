"""What to type after a refusal. Services name a remedy, since a browser or a program has no use for a command."""

from turnwright.core.errors import Refusal

REMEDIES = {
    "carry-on": "Carry on with `turnwright play {}`.",
    "leave-out": "Leave out --{}.",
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
