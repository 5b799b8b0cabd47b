"""The admin's page of backups, and downloading one."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.league import helpers as league
from tests.matches.helpers import start
from turnwright_web.common import log
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import Role
from turnwright_web.hosting import backup_history, tasks

pytestmark = pytest.mark.django_db(transaction=True)


def download(client, **fields):
    return client.post(reverse("admin:backups_download"), fields)


def downloads():
    return [(line.who, line.text) for line in log.read(Action.objects.filter(verb="backup"))]


def test_an_organiser_who_plays_is_warned_and_the_log_names_their_matches(client, home, tmp_path):
    league.player("Ada"), league.player("Bo")
    client.force_login(league.login("Ada", Role.ORGANISER))
    match = start(game="tree-hunters")
    page = client.get(reverse("admin:backups")).text
    assert "There is no backup yet" in page and f"You are playing in match {match}<" in page

    response = download(client)
    content = b"".join(response.streaming_content)
    assert response["Content-Disposition"].startswith('attachment; filename="league-')
    assert "no-store" in response["Cache-Control"] and int(response["Content-Length"]) == len(content)
    (tmp_path / "downloaded").write_bytes(content)
    assert backup_history.is_sound(tmp_path / "downloaded") and b"tree-hunters" in content
    assert client.session.session_key.encode() not in content
    assert downloads() == [("Ada", f"Downloaded a backup, while playing in match {match}")]
    assert list(home.iterdir()) == []


def test_a_daily_backup_shows_its_age_and_only_a_sound_listed_one_can_be_downloaded(organiser, home):
    tasks.make_daily_backup.call()
    [path] = backup_history.folder().iterdir()
    path.rename(path.with_name(f"{timezone.now() - timedelta(hours=3):%Y-%m-%d-%H%M%S-%f}-daily.sqlite3"))
    [made] = backup_history.daily()
    assert "The last backup was made 3\xa0hours ago" in organiser.get(reverse("admin:backups")).text
    assert b"".join(download(organiser, name=made.path.name).streaming_content) == made.path.read_bytes()
    (home / "notes.txt").write_text("Bring biscuits")
    assert "no longer kept" in download(organiser, name="../notes.txt").text
    made.path.write_bytes(made.path.read_bytes()[:-1])
    assert "has been damaged" in download(organiser, name=made.path.name).text
    assert downloads() == [("Olive", f"Downloaded the daily backup of {made.made_at:%Y-%m-%d}")]
