import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from tests.importers.sheets import as_bytes, workbook
from tests.league import helpers as h
from turnwright_web.common.permissions import Role
from turnwright_web.importers.models import Import, Upload
from turnwright_web.importers.services import uploads
from turnwright_web.league.models import Player, Result

pytestmark = pytest.mark.django_db
SHEET = "Date,Winner,Loser\n2026-02-18,Ada,Bo\n"


def upload(client, contents):
    file = SimpleUploadedFile("club.csv", as_bytes(contents))
    return client.post(reverse("admin:importers_upload"), {"file": file}).url


def test_the_preview_shows_everything_as_text_and_saves_nothing(admin_client):
    h.player("Seven")
    page = admin_client.get(upload(admin_client, SHEET + "2026-02-19,Se7en,<i>Cy\nsoon,Ada,Bo")).text
    for shown in (
        "2. Bo<",
        "&lt;i&gt;Cy",
        "Like Seven",
        "Row 4: “soon” is not a date",
        "names in finishing order",
    ):
        assert shown in page
    assert "<i>" not in page and not Result.everything.exists() and Player.everything.count() == 1


def test_a_question_names_its_field_and_a_change_is_previewed_before_it_is_imported(admin_client):
    preview = upload(admin_client, "Date,Winner,Loser\n3/4/2026,Ada,Bo")
    assert "Settle it under “Date order”" in admin_client.get(preview).text
    answer = {"date_order": "dmy", "match:Bo": "Bob", "import": ""}
    assert "3 Apr 2026" in admin_client.post(preview, answer, follow=True).text
    assert not Result.everything.exists()
    for _ in range(2):
        assert "Imported 1 result; 0 already there" in admin_client.post(preview, answer, follow=True).text
    assert (Result.objects.get().summary, bytes(Upload.objects.get().data)) == ("1. Ada, 2. Bob", b"")

    admin_client.post(reverse("admin:importers_undo", args=[Import.objects.get().pk]))
    assert not Result.everything.exists()


def test_a_workbook_offers_its_sheets(admin_client):
    rows = [line.split(",") for line in SHEET.split()]
    preview = upload(admin_client, workbook(Spring=rows, Autumn=rows + rows[1:]))
    assert '<option value="Autumn"' in admin_client.get(preview).text
    assert "Import 2 results" in admin_client.post(preview, {"sheet": "Autumn"}, follow=True).text


def test_an_unreadable_file_says_why(admin_client):
    assert "The workbook is damaged" in admin_client.get(upload(admin_client, b"PK\x03\x04")).text


def test_a_long_import_shows_progress_and_can_be_tried_again_if_its_worker_dies(admin_client, monkeypatch):
    monkeypatch.setattr(uploads, "_QUICK_BYTES", 0)
    preview = upload(admin_client, SHEET)
    for _ in range(2):
        assert "<progress" in admin_client.post(preview, {"import": ""}, follow=True).text
    DBTaskResult.objects.get().set_failed(InterruptedError())
    assert "was interrupted" in admin_client.get(preview, follow=True).text

    admin_client.post(preview, {"import": ""})
    uploads.import_upload.call(Upload.objects.get().pk)
    assert "Imported 1 result" in admin_client.get(preview, follow=True).text


def test_a_pasted_roster_is_enrolled(admin_client):
    season = h.season()
    preview = admin_client.post(reverse("admin:importers_roster"), {"pasted": "Ada\nBo", "season": season.pk}).url
    assert "Import 2 players" in admin_client.get(preview).text
    admin_client.post(preview, {"season": season.pk, "import": ""})
    assert h.points(season) == {"Ada": 0, "Bo": 0}


def test_an_export_downloads_under_the_seasons_name(admin_client):
    season = h.season("A B", name='Été "26"')
    reply = admin_client.get(reverse("admin:importers_export"), {"season": season.pk, "file": "standings.csv"})
    assert reply["Content-Disposition"].startswith("attachment; filename*=utf-8''%C3%A9t%C3%A9-26-")
    assert len(reply.content.splitlines()) == 3


@pytest.mark.parametrize("name", ["upload", "roster", "export"])
def test_only_organisers_import_and_export(client, name):
    client.force_login(h.login("Sam", Role.SCOREKEEPER))
    assert client.get(reverse(f"admin:importers_{name}")).status_code == 403
