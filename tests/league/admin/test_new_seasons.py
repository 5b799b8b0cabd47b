"""Starting a season from a preset, a rules file or the season before, and its settings."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.league import helpers as h
from tests.league.pages import agreement, form_data, text, words
from turnwright_web.common.models import Action
from turnwright_web.common.site import admin_url
from turnwright_web.competition import registry
from turnwright_web.league.admin.seasons import SeasonAdmin
from turnwright_web.league.models import Season
from turnwright_web.league.services import season_rules, seasons, standings

pytestmark = pytest.mark.django_db

ADD = "/admin/league/season/add/"


def divisions_of(name):
    return {row.entrant.name: row.group.name for row in standings.table(seasons.get(name))}


def test_a_new_season_starts_by_asking_for_the_nearest_preset(organiser):
    shown = words(organiser.get(ADD))
    assert all(f"{preset.label} {preset.summary}" in shown for preset in registry.presets().values())
    assert "Start from scratch" in shown and "From a rules file" in shown
    assert "There is no preset" in text(organiser.get(ADD, {"preset": "katan"}))


def test_every_preset_needs_only_a_name_and_draws_at_random(organiser):
    for name in registry.presets():
        url = f"{ADD}?preset={name}"
        assert organiser.post(url, form_data(organiser, url) | {"name": name}).status_code == 302
        expected = season_rules.preset(name).model_dump() | {"draw": "random"}
        assert season_rules.of(seasons.get(name)).model_dump() == expected


def test_what_is_typed_overrides_the_preset(organiser):
    organiser.post(f"{ADD}?preset=catan", {"name": "Open", "game": "Catan", "planned_rounds": 4, "draw": "listed"})
    season = seasons.get("Open")
    assert (season.planned_rounds, season.draw, season.largest_table, len(season.columns)) == (4, "listed", 4, 5)
    assert season.games.get().game == "Catan"


def test_a_season_from_scratch_keeps_the_defaults_that_its_form_showed(organiser):
    url = f"{ADD}?preset="
    assert organiser.post(url, form_data(organiser, url) | {"name": "Winter"}).status_code == 302
    season = seasons.get("Winter")
    assert (season.format, season.tiebreaks) == ("swiss", ["head-to-head", "buchholz", "wins"])


def test_the_form_of_earlier_releases_can_still_be_sent(organiser):
    old = {"name": "Winter", "format": "round-robin", "smallest_table": 2, "largest_table": 2, "team_size": 1}
    old |= {"timezone": "UTC", "win_points": 2, "draw_points": 1, "loss_points": 0, "on_expiry": "forfeit"}
    organiser.post(ADD, old | {"requested_bye_points": 0, "missed_round_points": 0, "tiebreaks_1": "wins"})
    season = seasons.get("Winter")
    assert (season.format, season.win_points, season.tiebreaks, season.draw) == ("round-robin", 2, ["wins"], "random")


def test_a_downloaded_rules_file_starts_another_season(organiser):
    first = h.preset_season("catan", draw="rating", games=[seasons.Terms("Catan", weight=2)])
    file = SimpleUploadedFile("ours.toml", organiser.get(admin_url("league_season_rules", first.pk)).content)
    organiser.post(admin_url("league_season_add_file"), {"name": "Spring", "game": "catan", "file": file})
    assert season_rules.of(seasons.get("Spring")) == season_rules.of(first)


def test_a_file_that_holds_no_rules_is_refused_on_its_field(organiser):
    data = {"name": "Spring", "file": SimpleUploadedFile("cards.toml", b"horse = 1")}
    refused = organiser.post(admin_url("league_season_add_file"), data)
    assert "cards.toml isn't a rules file" in refused.context["form"].errors["file"][0]
    assert not Season.objects.exists()


def test_every_setting_is_in_settings_or_on_the_table_tab():
    shown = {name for _, fieldset in SeasonAdmin.fieldsets for name in fieldset["fields"]}
    assert set(seasons.SETTINGS) - shown == {"columns", "tiebreaks", "points_formula", "minimum_games"}


def test_saving_settings_leaves_what_the_form_does_not_show(organiser):
    season = h.preset_season("catan", tiebreaks=["buchholz"], points_formula="beaten", minimum_games=2)
    before, url = season_rules.of(season), admin_url("league_season_settings", season.pk)
    organiser.post(url, form_data(organiser, url) | {"name": "Spring"})
    assert season_rules.of(seasons.get("Spring")) == before


@pytest.mark.parametrize(
    ("gone", "named"),
    [
        ({"format": "ladder"}, "the format “ladder”"),
        ({"tiebreaks": ["coin-toss"]}, "the column “coin-toss”"),
        ({"columns": [{"label": "Luck", "formula": "luck(total)", "lowest": False}]}, "the column “Luck”"),
        ({"points_formula": "luck(place)"}, "the points formula"),
    ],
)
def test_a_season_whose_plugin_has_gone_opens_says_so_and_saves(organiser, gone, named):
    season = h.season("A B", format="swiss")
    round = h.play(h.pair(season))
    Season.objects.update(**gone)
    for tab in ("change", "entrants", "games", "table", "settings"):
        assert f"is missing, for {named}" in text(organiser.get(admin_url(f"league_season_{tab}", season.pk)))
    assert f"A plugin is missing for {named}" in text(organiser.get(admin_url("index")))
    others = [
        admin_url(f"league_season_{page}", season.pk) for page in ("pair", "schedule", "playoff", "close", "rules")
    ]
    for url in [*others, admin_url("league_round", round.pk), "/", f"/seasons/{season.pk}/"]:
        assert organiser.get(url).status_code == 200, url

    url = admin_url("league_season_settings", season.pk)
    organiser.post(url, form_data(organiser, url) | {"name": "Spring"})
    assert Season.objects.values("name", *gone).get() == {"name": "Spring", **gone}


def test_the_next_season_shows_its_moves_before_it_is_kept(organiser):
    season = h.preset_season("divisions", {"Top": "A B", "Low": "C D"}, format="open", games_each=None, relegated=1)
    h.record("A=2 B=1", season), h.record("C=2 D=1", season)
    url = admin_url("league_season_next", season.pk)
    data = form_data(organiser, url) | {"name": "Spring"}
    asked = organiser.post(url, data)
    assert "B goes down from Top to Low C goes up from Low to Top" in words(asked)
    assert Season.objects.count() == 1
    organiser.post(url, data | agreement(asked))
    assert divisions_of("Spring") == {"A": "Top", "C": "Top", "B": "Low", "D": "Low"}
    assert "already a season called Spring" in text(organiser.post(url, data | agreement(asked)))


def test_ties_at_the_lines_are_decided_one_after_another_with_a_reason(organiser):
    season = h.preset_season("divisions", {"Top": "A B", "Low": "C D"}, relegated=1)
    url, data = admin_url("league_season_next", season.pk), {"name": "Spring", "up": 1, "down": 1}
    assert "Who is above the line A B Who is below it A B" in words(organiser.post(url, data))
    assert "Who is above the line B C D" in words(organiser.post(url, data | {"chosen": [h.player("B").pk]}))
    data["chosen"] = [h.player("B").pk, h.player("D").pk]
    assert "Record how the tie was decided" in text(organiser.post(url, data))
    data["reason"] = "A coin"
    organiser.post(url, data | agreement(organiser.post(url, data)))
    assert divisions_of("Spring") == {"B": "Top", "D": "Top", "A": "Low", "C": "Low"}
    assert Action.objects.get(verb="next-season").reason == "A coin"


def test_one_tie_across_both_lines_is_decided_by_ticking_above_and_below(organiser):
    season = h.preset_season("divisions", {"Top": "A", "Middle": "B C D", "Low": "E"}, relegated=1, tier_growth=1)
    url = admin_url("league_season_next", season.pk)
    data = {"name": "Spring", "up": 1, "down": 1, "chosen": [h.player("D").pk], "reason": "Dice"}
    assert "B, C and D are level" in text(organiser.post(url, data))
    data["passed_over"] = [h.player("B").pk]
    organiser.post(url, data | agreement(organiser.post(url, data)))
    assert divisions_of("Spring") == {"D": "Top", "A": "Middle", "C": "Middle", "E": "Middle", "B": "Low"}


def test_without_divisions_the_next_season_needs_only_a_name(organiser):
    season = h.preset_season("lasting-teams", "A/B C/D")
    organiser.post(admin_url("league_season_next", season.pk), {"name": "Spring"})
    assert [row.entrant.name for row in standings.table(seasons.get("Spring"))] == ["A/B", "C/D"]
