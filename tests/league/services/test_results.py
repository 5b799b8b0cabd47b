"""What a result means, who may change it, and what is refused."""

from datetime import UTC, date, datetime

import pytest

from tests.league import helpers as h
from turnwright import Refusal
from turnwright.core.errors import Forbidden
from turnwright_web.common import log
from turnwright_web.common.forms import EditConflict
from turnwright_web.common.parsing import parse_number
from turnwright_web.common.permissions import Role
from turnwright_web.league.entries import Bot, ResultInput, SideInput
from turnwright_web.league.models import Result
from turnwright_web.league.services import careers, games, players, results, seasons, standings

pytestmark = pytest.mark.django_db


def test_the_worked_example_of_place_points_and_scores():
    season = h.season("A B C D", place_points=[[5, 3, 2, 1], [5, 3, 1]])
    h.record("A=40 B=30 C=30 D=10", season)
    h.record("D=9 A=6 B=0", season)
    table = [
        (row.player.name, row.points, (row.wins, row.draws, row.losses), row.score_for, row.score_against)
        for row in standings.table(season)
    ]
    assert table == [
        ("A", 8, (1, 0, 1), 46, pytest.approx(70 / 3 + 4.5)),
        ("D", 6, (1, 0, 1), 19, pytest.approx(100 / 3 + 3)),
        ("B", 3.5, (0, 0, 2), 30, pytest.approx(80 / 3 + 7.5)),
        ("C", 2.5, (0, 0, 1), 30, pytest.approx(80 / 3)),
    ]


@pytest.mark.parametrize(
    ("typed", "lowest_wins", "summary"),
    [
        ("A=1 B=3 C=3", False, "1. B (3), 1. C (3), 3. A (1)"),
        ("A=1 B=3 C=-2.5", True, "1. C (-2.5), 2. A (1), 3. B (3)"),
        ("A#2=9 B#1=1", False, "1. B (1), 2. A (9)"),
        ("A#1 B#1 C#2", False, "1. A, 1. B, 3. C"),
        ("A!#1=9 B=0 C=1", False, "1. C (1), 2. B (0), 3. A (forfeit)"),
        ("A/B=1 ?/?=2", False, "1. Guest / Guest (2), 2. A / B (1)"),
    ],
)
def test_places_come_from_places_or_else_from_scores(typed, lowest_wins, summary):
    assert h.record(typed, lowest_wins=lowest_wins).summary == summary


def test_shared_first_place_is_a_draw_and_the_rest_lose():
    season = h.season("A B C")
    h.record("A=5 B=5 C=4", season)
    assert h.points(season) == {"A": 1, "B": 1, "C": 0}


def test_team_mates_share_a_result_and_are_not_opponents():
    season = h.season("A B C D")
    h.record("A/B=2 C/D=1", season)
    assert h.points(season) == {"A": 3, "B": 3, "C": 0, "D": 0}
    rivals = [(rival.opponent.name, rival.above, rival.below) for rival in careers.head_to_head(h.player("A"))]
    assert rivals == [("C", 1, 0), ("D", 1, 0)]


def test_nobody_scores_when_nobody_turns_up():
    season = h.season("A B")
    h.record("A! B!", season)
    assert h.points(season) == {"A": 0, "B": 0}


def test_a_resignation_ranks_last_and_is_rated():
    result = results.record(ResultInput([SideInput([h.player("A")], score=9, resigned=True), h.side("B=1")]), by=None)
    assert result.summary == "1. B (1), 2. A (9)"
    assert h.elo() == {"B": 1516, "A": 1484}


def test_guests_and_bots_take_a_place_but_no_rating():
    season = h.season("A")
    results.record(
        ResultInput([SideInput([Bot("bot:greedy")], 1), h.side("?#2"), h.side("A#3")], season=season), by=None
    )
    assert [(row.player.name, row.losses) for row in standings.table(season)] == [("A", 1)]
    assert h.elo() == {}


def test_decimal_scores_add_up_exactly():
    season = h.season("A B X", tiebreaks=["score-for"])
    for typed in ("A=0.1 X=0", "A=0.2 X=0", "B=0.15 X=0", "B=0.15 X=0"):
        h.record(typed, season)
    assert h.ranks(season) == {"A": 1, "B": 1, "X": 3}


def test_a_players_report_needs_an_opponent_to_confirm_it():
    season = h.season("A B C D E")
    report = h.record("A/B=2 C/D=1", season, by=h.login("A"))
    for name in "ABE":
        with pytest.raises(Forbidden, match="opponent"):
            results.confirm(report, by=h.player(name))
    assert h.points(season)["A"] == 0
    results.confirm(report, by=h.player("D"))
    assert h.points(season)["A"] == 3
    assert h.elo()["A"] == 1516


def test_a_scorekeepers_result_of_other_people_counts_at_once():
    season = h.season("A B")
    h.record("A=2 B=1", season, by=h.login("C", Role.SCOREKEEPER))
    assert h.points(season)["A"] == 3


def test_a_player_cannot_report_correct_or_void_for_others():
    result = h.record("A=2 B=1")
    for attempt in (
        lambda: h.record("A=1 B=2", by=h.player("C")),
        lambda: results.dispute(result, by=h.player("C"), reason="No"),
        lambda: results.void(result, by=h.player("B"), reason="No"),
        lambda: results.correct(result, h.entry("A=1 B=2"), by=h.player("B"), reason="No"),
    ):
        with pytest.raises(Forbidden):
            attempt()


def test_a_dispute_takes_no_points_away_and_only_a_scorekeeper_settles_it():
    season = h.season("A B")
    result = results.dispute(h.record("A=2 B=1", season), by=h.player("B"), reason="It was 2 all")
    assert h.points(season)["A"] == 3
    assert list(seasons.unsettled()) == [result]
    with pytest.raises(Forbidden, match="disputed"):
        results.confirm(result, by=h.player("B"))
    h.correct(result, "A=2 B=2")
    assert h.points(season) == {"A": 1, "B": 1}
    assert not seasons.unsettled()


def test_a_void_result_counts_for_nothing_and_frees_its_table():
    season = h.season("A B", format="swiss")
    h.pair(season)
    result = h.record("A=2 B=1", season)
    assert h.elo()
    with pytest.raises(Refusal, match="already has a result"):
        h.record("B=2 A=1", season)
    results.void(result, by=None, reason="Wrong rules")
    assert h.elo() == {}
    assert h.record("B=2 A=1", season).table == result.table
    assert h.points(season) == {"B": 3, "A": 0}


def test_the_log_says_who_changed_what_and_why_under_todays_names():
    result = h.record("A=2 B=1")
    fixed = h.entry("A=2 B=3", played=result.played_at)
    results.correct(result, fixed, by=h.login("Sam", Role.SCOREKEEPER), reason="Miscounted")
    players.update(h.player("B"), by=None, name="Bea")
    line = log.read(result.actions.all())[0]
    assert (line.who, line.action.reason) == ("Sam", "Miscounted")
    assert line.changes == ["Places: 1. A (2), 2. Bea (1) → 1. Bea (3), 2. A (2)"]


def test_an_edit_of_an_outdated_version_is_refused():
    result = h.record("A=2 B=1")
    h.correct(result, "A=3 B=1")
    with pytest.raises(EditConflict, match=r"now reads: 1\. A \(3\)"):
        results.correct(result, h.entry("A=0 B=1"), by=None, reason="Mine", version=1)


def test_a_seasons_dates_are_those_of_its_time_zone():
    season = h.season("A B", timezone="Pacific/Auckland", starts_on=date(2026, 3, 1), ends_on=date(2026, 3, 31))
    h.record("A=1 B=0", season, played=datetime(2026, 2, 28, 12, tzinfo=UTC))
    h.record("A=1 B=0", season, played=date(2026, 3, 31))
    with pytest.raises(Refusal, match="2026-04-01 is outside Winter, which ends on 2026-03-31"):
        h.record("A=1 B=0", season, played=datetime(2026, 3, 31, 12, tzinfo=UTC))
    with pytest.raises(Refusal, match="which these dates leave out"):
        seasons.update(season, by=None, ends_on=date(2026, 3, 30))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("A=1 a=2", "A is at the table twice"),
        ("A/B=1 B=2", "B is at the table twice"),
        ("A=1", "at least two sides"),
        ("A=1 B", "B has no score"),
        ("A#1 B=2", "B has no place"),
        ("A#0 B#1", "place must be"),
        ("A=nan B=1", "must be a number"),
        ("A=1e300 B=1", "must be a number"),
        ("A=1 Zed=2", "Zed isn't enrolled"),
    ],
)
def test_what_cannot_be_a_result_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        h.record(typed, h.season("A B"))
    assert not Result.objects.exists()


def test_a_name_that_is_not_enrolled_is_refused_with_the_nearest_unless_it_is_new():
    season = h.season("Ada Adam Bo")
    with pytest.raises(Refusal, match=r"'Adda' isn't enrolled in Winter\. Did you mean Ada or Adam\?"):
        results.member("Adda", season, by=None)
    results.member("Adda", season, by=None, new=True)
    assert "Adda" in h.points(season)


@pytest.mark.parametrize(("typed", "number"), [("7,5", 7.5), (" −3 ", -3), ("2½", 2.5), ("+4", 4), ("0,125", 0.125)])
def test_numbers_are_read_as_people_type_them(typed, number):
    assert parse_number(typed, "A score") == number


@pytest.mark.parametrize("typed", ["", "ten", "nan", "inf", "1_0", "1e3", "1,200", "1.2.3", "9" * 400])
def test_what_is_not_plainly_a_number_is_refused(typed):
    with pytest.raises(Refusal, match="A score"):
        parse_number(typed, "A score")


def test_a_game_is_the_same_however_it_is_typed():
    typed = ["Ticket to Ride", " ticket  TO ride", "ticket-to-ride", "Vankor Wars", "vankor-wars"]
    assert [h.record("A=1 B=0", game=game).game for game in typed] == ["Ticket to Ride"] * 3 + ["vankor-wars"] * 2
    assert games.titles()["vankor-wars"] == "Vankor Wars"
