"""The local store, behind the playing commands."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from typer.testing import CliRunner

import turnwright as tw
from tests.league import helpers as league
from tests.matches.helpers import finish, start, stored, texts
from tests.support.toy import Hooks, toy_with
from turnwright.cli import build_app
from turnwright.core.errors import Forbidden, IllegalMove, NotFound, OutOfTurn, Refusal, StaleMove
from turnwright.referee.stores import NewMatch
from turnwright.referee.verify import verify_record
from turnwright_web.league.models import Player, Result
from turnwright_web.league.services import merges, players, results
from turnwright_web.matches.models import Match, PinnedContent
from turnwright_web.matches.services import loading, reading


def test_a_new_name_creates_its_player_and_says_so(store):
    state = store.new(NewMatch(game="toy", seats=[" aDA ", "Bo"]))
    assert state["messages"] == ["Created the player Bo."]
    assert (state["to_act"], state["you"], state["version"], state["result"]) == ("Ada", "Ada", 0, None)
    assert "roll" in state["moves"]


def test_without_seats_you_play_against_a_bot(store):
    state = store.new(NewMatch(game="toy", player="Ada"))
    assert [seat["player"] for seat in state["seats"]] == ["Ada", "bot:greedy"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game": "tyo"}, "no game 'tyo'"),
        ({"seats": ["New"]}, "takes 2 to 4 players, not 1"),
        ({"seats": ["New", "b", "c", "d", "e"]}, "not 5"),
        ({"seats": ["New", "NEW "]}, "two seats"),
        ({"seats": ["New", " "]}, "needs a name"),
        ({"seats": ["New", "bot:clever"]}, "no bot 'clever'"),
        ({"options": {"targte": "3"}}, "Did you mean target"),
        ({"house_rules": ["none"]}, "no house rule"),
        ({"card_set": "Spring"}, "no toy card set"),
        ({"season": "Spring"}, "no season"),
    ],
)
def test_a_refused_start_changes_nothing(store, changes, message):
    with pytest.raises(Refusal, match=message):
        store.new(NewMatch(**{"game": "toy", "seats": ["New", "Ada"], **changes}))
    assert (Match.objects.count(), Player.objects.count()) == (0, 1)


@pytest.mark.parametrize("match", ["99", "x", "", "-1", "²", "9" * 40, "1\0"])
def test_an_unknown_match_is_named(store, match):
    with pytest.raises(NotFound, match="There is no match"):
        store.show(match)


def test_a_refused_move_names_players_and_changes_nothing(store, cy):
    match = start()
    with pytest.raises(OutOfTurn, match="turn of Bo: Ada must act"):
        store.move(match, "roll", "Bo")
    with pytest.raises(IllegalMove, match="Nearest: roll"):
        store.move(match, "rol")
    with pytest.raises(StaleMove, match=r"version 3, and match .* is at version 0"):
        store.move(match, "roll", expect=3)
    with pytest.raises(Forbidden, match="Cy has no seat"):
        store.move(match, "roll", "Cy")
    assert (stored(match).revision, stored(match).steps.count()) == (0, 1)


def test_bots_move_until_a_person_must(store):
    match = start("bot:random Ada", seed=1, options={"target": "99"})
    assert store.answer(match, {"pass": True})["to_act"] == "Ada"
    state = store.move(match, "end")
    assert (state["to_act"], state["round"]) == ("Ada", 2)


def test_a_command_that_stops_part_way_says_where(store):
    assert store.move(start(), "do challenge step")["messages"] == ["Stopped before 'step': Bo must decide first."]


def test_the_last_move_writes_the_result_and_the_record_verifies(store):
    match = start("Ada bot:random", options={"target": "2"})
    assert finish(match)["result"]["seats"][0] == {"player": "Ada", "rank": 1, "score": 2, "side": 0, "role": ""}
    result = stored(match).result
    assert (result.summary, result.online, result.status) == ("1. Ada (2), 2. bot:random (0)", True, "confirmed")
    verify_record(store.export(match))
    with pytest.raises(Refusal, match="is over"):
        store.move(match, "roll")


def test_a_match_in_which_nobody_scored_has_places_and_no_scores(store):
    match = start(game="homestead")
    store.resign(match, "Ada")
    assert [(side.names, side.place, side.score) for side in stored(match).result.sides] == [
        ("Bo", 1, None),
        ("Ada", 2, None),
    ]


def test_the_last_move_is_not_kept_without_its_result(store, monkeypatch):
    match = start()
    monkeypatch.setattr(results, "record", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        store.resign(match, "Ada")
    assert (stored(match).status, stored(match).steps.count(), Result.objects.count()) == ("running", 1, 0)


def test_a_resignation_needs_a_name_and_is_rated(store):
    match = start()
    with pytest.raises(Refusal, match="Say who resigns, Ada or Bo"):
        store.resign(match)
    store.resign(match, "Ada")
    assert league.elo() == {"Bo": 1516, "Ada": 1484}


def test_a_bot_plays_out_a_resigned_seat_which_ranks_last(store):
    match = start("Ada bot:random bot:random")
    state = store.resign(match)
    assert [seat["player"] for seat in state["seats"]] == ["Ada", "bot:random #2", "bot:random #3"]
    assert state["result"]["seats"][0]["rank"] == 3
    assert stored(match).result.sides[-1].resigned


def test_team_mates_are_one_side_of_the_result(store):
    match = start("Ada Bo Cy Di", options={"teams": "true"})
    store.resign(match, "Bo")
    store.resign(match, "Di")
    assert [(side.names, side.resigned) for side in stored(match).result.sides] == [
        ("Ada / Cy", False),
        ("Bo / Di", True),
    ]


def test_undo_without_a_name_is_for_whoever_moved_last(store):
    match = start()
    store.move(match, "end")
    state = store.undo(match)
    assert (state["to_act"], state["you"], state["version"]) == ("Ada", "Ada", 2)


def test_a_standing_answer_is_kept_and_given(store):
    match = start()
    store.answer(match, {"pass": True}, "Bo")
    assert store.move(match, "challenge")["to_act"] == "Ada"


def test_matches_waiting_for_you_come_first(store):
    waiting, over, theirs, _ = start(), start(), start("Bo Ada"), start("Bo Cy")
    finish(over)
    assert [row["match"] for row in store.matches("Ada")["matches"]] == [waiting, theirs, over]


def test_the_log_follows_a_rename_and_a_merge(store, ada, cy):
    match = start()
    store.move(match, "step")
    players.update(ada, by=None, name="Ada L")
    assert texts(store.log(match)) == ["Ada L: step."]
    merges.merge(ada, cy, by=None)
    assert texts(store.log(match)) == ["Cy: step."]
    with pytest.raises(Refusal, match="both play in match"):
        merges.merge(cy, players.get("Bo"), by=None)


def test_the_log_is_the_truth_and_the_snapshot_a_cache(store):
    match = start()
    before = store.move(match, "do step roll")
    Match.objects.update(snapshot="{damaged")
    assert store.show(match, "Ada") == before


def test_a_move_never_reads_the_log(store):
    match = start(options={"target": "99"})
    with CaptureQueriesContext(connection) as queries:
        store.move(match, "roll")
    assert not [query for query in queries if query["sql"].startswith("SELECT") and "matches_step" in query["sql"]]


def test_matches_share_one_copy_of_their_cards(store):
    start(), start()
    assert PinnedContent.objects.count() == 1


def test_a_finished_match_replays_without_what_was_undone(store):
    match = start()
    store.move(match, "step")
    store.undo(match)
    last = finish(match)
    versions = reading.versions(match)
    assert (versions[:3], versions[-1]) == ([0, 2, 3], last["version"])
    assert reading.frame(match, 0)["result"] is None
    assert reading.frame(match, versions[-1])["result"] == last["result"]
    with pytest.raises(NotFound):
        reading.frame(match, 1)


def test_an_answer_that_plays_the_match_to_its_end_shows_the_result(store, install):
    class AlwaysEnds(Hooks):
        @tw.hook
        def standing_answers(self):
            return [tw.StandingAnswer("idle", "Never act.", lambda match, seat, moves: moves[0])]

    install(toy_with(hooks=AlwaysEnds()))
    match = start()
    store.answer(match, {"idle": True}, "Bo")
    output = CliRunner().invoke(build_app(), ["answers", match, "--always", "idle", "--as", "Ada"]).output
    assert "Noted: always idle." in output and "The match is over" in output and "no standing answers" not in output


def test_only_a_persons_move_counts_as_a_player_move_and_an_undo_does_not_clear_it(store):
    bots_only, match = start("bot:random bot:random"), start()
    assert stored(bots_only).version > 0 and not stored(bots_only).has_player_move
    assert not stored(match).has_player_move
    store.move(match, "step")
    store.undo(match)
    assert stored(match).has_player_move


def test_a_match_is_loaded_with_its_season_seats_and_players_in_one_query(ada, django_assert_num_queries):
    league.season("Ada Bo")
    match = start(season="Winter")
    with django_assert_num_queries(1):
        loaded = loading.get(match)
        assert (loaded.season.name, loaded.names) == ("Winter", ["Ada", "Bo"])
