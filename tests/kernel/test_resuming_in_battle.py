import json
import subprocess
import sys

from turnwright.core.rules import rules_for
from turnwright.referee.referee import Referee

NAMES = ["Ada", "Bo"]
EAGER_DECKS = {"human": {"dispel-magic": 9}, "orc": {"devour": 9}}
RESUME = """
import json, sys
from turnwright.referee.referee import Referee

header, seed, snapshot = json.load(sys.stdin)
referee = Referee.resume(header, seed, snapshot, lambda: sys.exit("The snapshot was not enough."))
referee.command(0, "play dispel-magic")
print(json.dumps(referee.appended))
"""


def waiting_to_answer_a_card():
    content = rules_for("warcraft", 2).describe()["content"]
    for faction, deck in EAGER_DECKS.items():
        content["factions"][faction]["deck"] = deck
    rules = rules_for("warcraft", 2, {"factions": "human,orc"}, (), content)
    referee = Referee.start(rules, [None, "bot:greedy"], seed=1)
    while True:
        referee.play_bots()
        moves = referee.show(0, NAMES)["moves"]
        if "play dispel-magic" in moves:
            return referee
        match = referee.position.match
        merits = match.advise()
        referee.command(0, moves[merits.index(max(merits))])


def test_a_battle_with_a_card_waiting_to_be_answered_resumes_in_another_process():
    referee = waiting_to_answer_a_card()
    assert referee.show(0, NAMES)["view"]["battle"]["unanswered"] == ["devour"]
    saved = json.dumps([referee.header, referee.seed, referee.snapshot()])
    elsewhere = subprocess.run([sys.executable, "-c", RESUME], input=saved, capture_output=True, text=True, check=True)
    referee.appended.clear()
    referee.command(0, "play dispel-magic")
    assert json.loads(elsewhere.stdout) == referee.appended
    assert "Devour is cancelled." in elsewhere.stdout
