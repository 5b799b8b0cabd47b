"""Playing one of a plan's matches again under a referee, so that it can be saved as a record."""

from random import Random

from turnwright.core import records
from turnwright.core.bots import Decision
from turnwright.core.errors import Refusal
from turnwright.core.values import Json, who
from turnwright.lab.plan import Plan
from turnwright.lab.playing import bots_seed, choosers_of, describe, dice_seed
from turnwright.lab.tally import CRASHED
from turnwright.referee.referee import Referee
from turnwright.referee.seats import bot_names

MOST_MOVES_RECORDED = 50_000


def record_match(plan: Plan, number: int, card_set: int = 0) -> Json:
    """Replay one match of a plan and return its record.

    A match that crashes is closed after its last good move, by an entry that says what went wrong.
    """
    seating, choosers, stream = plan.seating(number), choosers_of(plan), Random(bots_seed(plan, number))
    bots: list[str | None] = [plan.bots[bot] for bot in seating]
    try:  # No standing answers are given: in the lab, bots make routine choices themselves.
        referee = Referee.deal(plan.rules(card_set), bots, dice_seed(plan, number))
    except Refusal as refusal:
        cause = describe(refusal.__cause__ or refusal)
        raise Refusal(f"Match {number} crashed while being set up, so it has no moves to save: {cause}") from None
    entries = referee.appended
    while (seat := referee.to_act) is not None:
        doing, choose = f"{who(seat)} is choosing a move", choosers[seating[seat]]
        try:
            if len(entries) > MOST_MOVES_RECORDED:
                raise Refusal(f"It had not ended after {MOST_MOVES_RECORDED} moves.")
            move = choose(Decision(referee.position.match, seat, stream))
            doing = f"{who(seat)} plays '{move}'"
            referee.record_move(move, by="bot")
        except Exception as error:
            entries.append(_closing_entry(entries[-1], len(bots), f"The match crashes as {doing}. {describe(error)}"))
            break
    return records.record_of(referee.header, [str(name) for name in bot_names(bots)], entries, referee.seed)


def _closing_entry(last: Json, seats: int, text: str) -> Json:
    nobody_wins = records.result_of(CRASHED, [0] * seats, [None] * seats, range(seats), [""] * seats)
    return records.chained({**records.ruling_entry(last, nobody_wins), "events": [{"text": text}]}, last["hash"])
