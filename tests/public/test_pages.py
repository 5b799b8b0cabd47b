"""What the public pages say, and what they keep back."""

import re
from datetime import UTC, datetime
from html import unescape

import pytest

import turnwright as tw
from tests.api.helpers import close_public_pages
from tests.kernel.conftest import install  # noqa: F401
from tests.league import helpers as league
from tests.matches import helpers as matches
from tests.support.toy import Hooks, toy_with
from turnwright.kit.board import board_data
from turnwright_web.common import limits
from turnwright_web.common.board import board_picture
from turnwright_web.league.services import merges, players, playoffs, rounds
from turnwright_web.matches.services import playing
from turnwright_web.public.chart import BOTTOM, MOST_POINTS, TOP, rating_chart

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("install")]


def words(client, path):
    reply = client.get(path)
    assert reply.status_code == 200, path
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())


@pytest.fixture
def pages():
    season = league.season("Ada Bo Cy Dee", format="swiss", tiebreaks=["buchholz"])
    league.play(league.pair(season))
    running, finished = matches.start(), matches.start()
    matches.finish(finished)
    own = [
        f"seasons/{season.pk}/",
        f"players/{league.player('Ada').pk}/",
        f"matches/{running}/",
        f"matches/{finished}/",
    ]
    return [f"/{path}" for path in ("", "ratings/", "matches/", *own)]


def test_an_empty_league_says_so(client):
    assert "Nothing has been played yet" in words(client, "/")
    assert "No rated results yet" in words(client, "/ratings/")


def test_switched_off_the_pages_show_a_stranger_nothing(client, admin_client, pages):
    close_public_pages()
    for path in pages:
        assert (client.get(path).status_code, "Ada" in client.get(path).text) == (404, False)
        assert "Ada" in words(admin_client, path)


def test_odd_queries_and_ids_break_nothing(client, pages):
    for value in ("", "-1", "x", "9" * 5000, "%00", "²", "999"):
        query = "&".join(f"{name}={value}" for name in ("page", "older", "round", "step", "game", "model"))
        assert {client.get(f"{path}?{query}").status_code for path in pages} == {200}
    for path in ("seasons/999", "players/999", "matches/999", f"players/{'9' * 18}", f"seasons/{'9' * 30}", "join/X"):
        assert client.get(f"/{path}/").status_code == 404


def test_a_season_shows_its_table_and_published_rounds_but_no_draft(client):
    season = league.season("Ada Bo Cy", format="swiss")
    league.arranged(season, "Ada Bo", resting="Cy")
    league.record("Ada=2 Bo=7.5", season)
    rounds.pair(season, by=None)
    page = words(client, f"/seasons/{season.pk}/")
    assert "Bo 3 1 1 0 0" in page
    assert "Ada 0 1 0 0 1" in page
    assert "Table 1 1 Bo 7.5 2 Ada 2" in page and "Sitting out: Cy" in page
    assert "Round 2" not in page + words(client, f"/seasons/{season.pk}/?round=2")


def test_the_bracket_shows_who_went_through_and_the_champion(client):
    season = league.season("Ada Bo Cy Dee")
    league.record("Dee#1 Cy#2 Bo#3 Ada#4", season)
    playoffs.start(season, by=None, cut=4)
    for _ in range(2):
        league.play(league.pair(season))
    page = words(client, f"/seasons/{season.pk}/")
    assert "Champion: Ada" in page
    assert page.count("through") == 2
    assert "Ada wins" in page.partition("Final")[2]


def test_a_merged_players_page_leads_to_the_one_that_was_kept(client):
    duplicate, keeper = league.player("Se7en"), league.player("Seven")
    merges.merge(duplicate, keeper, by=None)
    assert client.get(f"/players/{duplicate.pk}/")["Location"] == f"/players/{keeper.pk}/"


def test_a_replay_tells_each_step_without_giving_the_end_away_or_showing_what_was_undone(client):
    match, ada = matches.start(), league.player("Ada")
    playing.move(match, ada, "step", local=True)
    playing.undo(match, ada, local=True)
    matches.finish(match)
    first, last = words(client, f"/matches/{match}/?step=0"), words(client, f"/matches/{match}/")
    assert "Ada 0 Bo 0 Step 0 of" in first
    assert "Result" not in first and "rolls" not in first
    assert "Ada 5 Bo 0" in last
    assert "Result target 1 Ada" in last
    assert not any("steps: 1" in words(client, f"/matches/{match}/?step={step}") for step in range(5))


class HooksThatDrawNames(Hooks):
    @tw.hook
    def draw(self, match, seat):
        board = tw.Board(40, 1)
        board.text(0, 0, f"\x1b[2J{tw.who(0)}", '"><script>')
        board.panel(tw.who(0), [tw.who(0)], '"><script>')
        return board


def test_a_name_stays_text_in_pages_and_svg(client, install, pages):  # noqa: F811
    install(toy_with(hooks=HooksThatDrawNames()))
    players.update(league.player("Ada"), by=None, name='<script>"[bold]')
    for path in pages:
        html = client.get(path).text
        assert "&lt;script&gt;&quot;[bold]" in html, path
        assert "<script>" not in html and "\x1b" not in html, path
    assert re.search(r"<text[^>]*>\[2J&lt;script&gt;", html)


def test_more_players_take_no_more_queries(client, django_assert_max_num_queries):
    season = league.season(" ".join(f"P{number}" for number in range(40)), format="swiss")
    league.play(league.pair(season))
    client.get("/ratings/")
    for path in ("/", "/ratings/", "/players/", f"/seasons/{season.pk}/", f"/players/{league.player('P1').pk}/"):
        with django_assert_max_num_queries(36):
            client.get(path)


def test_a_visitor_who_asks_too_fast_is_told_to_wait(client, settings, monkeypatch):
    settings.REQUESTS_PER_MINUTE = 2
    monkeypatch.setattr(limits, "_refilled_at", [0.0] * limits.CALLER_SLOTS)
    monkeypatch.setattr(limits, "monotonic", lambda: 0.0)
    assert [client.get("/").status_code for _ in range(3)] == [200, 200, 429]


def test_later_text_covers_earlier_and_terminal_art_is_left_out():
    board = tw.Board(10, 2)
    board.art(0, 1, "-----")
    board.text(0, 0, "abcde")
    board.text(1, 0, "X ", "red")
    board.text(7, 0, "象棋")
    board.cell(0, 0, 2, 1, "blue")
    picture = board_picture(board_data(board))
    labels = [(label.x, label.width, label.text, label.tone) for label in picture.labels]
    assert labels == [(0, 10, "a", "plain"), (10, 10, "X", "red"), (30, 20, "de", "plain"), (70, 40, "象棋", "plain")]
    assert [(shape.points, shape.tone) for shape in picture.shapes] == [("0,0 20,0 20,20 0,20", "blue")]
    assert picture.left + picture.width >= 110


@pytest.mark.parametrize("ratings", [[1500], [3, 3, 3], [-0.4, 2.5], [1500 + (at == 777) * 300 for at in range(5000)]])
def test_the_chart_keeps_every_point_in_its_frame_and_never_drops_a_peak(ratings):
    chart = rating_chart([(datetime(2026, 1, 1, tzinfo=UTC), rating) for rating in ratings])
    heights = [float(point.split(",")[1]) for point in chart.line.split()]
    assert all(TOP <= height <= BOTTOM for height in heights)
    assert len(heights) <= MOST_POINTS + 3
    assert (min(heights) < max(heights)) == (min(ratings) < max(ratings))
    assert chart.last.rating == ratings[-1]


@pytest.mark.django_db
def test_a_schedule_that_is_published_ahead_opens_on_the_first_round_with_an_unplayed_table(client):
    season = league.season("A B C D", format="round-robin")
    schedule = [league.pair(season) for _ in range(3)]
    for round in schedule:
        assert client.get(f"/seasons/{season.pk}/").context["shown"].round == round
        league.play(round)
    assert client.get(f"/seasons/{season.pk}/").context["shown"].round == schedule[-1]


def test_only_a_result_that_was_played_online_links_to_a_replay(client):
    winter = league.season("Ada Bo")
    match = matches.start(season="Winter")
    matches.finish(match)
    league.record("Ada=1 Bo=0", winter, game="Go")
    for url in ("/", f"/seasons/{winter.pk}/", f"/players/{league.player('Ada').pk}/"):
        assert re.findall(r'href="([^"]*)">Replay<', client.get(url).text) == [f"/matches/{match}/"]
