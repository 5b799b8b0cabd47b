import json

import pytest

import turnwright as tw
from tests.support.toy import TOY, Answer, Hooks, Turn, toy_with
from turnwright.core import records
from turnwright.core.errors import GameFault, IllegalMove, OutOfTurn, Unplayable
from turnwright.core.rules import Rules
from turnwright.referee import naming
from turnwright.referee.referee import Referee
from turnwright.referee.verify import verify_record
from turnwright.testing import Trial

NAMES = ["Ada", "Bo", "Cy", "Di"]
pytestmark = pytest.mark.usefixtures("install")


def start(*bots, game=TOY, seed=1, **options):
    bots = bots or (None, None)
    return Referee.start(Rules(game, len(bots), options), bots, seed)


def resumed(referee, snapshot=None):
    text = referee.snapshot() if snapshot is None else snapshot
    return Referee.resume(referee.header, referee.seed, text, lambda: json.loads(json.dumps(referee.appended)))


def moves_of(referee):
    return [entry["move"] for entry in referee.appended if entry["kind"] == "move"]


def ranks(referee):
    return [seat["rank"] for seat in referee.result["seats"]]


def test_case_and_spaces_do_not_matter():
    referee = start()
    referee.command(0, "  sTEP ")
    assert moves_of(referee) == ["step"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("rol", "begins with.*Nearest: roll"), ("", "Type a move"), ("x" * 501, "at most 500"), ("do", "Can't play")],
)
def test_a_wrong_move_says_why_and_changes_nothing(text, message):
    referee = start()
    before = referee.snapshot()
    with pytest.raises(IllegalMove, match=message):
        referee.command(0, text)
    assert referee.snapshot() == before


def test_a_move_out_of_turn_is_refused():
    with pytest.raises(OutOfTurn):
        start().command(1, "end")


def test_a_typed_command_is_recorded_as_single_moves():
    referee = start()
    assert referee.command(0, "do step step end") is None
    assert moves_of(referee) == ["step", "step", "end"]


def test_an_illegal_step_before_any_roll_refuses_the_whole_command():
    referee = start()
    with pytest.raises(IllegalMove, match="Three steps"):
        referee.command(0, "do step step step step")
    assert (referee.version, referee.position.match.state.steps, moves_of(referee)) == (0, 0, [])


@pytest.mark.parametrize("barrier", ["roll", "peek"])
def test_after_a_roll_or_reveal_what_was_played_stays(barrier):
    referee = start()
    assert "Stopped part of the way" in referee.command(0, f"do {barrier} nonsense end")
    assert moves_of(referee) == [barrier]


def test_a_command_stops_at_another_seats_decision_unless_a_standing_answer_makes_it():
    referee = start()
    assert "must decide first" in referee.command(0, "do challenge step")
    referee.set_standing_answers(1, {"pass": True})
    assert referee.command(0, "do challenge step") is None
    assert moves_of(referee) == ["challenge", "pass", "challenge", "pass", "step"]
    assert resumed(referee).show(1, NAMES[:2])["answers"][0]["on"]


def test_a_plugin_that_raises_changes_nothing_and_its_message_stays_secret():
    class Raises(Turn):
        def play(self, match, seat, move):
            match.state.points[0] += 1
            raise KeyError("the hand is 7, 9")

    referee = start(game=toy_with(phases=[Raises()]))
    with pytest.raises(GameFault) as caught:
        referee.command(0, "end")
    assert "7, 9" not in str(caught.value)
    assert (referee.version, referee.position.match.state.points) == (0, [0, 0])


def test_undo_takes_back_a_whole_command_and_is_appended():
    referee = start()
    referee.command(0, "step")
    referee.command(0, "do step step")
    referee.undo(0, referee.appended)
    assert (referee.version, referee.position.match.state.steps) == (4, 1)
    referee.undo(0, referee.appended)
    assert resumed(referee, "").position.match.state.steps == 0


def test_undo_takes_back_the_bots_reply():
    class Quiet(Turn):
        def moves(self, match, seat):
            return ["end", "stop"]

    referee = start(None, "bot:random", game=toy_with(phases=[Quiet()]))
    referee.command(0, "end")
    referee.play_bots()
    referee.undo(0, referee.appended)
    assert (referee.position.match.round, referee.to_act) == (1, 0)


@pytest.mark.parametrize("barrier", ["roll", "peek"])
def test_undo_stops_at_a_roll_or_a_reveal(barrier):
    referee = start()
    referee.command(0, "step")
    referee.command(0, barrier)
    referee.command(0, "step")
    referee.undo(0, referee.appended)
    with pytest.raises(tw.Refusal, match="stops at a roll"):
        referee.undo(0, referee.appended)


def test_undo_does_not_take_back_another_persons_move():
    referee = start()
    referee.command(0, "end")
    referee.command(1, "step")
    with pytest.raises(tw.Refusal, match="has moved since"):
        referee.undo(0, referee.appended)


def test_after_a_rewind_the_chance_counter_goes_on_rising_and_the_record_verifies():
    referee = start(target=99)
    referee.command(0, "do roll roll")
    rewound = Referee.rebuild(referee.header, referee.seed, referee.appended, rewind_to=0)
    rewound.command(0, "roll")
    rewound.resign(1)
    entries = referee.appended + rewound.appended
    assert [entry["counter"] for entry in entries] == [0, 4, 5, 6, 6, 7]
    verify_record(records.record_of(referee.header, NAMES[:2], entries, referee.seed))


@pytest.mark.parametrize("snapshot", [None, "", "{", '{"code": "other"}', "[1]"])
def test_a_match_resumes_in_mid_decision_from_its_snapshot_or_else_its_log(snapshot):
    referee = start()
    referee.command(0, "do roll challenge")
    again = resumed(referee, snapshot)
    assert again.show(1, NAMES[:2]) == referee.show(1, NAMES[:2])
    for each in (referee, again):
        each.command(1, "pass")
        each.command(0, "roll")
    assert again.last_hash == referee.last_hash


def test_an_upgrade_that_makes_a_stored_move_illegal_is_named_and_can_be_rewound(install):
    class NoPeeking(Turn):
        def moves(self, match, seat):
            return ["end", "step"]

    referee = start()
    referee.command(0, "do step peek step")
    snapshot = referee.snapshot()
    install(toy_with(phases=[NoPeeking(), Answer()], rules_version=2))
    with pytest.raises(Unplayable, match="Version 2 does not replay") as caught:
        resumed(referee, snapshot)
    rewound = Referee.rebuild(referee.header, referee.seed, referee.appended, caught.value.last_good_version)
    assert rewound.position.match.state.steps == 1


def test_a_match_whose_plugin_has_gone_says_so_and_its_log_still_reads(install):
    referee = start()
    referee.command(0, "step")
    install()
    with pytest.raises(Unplayable, match="no game 'toy'"):
        resumed(referee)
    assert naming.visible_events(referee.appended, None, NAMES) == [
        {"version": 1, "text": "Ada: step.", "undone": False}
    ]


def test_a_secret_event_reaches_only_its_audience():
    referee = start()
    referee.command(0, "peek")
    assert [len(naming.visible_events(referee.appended, seat, NAMES)) for seat in (0, 1, None)] == [1, 0, 0]


def test_only_the_seat_that_must_act_sees_moves_and_nobody_sees_the_seed():
    referee = start(seed=None)
    shown = [referee.show(seat, NAMES[:2]) for seat in (0, 1, None)]
    assert [bool(each["moves"]) for each in shown] == [True, False, False]
    assert referee.seed not in json.dumps(shown)


def test_a_name_that_looks_like_a_seat_stays_text():
    assert naming.with_names(f"{tw.who(0)} and {tw.who(1)}", ["<seat 1>", r"\1"]) == r"<seat 1> and \1"


def test_resigning_with_two_sides_ends_the_match():
    referee = start()
    referee.resign(0)
    assert (ranks(referee), referee.result["reason"]) == ([2, 1], "resignation")


def test_with_three_sides_a_bot_plays_on_and_the_seat_ranks_last_even_if_it_leads():
    referee = start(None, None, None, target=1)
    referee.resign(0)
    assert referee.bot_to_act
    referee.position.match.state.points[0] = 9
    referee.play_bots()
    assert ranks(referee) == [3, 1, 1]


def test_those_who_resign_rank_in_reverse_order_of_leaving():
    referee = start(None, None, None)
    referee.resign(1)
    referee.resign(0)
    assert ranks(referee) == [2, 3, 1]


def test_a_team_concedes_when_all_its_members_have():
    referee = start(None, None, None, None, teams=True)
    referee.resign(0)
    assert referee.result is None
    referee.resign(2)
    assert ranks(referee) == [2, 1, 2, 1]
    assert [seat["side"] for seat in referee.result["seats"]] == [0, 1, 0, 1]


def test_an_eliminated_seat_does_not_keep_a_match_alive():
    referee = start(None, None, None)
    referee.position.match.eliminate(2)
    referee.resign(1)
    assert ranks(referee) == [1, 3, 2]


def test_a_seed_fixes_the_dice_and_the_bots():
    hashes = []
    for seed in (7, 7, 8):
        referee = start("bot:random", "bot:greedy", seed=seed)
        referee.play_bots()
        hashes.append(referee.last_hash)
    assert hashes[0] == hashes[1] != hashes[2]


def test_a_view_without_a_drawing_is_listed_in_words():
    class Unseen(Hooks):
        @tw.hook
        def view(self):
            return {"hands": [["cloak", "ring"], []], "gold": [1, 2]}

    assert "hands: cloak, ring | none" in Trial(toy_with(hooks=Unseen())).board()
