"""The same file again, a later version of it, and undoing either."""

from datetime import date

import pytest
from django.urls import reverse

from tests.importers.sheets import bring, doubtful
from tests.importers.test_admin import upload
from tests.importers.test_exporting import another_site
from tests.importers.test_saving import HEADER, ROW, counts, stored
from tests.league import helpers as h
from tests.league.command_line import league
from turnwright import Refusal
from turnwright_web.cards.models import CardSet
from turnwright_web.importers.models import AppPlayer
from turnwright_web.importers.services import exporting, saving
from turnwright_web.league.models import Player, Result
from turnwright_web.league.services import players, removals, seasons

pytestmark = pytest.mark.django_db
ACCEPT = {"accept_changes": True}
KITTY = "Date,Ada,Bo,Kitty\n2026-02-18,40,31,99\n2026-02-25,22,35,98\n"


def statuses(outcome):
    return [row.status for row in outcome.rows]


def test_choices_are_remembered_for_those_headings_until_their_import_is_undone():
    first = bring(KITTY, game="Go", columns={"ignore": ["Kitty"]})
    assert counts(bring(KITTY)) == (0, 2)
    later = bring(KITTY + "2026-03-04,1,2,97")
    assert (counts(later), stored()[-1], later.plays[0].game) == ((1, 2), "1. Bo (2), 2. Ada (1)", "Go")
    for outcome in later, first:
        saving.undo(outcome.record, by=None)
    assert not bring(KITTY).is_recalled


def test_a_remembered_date_order_yields_to_what_the_file_shows():
    bring("Date,Winner,Loser\n3/4/2026,Ada,Bo", date_order="dmy")
    assert bring("Date,Winner,Loser\n5/6/2026,Ada,Bo").plays[0].played == date(2026, 6, 5)
    assert bring("Date,Winner,Loser\n7/8/2026,Ada,Bo\n7/20/2026,Ada,Bo").plays[0].played == date(2026, 7, 8)


def test_a_code_page_is_remembered_for_files_that_are_not_unicode():
    bring("Winner,Loser\nMichał,Bo".encode("cp1250"), encoding="windows-1250")
    assert bring("Winner,Loser\nBo,Paweł".encode("cp1250")).new_players == ["Paweł"]
    assert bring("Winner,Loser\nBo,Zoë").new_players == ["Zoë"]


@pytest.mark.parametrize("choices", [{"game": "Go"}, {"columns": {"ignore": ["Kitty"]}}])
def test_a_sheet_that_is_read_better_the_second_time_corrects_and_does_not_double(choices):
    bring(KITTY)
    assert statuses(bring(KITTY, told=ACCEPT, **choices)) == ["changed"] * 2
    assert (statuses(bring(KITTY)), len(stored())) == (["here"] * 2, 2)


def test_a_mended_score_is_offered_as_a_correction_which_can_be_undone():
    bring(doubtful("typo1.csv"))
    assert statuses(bring(doubtful("typo2.csv"))) == ["changed", "here", "here", "new"]
    assert (len(stored()), stored()[0]) == (4, "1. Lea (10), 2. Mo (5)")
    mended = bring(doubtful("typo2.csv"), told=ACCEPT)
    assert (len(stored()), stored()[0]) == (4, "1. Lea (11), 2. Mo (5)")
    assert statuses(bring(doubtful("typo2.csv"))) == ["here"] * 4
    saving.undo(mended.record, by=None)
    assert (len(stored()), stored()[0]) == (4, "1. Lea (10), 2. Mo (5)")


@pytest.mark.parametrize(("old", "new"), [(b"Lea,10", b"Zed,10"), (b"08-01", b"07-01")])
def test_a_mended_name_or_date_is_offered_as_a_correction(old, new):
    bring(doubtful("typo1.csv"))
    assert statuses(bring(doubtful("typo1.csv").replace(old, new))) == ["changed", "here", "here"]


def test_each_row_can_be_overruled():
    bring(doubtful("typo1.csv"))
    outcome = bring(doubtful("typo2.csv"), told={"decisions": {"2": "add", "3": "add", "5": "skip"}})
    assert [play.where for play in outcome.plays] == ["row 2", "row 3"]
    with pytest.raises(Refusal, match="choose add or skip"):
        bring(doubtful("typo2.csv"), told={"decisions": {"4": "move"}})


def test_only_a_longer_version_of_a_sheet_repeats_its_undated_rows():
    bring(doubtful("undated1.csv"))
    assert counts(bring(doubtful("undated2.csv"))) == (3, 0)
    assert counts(bring(doubtful("undated1.csv") + b"Hal,Ivy\n")) == (1, 3)
    assert counts(bring(doubtful("undated1.csv") + b"Hal,Ivy\n")) == (0, 4)


def test_an_undated_sheet_that_was_given_a_day_is_known_without_it():
    bring(doubtful("undated1.csv"), played=date(2026, 2, 18))
    assert counts(bring(doubtful("undated1.csv"))) == (0, 3)


def test_a_namesake_is_known_by_their_id_until_their_name_is_removed():
    bring(doubtful("namesakes.json"))
    bring(doubtful("namesakes-later.bgsplay"))
    assert stored()[-1] == "1. Sam (2) (99), 2. Tia (70)"
    removals.remove_name(sam := h.player("Sam (2)"), by=None)
    assert not AppPlayer.objects.filter(player=sam).exists()


def test_a_play_with_a_new_winner_is_offered_as_a_correction():
    bring(doubtful("namesakes.json"))
    assert statuses(bring(doubtful("namesakes-edited.json"), told=ACCEPT)) == ["changed", "here"]
    assert stored()[0] == "1. Tia (70), 2. Sam (60)"


@pytest.mark.parametrize("sheet", [HEADER + ROW, "Winner,Loser\nAda,Bo"])
def test_results_without_a_season_can_be_moved_into_one_and_back(sheet):
    bring(sheet)
    season = h.season()
    assert statuses(bring(sheet, season)) == ["movable"] and not season.results.exists()
    moved = bring(sheet, season, told={"move": True})
    assert (h.points(season), statuses(bring(sheet, season))) == ({"Ada": 3, "Bo": 0}, ["here"])
    saving.undo(moved.record, by=None)
    assert (h.points(season), Result.objects.get().season) == ({}, None)


def test_a_corrected_result_goes_into_the_season_with_the_rest_and_back():
    sheet = "Date,Ada,Bo\n2026-02-18,{},5\n2026-02-19,7,3"
    bring(sheet.format(1))
    season = h.season()
    mended = bring(sheet.format(9), season, told={"move": True, **ACCEPT})
    assert (h.points(season), mended.counts.endswith("1 corrected, 2 moved")) == ({"Ada": 6, "Bo": 0}, True)
    saving.undo(mended.record, by=None)
    assert (stored()[0], season.results.count()) == ("1. Bo (5), 2. Ada (1)", 0)


def test_undoing_keeps_a_season_in_which_a_round_was_published_since():
    with another_site():
        h.season("A B", format="swiss")
        contents = exporting.export("json")
    record = bring(contents).record
    h.pair(seasons.get("Winter"))
    saving.undo(record, by=None)
    assert seasons.get("Winter").rounds.get().tables.get().seats.count() == 2


def test_undoing_a_roster_keeps_addresses_that_were_edited_since():
    h.player("Ada")
    record = bring("Ada, ada@example.org\nBo, bo@example.org\nCy", roster=True).record
    for name in "Ada", "Bo":
        players.update(h.player(name), by=None, email=f"new-{name.lower()}@example.org")
    saving.undo(record, by=None)
    assert list(Player.objects.values_list("email", flat=True)) == ["new-ada@example.org", "new-bo@example.org"]


def test_a_json_export_says_that_it_leaves_a_card_set_behind():
    season = h.season()
    assert exporting.omissions("json") == []
    season.games.create(game="go", card_set=CardSet.objects.create(game="go", name="Ours"))
    assert "card sets of Winter" in exporting.omissions("json")[0]


def test_an_import_whose_every_row_fails_is_refused_with_each_reason_once(tmp_path):
    (sheet := tmp_path / "club.csv").write_text(HEADER + "".join(f"2026-02-18,Go,A{n},,Bo,3\n" for n in range(700)))
    with pytest.raises(Refusal) as refusal:
        league("import", str(sheet))
    assert str(refusal.value).splitlines()[1:] == ["Skipped row 2 and 699 more like it: A0 has no score."]


def test_the_preview_offers_readings_and_a_row_is_corrected_there(admin_client):
    sheet = doubtful("ladder-no-header.csv")
    preview = upload(admin_client, sheet)
    (offer, _), *_ = admin_client.get(preview).context["offers"]
    page = admin_client.post(preview, {"offer": offer}, follow=True)
    assert "Import 5 results" in page.text
    admin_client.post(preview, {"layout": "row-per-game", "import": ""})
    assert len(stored()) == 5

    preview = upload(admin_client, sheet.replace(b"cy,bo,1", b"cy,bo,0"))
    assert "The league has 1. cy, 2. bo" in admin_client.get(preview).text
    for _ in range(2):
        admin_client.post(preview, {"row:2": "correct", "was:2": "skip", "import": ""})
    assert (len(stored()), stored()[1]) == (5, "1. bo, 2. cy")


def test_a_report_of_no_season_is_refused_on_the_export_page(admin_client):
    assert "covers one season" in admin_client.get(reverse("admin:importers_export"), {"file": "report.trf"}).text
