"""A season's Table tab, its rules file, and its games' weights."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.league import helpers as h
from tests.league.pages import agreement, form_data, text, words
from turnwright_web.common.models import Action
from turnwright_web.common.site import admin_url
from turnwright_web.league import rules_file
from turnwright_web.league.models import Season
from turnwright_web.league.services import playoffs, season_rules, seasons, standings

pytestmark = pytest.mark.django_db

SAVE = {"save": ""}


@pytest.fixture
def season():
    """A leads on points, and B on scores."""
    season = h.season("A B C", tiebreaks=["wins"])
    h.record("A=2 C=1", season), h.record("A=2 B=1", season), h.record("B=30 C=0", season)
    return season


@pytest.fixture
def url(season):
    return admin_url("league_season_table", season.pk)


def filled(page):
    form = page.context["form"]
    fields = [*form, *(field for row in form.rows for field in row)]
    return {field.html_name: field.value() for field in fields if field.value() is not False}


def own_column(number, label, formula):
    return {f"column-{number}-label": label, f"column-{number}-formula": formula}


def labels():
    return [column.label for column in standings.scoring(Season.objects.get()).all_columns]


def test_columns_are_added_moved_and_removed_in_the_form_and_kept_only_on_saving(organiser, url):
    page, logged = organiser.get(url), Action.objects.count()
    for pressed in ({"add": ["Total score", "Buchholz"]}, {"remove": 1}, {"up": 1}):
        page = organiser.post(url, filled(page) | pressed)
    assert "Total score Points Buchholz P W D L Decided by 1 B 31 3" in words(page)
    assert (labels(), Action.objects.count()) == (["Points", "Wins"], logged)
    organiser.post(url, filled(page) | SAVE)
    assert (labels(), Season.objects.get().tiebreaks) == (["Total score", "Points", "Buchholz"], ["buchholz"])


def test_a_written_column_a_points_formula_and_a_minimum_are_saved(organiser, url):
    typed = own_column(0, "Few", "sum(score)") | {"column-0-lowest": "on", "points_formula": "5 * beaten"}
    organiser.post(url, filled(organiser.get(url)) | typed | {"minimum_games": 2} | SAVE)
    saved = Season.objects.get()
    assert (h.ranks(saved), h.points(saved)["A"], saved.minimum_games) == ({"C": 1, "A": 2, "B": 3}, 10, 2)


def test_the_preview_warns_of_results_that_a_column_leaves_out(organiser, season, url):
    h.record("A#1 C#2", season)
    previewed = organiser.post(url, filled(organiser.get(url)) | {"add": "Total score"})
    assert "1 result is left out of “Total score”" in text(previewed)


@pytest.mark.parametrize("button", [{}, SAVE])
def test_a_bad_formula_is_refused_on_its_own_field_at_its_place(organiser, url, button):
    typed = own_column(2, "Mine", "sum(scroe)") | {"points_formula": "2 ^ place"}
    page = organiser.post(url, filled(organiser.get(url)) | typed | button)
    form = page.context["form"]
    assert "At character 5 of 'sum(▸scroe)'" in form.rows[2].errors["formula"][0]
    assert "At character 3" in form.errors["points_formula"][0]
    assert typed.items() <= filled(page).items() and labels() == ["Points", "Wins"]


def test_a_table_needs_a_column_and_each_its_own_label(organiser, url):
    opened = filled(organiser.get(url))
    assert "Two columns are called" in text(organiser.post(url, opened | own_column(2, "wins", "played") | SAVE))
    assert "needs a column" in text(organiser.post(url, opened | own_column(1, "", "") | {"remove": 0}))


def test_a_stale_table_is_not_saved_over_anothers_until_it_is_sent_again(organiser, url):
    opened = filled(organiser.get(url))
    assert [organiser.post(url, opened | {"add": "Buchholz"} | SAVE).status_code for _ in range(2)] == [302, 302]
    previewed = organiser.post(url, opened | {"add": "Win rate"})
    refused = organiser.post(url, filled(previewed) | SAVE)
    assert "Its columns are now Points, Wins and Buchholz" in text(refused) and labels()[-1] == "Buchholz"
    organiser.post(url, filled(refused) | SAVE)
    assert labels() == ["Points", "Wins", "Win rate"]


def test_a_table_that_upsets_the_seeds_says_so_in_the_preview_and_after_saving(organiser, season, url):
    playoffs.start(season, by=None, cut=2)
    data = filled(organiser.get(url)) | own_column(0, "Scores", "sum(score)")
    for button in ({}, SAVE):
        assert "seeds no longer follow the table" in text(organiser.post(url, data | button, follow=True))


def test_a_column_whose_plugin_has_gone_can_be_kept_or_removed(organiser, url):
    Season.objects.update(tiebreaks=["coin-toss"])
    organiser.post(url, filled(organiser.get(url)) | {"minimum_games": 1} | SAVE)
    assert Season.objects.values_list("tiebreaks", "minimum_games").get() == (["coin-toss"], 1)
    organiser.post(url, filled(organiser.post(url, filled(organiser.get(url)) | {"remove": 1})) | SAVE)
    assert labels() == ["Points"]


def test_a_closed_seasons_table_can_be_read_but_not_changed(organiser, season, url):
    opened = filled(organiser.get(url))
    seasons.close(season, by=None)
    assert "Save the table" not in text(organiser.get(url))
    assert "Winter is closed" in text(organiser.post(url, opened | {"add": "Buchholz"} | SAVE))


def test_the_reference_names_what_formulas_can_use(organiser, url):
    shown = words(organiser.get(url))
    assert all(name in shown for name in ("best(n, x)", "top(x)", "beaten", "sonneborn_berger", "sqrt("))


def test_a_rules_file_shows_what_it_changes_before_it_is_applied(organiser, season):
    url, rules = admin_url("league_season_rules_apply", season.pk), season_rules.preset("club-ladder")
    asked = organiser.post(url, {"file": SimpleUploadedFile("ladder.toml", rules_file.write(rules).encode())})
    assert "Points formula: none → beaten" in text(asked) and labels() == ["Points", "Wins"]
    again = {"text": asked.context["form"]["text"].value()} | agreement(asked)
    organiser.post(url, again)
    assert season_rules.of(Season.objects.get()).model_dump() == rules.model_dump()
    assert "has these rules already" in text(organiser.post(url, again, follow=True))


def test_a_games_weight_is_set_with_its_terms_and_outlasts_other_changes(organiser):
    season = h.season("A B", games=[seasons.Terms("Go")])
    h.record("A=1 B=0", season)
    url = admin_url("league_season_terms", season.games.get().pk)
    organiser.post(url, form_data(organiser, url) | {"weight": "1,5"})
    assert h.points(season)["A"] == 4.5
    for data in (form_data(organiser, url), {}):
        assert organiser.post(url, data).status_code == 302
    organiser.post(admin_url("league_season_games", season.pk), {"game": "go"})
    assert season.games.get().weight == 1.5
