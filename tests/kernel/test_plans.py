import pytest

import turnwright as tw
from tests.kernel.test_referee import NAMES, moves_of, resumed, start
from tests.support.small_games import AUCTION
from tests.support.toy import Answer, Turn, toy_with
from turnwright.core.errors import IllegalMove
from turnwright.referee import naming

pytestmark = pytest.mark.usefixtures("install")


def shown(referee, seat):
    return referee.show(seat, NAMES[:2])


def test_a_plan_waits_for_its_turn_and_goes_on_over_several():
    referee = start()
    referee.plan(1, ["step, end", "step", "end", "step"])
    assert (moves_of(referee), shown(referee, 1)["planned"]) == ([], ["step", "end", "step", "end", "step"])
    referee.command(0, "end")
    assert (moves_of(referee), referee.to_act) == (["end", "step", "end"], 0)
    assert shown(referee, 1)["planned"] == ["step", "end", "step"]


def test_a_plan_is_secret():
    plain, planned = start(), start()
    planned.plan(1, ["step", "fly"])
    for viewer in (0, None):
        assert shown(planned, viewer) == shown(plain, viewer)
    assert planned.command(0, "end") is None
    assert "fly" not in str([shown(planned, 0), naming.visible_events(planned.appended, 0, NAMES[:2])])


def test_a_plan_stops_at_an_illegal_move_with_a_note_that_lasts_until_its_player_moves():
    referee = start()
    referee.plan(1, ["step, step, step, step, end"])
    referee.command(0, "end")
    (note,) = shown(resumed(referee), 1)["messages"]
    assert "Three steps are all that you have" in note and note.endswith("Not played: step, end.")
    assert (moves_of(referee).count("step"), shown(referee, 1)["planned"]) == (3, [])
    referee.command(1, "end")
    assert shown(referee, 1)["messages"] == []


def test_two_plans_play_each_other():
    referee = start()
    referee.plan(1, ["end"] * 5)
    referee.plan(0, ["end"] * 9)
    assert referee.result["reason"] == "round limit"


def test_a_plan_answers_a_bot():
    referee = start(None, "bot:greedy", game=AUCTION)
    referee.plan(0, ["bid 1", "bid 2", "bid 3"])
    referee.play_bots()
    assert referee.result and referee.position.match.state.coins[0] == 0


def test_standing_answers_come_before_a_plan():
    referee = start()
    referee.set_standing_answers(1, {"pass": True})
    referee.plan(1, ["step"])
    referee.command(0, "challenge, end")
    assert moves_of(referee) == ["challenge", "pass", "end", "step"]


def test_a_new_plan_replaces_the_old_and_an_empty_one_clears_it():
    referee = start()
    referee.plan(1, ["step"])
    referee.plan(1, ["end"])
    assert shown(resumed(referee), 1)["planned"] == ["end"]
    referee.plan(1, [])
    assert shown(referee, 1)["planned"] == []


@pytest.mark.parametrize(
    ("texts", "planned"),
    [
        (["do", "step", "end"], ["do step end"]),
        (["do", "step,", "end"], ["do step", "end"]),
        (["step", "END"], ["step", "END"]),
        (["do  step", "end"], ["do step", "end"]),
        (["mark 1,2,"], ["mark 1,2"]),
    ],
)
def test_a_plan_is_read_as_a_shell_hands_it_over(texts, planned):
    referee = start()
    referee.plan(1, texts)
    assert shown(referee, 1)["planned"] == planned


@pytest.mark.parametrize("texts", [["end"] * 101, ["x" * 501], ["\x1b[2J"]])
def test_a_plan_past_the_limits_is_refused_and_the_old_one_stays(texts):
    referee = start()
    referee.plan(1, ["end"])
    with pytest.raises(tw.Refusal, match="A plan"):
        referee.plan(1, texts)
    assert shown(referee, 1)["planned"] == ["end"]


def test_nobody_can_draw_out_a_planned_move_and_then_undo():
    referee = start()
    referee.plan(1, ["end", "step"])
    referee.command(0, "end")
    with pytest.raises(tw.Refusal, match="has moved since"):
        referee.undo_target(0)
    referee.undo(1, referee.appended)
    assert shown(referee, 1)["messages"] == ["Your plan stopped. A move was taken back. Not played: step."]


def test_a_planned_move_that_breaks_the_plugin_does_not_refuse_the_move_before_it():
    class Fragile(Turn):
        def play(self, match, seat, move):
            assert move != "step"

    referee = start(game=toy_with(phases=[Fragile(), Answer()]))
    referee.plan(1, ["step"])
    referee.command(0, "end")
    assert moves_of(referee) == ["end"] and "failed with AssertionError" in shown(referee, 1)["messages"][0]


@pytest.mark.parametrize("text", ["step, do step step, end", "step,step ,step,end,"])
def test_commas_join_commands_in_a_game_that_knows_nothing_of_them(text):
    referee = start()
    referee.command(0, text)
    assert moves_of(referee) == ["step", "step", "step", "end"]


def test_joined_commands_are_played_whole_or_not_at_all():
    referee = start()
    with pytest.raises(IllegalMove, match="Can't play 'fly'"):
        referee.command(0, "step, fly")
    assert moves_of(referee) == []


def test_joined_commands_stop_when_the_turn_passes():
    referee = start()
    assert "Stopped before 'step'" in referee.command(0, "end, step")


def test_a_game_that_gives_commas_a_meaning_keeps_it():
    class Listing(Turn):
        def expand(self, match, seat, words):
            return ["step"] * len(words[1].split(",")) if words[0] == "visit" else None

    referee = start(game=toy_with(phases=[Listing(), Answer()]))
    referee.command(0, "visit a,b,c")
    assert moves_of(referee) == ["step"] * 3
