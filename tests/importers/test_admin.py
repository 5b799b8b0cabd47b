import re

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from tests.importers.sheets import as_bytes, bring, workbook
from tests.league import helpers as h
from turnwright_web.common.permissions import Role
from turnwright_web.importers.models import Import, Upload
from turnwright_web.importers.services import uploads
from turnwright_web.league.models import Player, Result
from turnwright_web.league.services import batches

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


def version_in(page):
    return re.search(r'name="version" value="(\w+)"', page)[1]


def test_a_stale_preview_undoes_no_correction_until_it_is_sent_again(admin_client):
    preview = upload(admin_client, SHEET)
    opened = version_in(admin_client.get(preview).text)
    admin_client.post(preview, {"version": opened, "game": "Go"})

    mine = {"match:Bo": "Bob", "shown_roles": "date player player", "column_1": "ignore"}
    page = admin_client.post(preview, {**mine, "version": opened}).text
    assert "Someone else corrected this import" in page
    assert 'value="Bob"' in page and '<option value="ignore" selected' in page
    assert Upload.objects.get().corrections == {"game": "Go"}

    admin_client.post(preview, {"match:Bo": "Bob", "version": version_in(page)})
    assert Upload.objects.get().corrections == {"matches": {"Bo": "Bob"}}


def test_a_stale_preview_imports_nothing_that_it_did_not_show(admin_client):
    preview = upload(admin_client, SHEET)
    opened = version_in(admin_client.get(preview).text)
    admin_client.post(preview, {"version": opened, "match:Bo": "Bob"})
    assert "Nothing is imported yet" in admin_client.post(preview, {"version": opened, "import": ""}, follow=True).text
    assert not Result.everything.exists()


def test_a_cancelled_upload_is_deleted(admin_client):
    assert "Nothing was imported" in admin_client.post(upload(admin_client, SHEET), {"cancel": ""}, follow=True).text
    assert not Upload.objects.exists()


def test_every_skipped_row_can_be_listed(admin_client):
    listed = admin_client.get(upload(admin_client, SHEET + "2026-02-19,Ada,Bo\nsoon,Ada,Bo") + "?skipped")
    assert listed.text == "row 4: “soon” is not a date\n"


@pytest.mark.parametrize("worker_took_it", [False, True])
def test_an_import_queued_by_an_earlier_release_is_interrupted(admin_client, monkeypatch, worker_took_it):
    monkeypatch.setattr(uploads, "_QUICK_BYTES", 0)
    preview = upload(admin_client, SHEET)
    admin_client.post(preview, {"import": ""})
    DBTaskResult.objects.update(task_path="turnwright_web.importers.uploads.import_upload")
    if worker_took_it:
        settings = {"interval": 0, "batch": True, "startup_delay": False, "max_tasks": 1, "worker_id": "test"}
        worker = Worker(queue_names=["slow"], excluded_queue_names=[], backend_name="default", **settings)
        worker.run_task(DBTaskResult.objects.get())
        assert DBTaskResult.objects.failed().count() == 1
    assert "was interrupted" in admin_client.get(preview, follow=True).text


@pytest.mark.django_db(transaction=True)
def test_importing_and_undoing_begin_outside_any_transaction(admin_client, monkeypatch):
    in_transaction, one_at_a_time = [], batches.one_at_a_time

    def watched():
        in_transaction.append(connection.in_atomic_block)
        return one_at_a_time()

    monkeypatch.setattr(batches, "one_at_a_time", watched)
    admin_client.post(upload(admin_client, SHEET), {"import": ""})
    admin_client.post(reverse("admin:importers_undo", args=[Import.objects.get().pk]))
    assert in_transaction == [False, False]


def test_a_roster_can_be_uploaded_as_a_file(admin_client):
    address = reverse("admin:importers_roster")
    assert 'enctype="multipart/form-data"' in admin_client.get(address).text
    reply = admin_client.post(address, {"file": SimpleUploadedFile("club.txt", b"Ada\nBo")}, follow=True)
    assert "Import 2 players" in reply.text


def run_action(client, action, rows):
    address = reverse(f"admin:league_{rows[0]._meta.model_name}_changelist")
    form = {"action": action, "index": 0, "_selected_action": [row.pk for row in rows]}
    return client.post(address, form, headers={"Referer": address}, follow=True)


def test_selected_results_are_exported_if_they_are_confirmed(admin_client):
    chosen, reported = h.record("Ada=2 Bo=1"), h.record("Ada=7 Cy=1", by=h.player("Ada"))
    whole = admin_client.get(reverse("admin:importers_export"), {"file": "results.csv"})
    h.record("Ada=3 Di=1")
    reply = run_action(admin_client, "export_results", [chosen, reported])
    assert (reply.content, reply["Content-Disposition"]) == (whole.content, whole["Content-Disposition"])
    assert "none of those is confirmed" in run_action(admin_client, "export_results", [reported]).text


def test_selected_players_are_exported_as_a_roster_that_reads_back(admin_client):
    people = {"=Ada": "+ada@example.org", "Bo; Jr": "", "Lovelace, Zoë": "zoe@example.org", "Name": "", "7": ""}
    chosen = [Player.objects.create(name=name, email=email) for name, email in people.items()]
    h.player("Unchosen")
    contents = run_action(admin_client, "export_players", chosen).content
    assert b"'=Ada,'+ada@example.org" in contents

    Player.objects.all().delete()
    bring(contents, roster=True)
    assert dict(Player.objects.values_list("name", "email")) == people


@pytest.mark.parametrize("what", ["result", "player"])
def test_the_export_actions_need_the_export_permission(client, admin_client, what):
    h.record("Ada=2 Bo=1")
    address = reverse(f"admin:league_{what}_changelist")
    client.force_login(h.login("Sam", Role.SCOREKEEPER))
    assert f"Export the selected {what}s" in admin_client.get(address).text
    assert f"Export the selected {what}s" not in client.get(address).text
    rows = list({"result": Result, "player": Player}[what].objects.all())
    assert "Content-Disposition" not in run_action(client, f"export_{what}s", rows)


ROUTES = [
    ("upload", [], "add_import", 200),
    ("roster", [], "add_import", 200),
    ("preview", [404], "add_import", 404),
    ("progress", [404], "add_import", 404),
    ("undo", [404], "delete_import", 404),
    ("export", [], "view_import", 200),
]


@pytest.mark.parametrize(("name", "args", "codename", "status"), ROUTES)
def test_each_page_needs_its_own_permission(client, name, args, codename, status):
    user, address = h.login("Sam", Role.SCOREKEEPER), reverse(f"admin:importers_{name}", args=args)
    ours = Permission.objects.filter(content_type__app_label="importers")
    client.force_login(user)
    user.user_permissions.set(ours.exclude(codename=codename))
    assert (client.get(address).status_code, client.post(address).status_code) == (403, 403)
    user.user_permissions.set(ours.filter(codename=codename))
    assert client.get(address).status_code == status
