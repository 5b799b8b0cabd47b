"""The bots that ship with the host. They register through the same hook as anyone's."""

from turnwright import Bot, Refusal, hook
from turnwright.bots.search import make_search
from turnwright.bots.simple import choose_at_random, choose_greedily
from turnwright.core.bots import Chooser

TURNWRIGHT_API = 1


def _without_setting(name: str, summary: str, choose: Chooser) -> Bot:
    def make(setting: str) -> Chooser:
        if setting:
            raise Refusal(f"The {name} bot takes no setting. Write bot:{name}.")
        return choose

    return Bot(name, summary, make)


@hook
def bots() -> list[Bot]:
    return [
        _without_setting("random", "Plays any legal move.", choose_at_random),
        _without_setting("greedy", "Plays the move that looks best now.", choose_greedily),
        Bot(
            "search",
            "Looks ahead: bot:search:200 sets its iterations, bot:search:2s its time.",
            make_search,
        ),
    ]
