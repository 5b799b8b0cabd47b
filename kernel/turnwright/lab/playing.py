"""Playing a span of a plan's matches. Match number n depends on the plan and n alone."""

import time
import traceback
from collections import Counter
from pathlib import Path
from random import Random

from turnwright.bots.search import with_fixed_budget
from turnwright.core.bots import Chooser, play_out
from turnwright.core.chance import SIMULATED, FastChance
from turnwright.core.errors import Refusal
from turnwright.core.host_match import HostMatch
from turnwright.core.values import ROUND_LIMIT
from turnwright.lab.plan import Plan, code_version
from turnwright.lab.tally import CRASHED, Measure, Reading, Tally, Trouble, earliest
from turnwright.referee.seats import chooser_for

NO_READING = (0, 0)
ONCE = (1, 1)


def dice_seed(plan: Plan, number: int) -> str:
    return f"{SIMULATED}{plan.seed} {number}"


def bots_seed(plan: Plan, number: int) -> str:
    return f"bots {plan.seed} {number}"


def choosers_of(plan: Plan) -> list[Chooser]:
    return [chooser_for(with_fixed_budget(bot)) for bot in plan.bots]


def check_version(plan: Plan) -> None:
    if code_version(plan.rules(), plan.bots) != plan.code:
        raise Refusal(f"It has another version of {plan.game}, of a house rule or bot, or of Turnwright.")


def play_span(plan: Plan, span: range) -> Tally:
    check_version(plan)
    every_rules = [plan.rules(card_set) for card_set in range(len(plan.card_sets))]
    tally, choosers = Tally(len(span), cpu_seconds=dict.fromkeys(range(len(every_rules)), 0.0)), choosers_of(plan)
    dice, bots = Random(0), Random(0)
    for number in span:
        seating, results = plan.seating(number), []
        for card_set, rules in enumerate(every_rules):
            began = time.thread_time()
            dice.seed(dice_seed(plan, number))
            bots.seed(bots_seed(plan, number))
            match = HostMatch(rules, FastChance(dice))
            match.uses = []
            try:
                play_out(match.begin(), [choosers[bot] for bot in seating], bots)
                tally.cpu_seconds[card_set] += time.thread_time() - began
                results.append(_readings(match, seating))
            except Exception as error:
                results.append({("ending", CRASHED): ONCE})
                tally.troubles = earliest([*tally.troubles, Trouble(number, card_set, CRASHED, describe(error))])
            if ("ending", ROUND_LIMIT) in results[-1]:
                tally.troubles = earliest([*tally.troubles, Trouble(number, card_set, ROUND_LIMIT, "")])
            tally.decisions[card_set] += match.decisions
            tally.forced[card_set] += match.forced
            tally.readings.update([(card_set, measure, reading) for measure, reading in results[-1].items()])
        if len(results) == 2:
            first, second = results
            tally.pairs.update((key, first.get(key, NO_READING), second.get(key, NO_READING)) for key in first | second)
    return tally


def _readings(match: HostMatch, seating: list[int]) -> dict[Measure, Reading]:
    """Each measure's reading in one finished match, leaving out measures that had no try in it."""
    assert match.outcome is not None
    shares = [match.evaluate(seat) for seat in range(match.seats)]
    won, is_drawn = [int(share == 1) for share in shares], 0 < max(shares) < 1
    found = {
        ("ending", match.outcome.reason): ONCE,
        ("length", "rounds"): (match.round, 1),
        ("draws", "draws"): (int(is_drawn), 1),
    }

    def add(measure: Measure, amount: int) -> None:
        so_far, tries = found.get(measure, NO_READING)
        found[measure] = (so_far + amount, tries + 1)

    for position, bot in enumerate(seating):
        found["bot", str(bot)] = found["position", str(position + 1)] = (won[position], 1)
    for role, result in dict(zip(match.roles, won, strict=True)).items():  # Team-mates of one role are one try.
        if role.name:
            add(("role", role.name), result)
    uses = match.uses or []
    for seat, card in set(uses):
        add(("card", card), won[seat])
    for card, times in Counter(card for _, card in uses).items():
        found["uses", card] = (times, 1)
    return found


def describe(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {str(error)[:300]} (in {frame.name}, {Path(frame.filename).name}:{frame.lineno})"
