"""Playing from apart: challenges, retries, undo by consent, and what a remote player may not do."""

import pytest

from tests.league import helpers as league
from tests.matches.helpers import start, stored, work
from turnwright.core.errors import Forbidden, IllegalMove, NotFound, Refusal, StaleMove
from turnwright.referee.stores import NewMatch
from turnwright_web.league.models import Player, Result
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import bots, playing, reading, starting


def test_a_challenge_shows_nothing_of_the_deal_until_everyone_accepts(ada, bo, cy):
    match = start("Ada Bo Cy", by=ada)
    assert playing.move(match, cy, "Accept", expect=-1)["status"] == "challenge"
    for viewer in (ada, bo, cy, None):
        state = reading.show(match, viewer)
        assert (state["view"], state["version"], state["to_act"]) == ({}, -1, "Bo")
        assert state["moves"] == (["accept"] if viewer == bo else [])
        assert reading.log(match, viewer)["events"] == []
    with pytest.raises(IllegalMove, match="only accept or decline"):
        playing.move(match, ada, "roll")
    state = playing.answer_challenge(match, bo, accepts=True)
    assert (state["status"], state["version"], state["to_act"], len(state["view"]["hand"])) == ("running", 0, "Ada", 2)
    assert state.keys() == reading.show(start(by=ada), ada).keys()


def test_a_challenge_waits_for_each_player_who_has_not_answered(ada, bo, cy):
    start("Ada Bo Cy", by=ada)
    assert [reading.matches(player)["matches"][0]["to_act"] for player in (ada, bo, cy)] == ["Bo", "Bo", "Cy"]


@pytest.mark.parametrize("who", ["Ada", "Bo"])
def test_a_declined_or_withdrawn_challenge_leaves_no_result_and_no_secret(ada, bo, who):
    match = start(by=ada)
    state = playing.resign(match, league.player(who))
    assert (state["status"], state["view"], state["to_act"], state["result"]) == ("void", {}, None, None)
    assert not Result.objects.exists()
    with pytest.raises(Refusal, match="void"):
        playing.move(match, bo, "accept")
    with pytest.raises(Refusal, match="void"):
        reading.export(match)


@pytest.mark.parametrize(
    ("seats", "changes", "error", "message"),
    [
        ("Ada Bo", {"seed": 1}, Forbidden, "can't choose the seed"),
        ("Bo bot:random", {}, Forbidden, "that you play in"),
        ("Ada Boo", {}, NotFound, "Did you mean Bo"),
        ("Ada bot:random", {"season": "Winter"}, Forbidden, "between its players"),
        ("Ada bot:search:999999", {}, Forbidden, "at most 2000"),
        ("Ada bot:search:60s", {}, Forbidden, "at most 2000"),
    ],
)
def test_a_remote_player_cannot_start_everything(ada, bo, seats, changes, error, message):
    league.season("Ada Bo")
    with pytest.raises(error, match=message):
        start(seats, by=ada, **changes)
    assert (Match.objects.count(), Player.objects.count()) == (0, 2)


def test_challenges_from_others_do_not_use_up_your_matches(ada, bo, monkeypatch):
    monkeypatch.setattr(starting, "MOST_OPEN_MATCHES", 2)
    start(by=ada), start(by=ada)
    with pytest.raises(Refusal, match="2 unfinished matches"):
        start(by=ada)
    assert start(by=bo) is not None


def test_a_repeated_move_plays_once(ada, bo):
    match = start()
    first = playing.move(match, ada, "do step challenge step", key="k")
    assert playing.move(match, ada, "do step challenge step", key="k") == first
    assert stored(match).version == 2
    with pytest.raises(Refusal, match="another request"):
        playing.move(match, ada, "roll", key="k")
    assert playing.move(match, bo, "pass", key="k")["version"] == 3


def test_a_repeated_start_and_a_repeated_undo_happen_once(ada):
    request = NewMatch(game="toy", seats=["Ada", "bot:random"])
    match = starting.new(request, ada, key="new")["match"]
    assert starting.new(request, ada, key="new")["match"] == match
    playing.move(match, ada, "step"), playing.move(match, ada, "step")
    assert [playing.undo(match, ada, key="undo")["view"]["steps"] for _ in range(2)] == [1, 1]


def test_a_move_that_is_overtaken_while_it_is_worked_out_is_stale(ada, bo, monkeypatch):
    match = start()

    def move_meanwhile(referee):
        monkeypatch.setattr(bots, "reply_quickly", lambda referee: None)
        playing.move(match, ada, "step")

    monkeypatch.setattr(bots, "reply_quickly", move_meanwhile)
    with pytest.raises(StaleMove):
        playing.move(match, ada, "end")
    assert (stored(match).version, stored(match).to_act) == (1, 0)


def test_a_move_survives_another_players_change_of_standing_answers(ada, bo, monkeypatch):
    match = start()

    def answer_meanwhile(referee):
        monkeypatch.setattr(bots, "reply_quickly", lambda referee: None)
        playing.set_answers(match, bo, {"pass": True})

    monkeypatch.setattr(bots, "reply_quickly", answer_meanwhile)
    assert playing.move(match, ada, "challenge", expect=0)["to_act"] == "Ada"


def test_undo_needs_every_opponents_consent(ada, bo, cy):
    match = start("Ada Bo Cy")
    playing.move(match, ada, "end")
    before = reading.show(match)["revision"]
    assert playing.undo(match, ada)["undo_request"] == {"by": "Ada", "waiting_for": ["Bo", "Cy"]}
    assert reading.show(match)["revision"] > before
    assert "Ada asks to take back" in reading.show(match, bo)["messages"][0]
    assert playing.undo(match, ada)["to_act"] == playing.undo(match, bo)["to_act"] == "Bo"
    state = playing.undo(match, cy)
    assert (state["to_act"], state["undo_request"]) == ("Ada", None)


def test_consent_to_one_undo_does_not_carry_over_to_the_next(ada, bo, cy):
    match = start("Ada Bo Cy")
    playing.move(match, ada, "step")
    playing.undo(match, ada), playing.undo(match, bo)
    assert playing.move(match, ada, "step")["undo_request"] is None
    assert playing.undo(match, ada)["undo_request"]["waiting_for"] == ["Bo", "Cy"]
    playing.undo(match, bo)
    assert playing.refuse_undo(match, cy)["undo_request"] is None
    assert playing.undo(match, ada)["undo_request"]["waiting_for"] == ["Bo", "Cy"]


def test_a_season_match_needs_consent_even_at_one_keyboard(store):
    league.season("Ada Bo")
    match = start(season="Winter")
    store.move(match, "end")
    assert store.undo(match)["to_act"] == "Bo"
    with pytest.raises(Refusal, match="To agree, Bo runs"):
        store.undo(match)
    assert store.undo(match, "Bo")["to_act"] == "Ada"


def test_hints_are_off_between_people_and_on_against_bots(store, ada):
    league.season("Ada Bo")
    with pytest.raises(Forbidden, match="Hints are off"):
        store.hint(start(season="Winter"))
    with pytest.raises(Forbidden, match="Hints are off"):
        playing.hint(start(), ada)
    match = start("Ada bot:random", by=ada)
    assert playing.hint(match, ada)["hints"][0]["move"] in reading.show(match, ada)["moves"]


def test_a_slow_bot_thinks_on_the_queue_and_not_in_the_request(ada, monkeypatch):
    monkeypatch.setattr(bots, "QUICK_BOTS", ())
    match = start("Ada bot:random", by=ada, options={"target": "99"})
    state = playing.move(match, ada, "end")
    assert (state["to_act"], state["bot_to_act"], state["moves"]) == ("bot:random", True, [])
    work()
    assert reading.show(match, ada)["to_act"] == "Ada"
