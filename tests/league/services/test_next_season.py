"""Starting a season from the one before."""

import pytest

from tests.league import helpers as h
from turnwright import Refusal
from turnwright.host import Forbidden
from turnwright_web.common.permissions import Role
from turnwright_web.league.models import Season
from turnwright_web.league.services import enrolments, next_season, seasons

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    season = h.grouped_season({"Top": "A B", "Low": "C D"}, grouping="divisions")
    h.record("A=1 B=0", season)
    h.record("C=1 D=0", season)
    return season


def test_a_correction_changes_only_a_next_season_that_is_made_after_it(season):
    spring = next_season.create(season, "Spring", by=None).season
    h.correct(season.results.order_by("pk").first(), "A=0 B=1")
    assert h.members(spring) == {"Top": "A C", "Low": "B D"}
    assert h.members(next_season.create(season, "Summer", by=None).season) == {"Top": "B C", "Low": "A D"}


def test_asking_twice_makes_one_season(season):
    next_season.create(season, "Spring", by=None)
    with pytest.raises(Refusal, match="already a season called Spring"):
        next_season.create(season, "Spring", by=None)


def test_a_tie_across_a_line_makes_nothing_until_someone_is_chosen(season):
    h.record("D=1 C=0", season)
    with pytest.raises(next_season.UndecidedMove, match="C and D are level"):
        next_season.create(season, "Spring", by=None)
    assert Season.objects.count() == 1
    made = next_season.create(season, "Spring", by=None, chosen=[h.player("D")])
    assert list(map(str, made.moves)) == ["B goes down from Top to Low", "D goes up from Low to Top"]


def test_those_who_go_down_fill_the_places_of_those_who_went_up():
    divisions = {"Top": "A B C", "East": "D E", "West": "F G"}
    season = h.grouped_season(divisions, grouping="divisions", tier_growth=2, relegated=2)
    for result in "A=2 B=1 C=0", "D=1 E=0", "F=1 G=0":
        h.record(result, season)
    made = next_season.create(season, "Spring", by=None)
    assert (h.members(made.season), made.warnings) == ({"Top": "A D F", "East": "B E", "West": "C G"}, [])


def test_a_closed_season_gives_an_open_one_with_its_fixed_tables_and_none_of_its_points(season):
    enrolments.fix_table(season, h.player("A"), 3, by=None)
    enrolments.adjust(season, h.player("A"), 2, by=None, reason="Hosting")
    seasons.close(season, by=None)
    spring = next_season.create(season, "Spring", by=None).season
    assert not spring.is_closed
    assert set(h.points(spring).values()) == {0}
    assert spring.enrolments.get(fixed_table=3).player.name == "A"


def test_only_an_organiser_starts_one_and_only_divisions_have_moves(season):
    with pytest.raises(Forbidden):
        next_season.create(season, "Spring", by=h.login("S", Role.SCOREKEEPER))
    with pytest.raises(Refusal, match="has no divisions"):
        next_season.create(h.season("A B", name="Plain"), "Spring", by=None, up=1)
