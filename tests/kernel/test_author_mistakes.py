"""The slips of a new author, each planted in a sound game, get a message that says what to change."""

import sys
import types

import pytest

import turnwright as tw
from tests.support.plugins import EXAMPLES, add_plugin
from tests.support.toy import TOY
from turnwright.testing import ConformanceError, Trial, check_game

SOURCE = (EXAMPLES / "sealed-tricks/turnwright_sealed_tricks.py").read_text()
BID = "int(move.split()[1])"
MISTAKES = {
    "misspelt hook": ("def redeal(", "def re_deal(", "no hook 're_deal'. Did you mean redeal?"),
    "unmarked hook": ("@tw.hook\n    def redeal", "def redeal", "redeal() is never called. Put @tw.hook"),
    "unknown argument": ("def scoring(self, match", "def scoring(self, game", "Choose from these names: match."),
    "argument with a default": ("seat: int | None) -> dict", "seat=None) -> dict", "never be given `seat`"),
    "class of hooks": ("hooks=Hooks()", "hooks=Hooks", "Give an instance: hooks=Hooks()"),
    "class of phase": ("Bid(), Open", "Bid, Open", "List an instance: Bid()"),
    "no base class": ("Bid(tw.Phase)", "Bid", "Subclass tw.Phase"),
    "nameless phase": ('name = "bid"', "", "Bid has no name"),
    "missing method": ("(tw.Automatic)", "(tw.Phase)", "Deal has no moves() method"),
    "flat usage": ('usage = (("bid N",', 'usage = ("bid N", (', "Bid.usage must be a list of pairs"),
    "missing rules": ("rules=RULES", "rules=__import__('pathlib').Path('absent.md')", "no rules file absent.md"),
    "unlisted phase": ("Bid(), Open", "Open", "There is no phase 'bid'"),
    "misspelt push": ('push("card", taker)', 'push("cards", taker)', "Did you mean card?"),
    "seat too high": ("(leader + step) % match.seats", "leader + step", "turn_phases hook names seat 3"),
    "seat below 0": ("(seat + 1) % match.seats)", "seat - 1)", "match.push names seat -1"),
    "eliminating nobody": (BID, f"{BID}; match.eliminate(3)", "match.eliminate names seat 3"),
    "audience of a number": (BID, f"{BID}; match.tell(move, to=seat)", "to=[seat]"),
    "audience of nobody": (BID, f"{BID}; match.tell(move, to=[3])", "match.tell names seat 3"),
    "declared set": ("played: list[str]", "played: set[str]", "can't hold set[str]"),
    "undeclared set": (BID, "set()", "with lists for sets"),
    "no state": ("return State(", "State(", "The setup hook returned None"),
    "schedule without seats": ('[("deal", leader),', '["deal",', "Return a list of (phase name, seat) pairs"),
    "scores in a dict": ("return match.state.scores", "return dict.fromkeys(range(3), 0)", "one number for each seat"),
    "false for no outcome": ("            return None", "            return False", "or None while play goes on"),
    "view of the state": ("        return {\n", "        return state\n        return {\n", "Return a dict"),
    "text for a board": ("return board", "return 'board'", "Return a tw.Board"),
    "short board": ("8 if hand else 3", "3", "'Your hand' is drawn on row 7 of a board 6 high"),
    "no moves": ('return [f"bid', '[f"bid', "Bid.moves returned None"),
    "numbers for tolls": ("return tw.Toll(attacker.strength, int(not beaten)),", "return 1,", "two tw.Toll"),
    "short advice": ("return merits", "return merits[1:]", "The advise hook rated 2 of 3 moves"),
    "not sealed": ("sealed = True", "", "Set `sealed = True` on the bid phase"),
    "sealed but told": (BID, f"{BID}; match.tell(move)", "tell the choice only with to=[seat]"),
    "error inside the kernel": (BID, "match.chance.pick([])", "(in play, line"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_check_says_what_to_change(mistake, monkeypatch):
    right, wrong, advice = MISTAKES[mistake]
    assert right in SOURCE
    monkeypatch.setitem(sys.modules, "mistaken", module := types.ModuleType("mistaken"))
    exec(SOURCE.replace(right, wrong), vars(module))
    with pytest.raises((ConformanceError, tw.Refusal)) as caught:
        check_game(module.SEALED_TRICKS, 3, matches=1)
    assert advice in str(caught.value)


def test_a_house_rule_with_a_misspelt_hook_is_refused_rather_than_ignored():
    class Bonus:
        @tw.hook(wrapper=True)
        def score(self):
            return [score + 1 for score in (yield)]

    with pytest.raises(tw.Refusal, match=r"house rule bonus: .* Did you mean scoring\?"):
        Trial(TOY, house_rules=[tw.HouseRule(name="bonus", summary="One more.", hooks=Bonus())])


def test_a_plugin_whose_games_hook_is_unmarked_is_told_so(cli):
    add_plugin(cli, "sealed-tricks", SOURCE.replace("@tw.hook\ndef games", "def games"))
    assert "a games() function under @tw.hook" in cli.refused("check", "sealed-tricks")
