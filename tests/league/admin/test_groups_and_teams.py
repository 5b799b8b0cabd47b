"""Groups, lasting teams and whole schedules in the admin."""

import pytest

from tests.league import helpers as h
from tests.league.pages import agreement, correction_data, form_data, result_data, scores, text, words
from turnwright_web.common.site import admin_url
from turnwright_web.league.services import enrolments, groups, rounds, schedules, seasons, seating, standings
from turnwright_web.league.views.home import next_step

pytestmark = pytest.mark.django_db

SEVEN = "A B C D E F G"


def page(name, season):
    return admin_url(f"league_season_{name}", season.pk)


def entrants(season):
    return {row.entrant.name: row.group and row.group.name for row in standings.table(season)}


def ids(names):
    return [h.player(name).pk for name in names.split()]


def test_players_are_enrolled_with_a_group_and_moved_between_groups(organiser):
    season = h.preset_season("divisions")
    organiser.post(page("entrants", season), {"names": "A\nB\nC", "group": "Top"})
    organiser.post(page("place", season), {"player": ids("B"), "group": "Low"})
    organiser.post(page("place", season), {"player": ids("C"), "group": "Low", "none": ""})
    assert "Type the name of the division" in text(organiser.post(page("place", season), {"player": ids("A")}))
    assert entrants(season) == {"A": "Top", "B": "Low", "C": None}


def test_a_division_is_renamed_and_given_a_tier(organiser):
    season = h.preset_season("divisions", {"Top": "A", "Low": "B"})
    url = admin_url("league_group", season.groups.get(name="Low").pk)
    assert "already has a group called top" in text(organiser.post(url, {"name": "top", "tier": 1}))
    organiser.post(url, form_data(organiser, url) | {"name": "East", "tier": 1})
    assert list(season.groups.values_list("name", "tier")) == [("Top", 1), ("East", 1)]


def test_teams_are_typed_with_slashes_and_listed_once(organiser):
    season = h.preset_season("lasting-teams")
    h.player("AC/DC")
    shown = words(organiser.post(page("entrants", season), {"names": "Ada / Bo\nAC/DC/Cy"}, follow=True))
    assert "Enrolled Ada/Bo and AC/DC/Cy." in shown and "2 teams enrolled" in shown and shown.count("Withdraw") == 2
    assert "with their team, as Dee/…" in text(organiser.post(page("entrants", season), {"names": "Eli/Fay\nDee"}))
    assert list(entrants(season)) == ["AC/DC/Cy", "Ada/Bo"]


def test_a_slash_among_individuals_is_one_name_with_a_warning(organiser):
    shown = text(organiser.post(page("entrants", h.season()), {"names": "Ada/Bo"}, follow=True))
    assert "Enrolled Ada/Bo." in shown and "taken as one player" in shown


def test_the_bulk_action_enrols_the_selected_players_as_one_team(organiser):
    season, url = h.preset_season("lasting-teams"), admin_url("league_player_changelist")
    ticked = {"action": "enrol", "index": 0, "_selected_action": ids("A B C")}
    assert "Winter takes teams of 2" in text(organiser.post(url, ticked))
    ticked["_selected_action"] = ids("A B")
    organiser.post(url, ticked | agreement(organiser.post(url, ticked)))
    assert list(entrants(season)) == ["A/B"]


def test_who_is_here_has_one_tick_for_each_team(organiser):
    season = h.preset_season("lasting-teams", "B/A C/D E/F G/H", format="swiss")
    enrolments.request_bye(season, h.player("H"), 1, by=None)
    assert "B/A C/D E/F Asked for a bye: G/H." in words(organiser.get(page("pair", season)))
    shown = organiser.post(page("pair", season), {"number": 1, "team_size": 2, "here": ids("B E")}, follow=True)
    assert h.pairs(season.rounds.get()) == ["ABEF"]
    assert "Sitting out G/H Requested bye Not playing C/D" in words(shown)


def test_a_teams_result_takes_one_row_to_enter_and_to_correct(organiser):
    season = h.preset_season("lasting-teams", "A/B C/D")
    url = f"{admin_url('league_result_add')}?table={h.pair(season).tables.get().pk}"
    assert sorted(row["name"].value() for row in organiser.get(url).context["form"].people) == ["A/B", "C/D"]
    organiser.post(url, result_data(*scores(**{"A/B": 3, "d / c": 1})))
    assert h.points(season) == {"A": 3, "C": 0}
    url = admin_url("league_result_correct", season.results.get().pk)
    data = correction_data(organiser, url, **{"people-1-score": 9})
    assert data["people-TOTAL_FORMS"] == 2
    organiser.post(url, data | agreement(organiser.post(url, data)))
    assert h.points(season) == {"C": 3, "A": 0}


def test_flags_name_whole_teams_and_those_of_one_group(organiser):
    season = h.preset_season("lasting-teams", {"Kin": "A/B C/D"}, format="swiss", grouping="apart")
    shown = text(organiser.get(admin_url("league_round", rounds.pair(season, by=None).round.pk)))
    assert "Same group: A/B and C/D are meant to be kept apart" in shown


def test_a_player_is_fixed_to_a_table_and_a_draft_that_moves_them_says_so(organiser):
    season = h.season("A B C D", format="swiss")
    organiser.post(admin_url("league_entry_table", season.enrolments.first().pk), {"number": 7})
    draft = rounds.pair(season, by=None).round
    seating.swap(draft, h.player("A"), draft.tables.get(number=1).players[0], by=None)
    assert "A is fixed to table 7, but sits at table 1" in text(organiser.get(admin_url("league_round", draft.pk)))


def test_the_schedule_that_was_shown_is_the_one_that_is_published(organiser):
    season = h.preset_season("divisions", {"Top": SEVEN}, draw="random")
    url = page("schedule", season)
    shown = organiser.post(url, follow=True)
    assert "as even as these numbers allow" in text(shown) and seasons.rounds_published(season) == 0
    for _ in range(2):
        assert organiser.post(url, {"publish": "", "shown": shown.context["digest"]}).status_code == 302
    assert [h.seated(round) for round in season.rounds.all()] == [
        [table.sides for table in round.tables] for round in shown.context["coming"]
    ]
    assert seasons.rounds_published(season) == 7


def test_a_schedule_is_not_published_once_the_entrants_have_changed(organiser):
    season = h.season("A B C D", format="round-robin")
    shown = organiser.post(page("pair", season), {"number": 1, "team_size": 1, "here": ids("A B C D"), "every": ""})
    digest = organiser.get(shown.url).context["digest"]
    enrolments.enrol(season, [h.player("Late")], by=None)
    assert "nothing was published" in text(organiser.post(shown.url, {"publish": "", "shown": digest}))
    assert seasons.rounds_published(season) == 0


def test_an_uneven_schedule_says_how(organiser):
    season = h.preset_season("catan", {"Kin": "A B C D"})
    assert "kept apart share a table" in text(organiser.post(page("schedule", season), follow=True))


def test_a_swiss_is_not_offered_a_whole_schedule(organiser):
    season = h.season("A B", format="swiss")
    assert not any("Pair every round" in text(organiser.get(page(name, season))) for name in ("change", "pair"))
    assert "paired one round at a time" in text(organiser.post(page("schedule", season)))


def test_waiting_is_no_bye_and_each_table_names_its_division(organiser):
    season = h.preset_season("divisions", {"Top": SEVEN})
    round = h.pair(season)
    for url in (
        admin_url("league_round", round.pk),
        admin_url("league_round_print", round.pk),
        f"/seasons/{season.pk}/",
    ):
        shown = words(organiser.get(url))
        assert "Waiting for their turn" in shown and "Sitting out" not in shown and "1 bye" not in shown
        assert any(start in shown for start in ("Table 1 Top", "1 Top:", "Table 1 · Top"))


def test_the_next_step_knows_teams_divisions_and_a_play_off_in_the_rules():
    assert next_step(h.preset_season("lasting-teams", "A/B", name="Pairs")).action == "Enrol teams"
    assert next_step(h.preset_season("diplomacy", "A B C", name="Europe")).action == "Enrol players"
    divided = h.preset_season("divisions", {"Top": "A B C D", "": "E"}, name="Divided")
    assert next_step(divided).action == "Fill the divisions"
    groups.place(divided, [h.player("E")], "Top", by=None)
    assert next_step(divided).action == "Pair round 1"

    heats = h.preset_season("catan", "A B C D")
    schedules.pair_all(heats, by=None, publish=True)
    assert next_step(heats).text == "Waiting for 3 tables."
    for round in heats.rounds.all():
        h.play_with_scores(round)
    assert next_step(heats).action == "Start the play-off"


def test_the_play_off_form_offers_the_usual_terms_and_speaks_of_teams(organiser):
    season = h.preset_season("lasting-teams", "A/B C/D E/F", format="open", playoff_cut=4)
    url = page("playoff", season)
    assert "Teams in the play-off" in text(organiser.get(url))
    data = form_data(organiser, url)
    assert (data["cut"], data["table_size"]) == (2, 2)
    assert "Who goes through A/B C/D E/F" in words(organiser.post(url, data))
    assert "2 teams are in the play-off" in text(
        organiser.post(url, data | {"chosen": ids("A E"), "reason": "Lots"}, follow=True)
    )
