"""`league check`, and its findings on the admin's home page."""

import json
import runpy
from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from tests.kernel.conftest import install  # noqa: F401
from tests.league import helpers as league
from tests.matches.helpers import start
from tests.release.surface import open_released_database
from tests.support.damage import files_in, with_zeroed_table
from tests.support.mail_server import mail_server
from turnwright.core import plugins
from turnwright_web.common import smtp
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import Role
from turnwright_web.environment import SQLITE_FILE
from turnwright_web.hosting import backup_history, checks, integrity, tasks
from turnwright_web.matches.models import Heartbeat, Match
from turnwright_web.matches.services import clocks


def problems(cli):
    """Of the real command, which must leave every file as it was."""
    before = files_in(cli.home.parent)
    done = cli.run("league", "check", "--json")
    found = json.loads(done.stdout)["problems"]
    assert (done.returncode, done.stderr) == (1 if found else 0, "")
    assert files_in(cli.home.parent) == before
    return found


@pytest.fixture(autouse=True)
def one_heartbeat_lasts_a_test(monkeypatch):
    monkeypatch.setattr(clocks, "LONGEST_SILENCE", timedelta(minutes=10))


def stop_serving():
    Heartbeat.objects.update(at=timezone.now() - timedelta(hours=1))


def quick():
    return [finding.text for finding in checks.findings()]


def thorough():
    return [finding.text for finding in checks.examine().problems]


def test_a_club_that_never_serves_and_has_no_mail_has_no_problem(cli):
    cli("league", "new-season", "Winter")
    assert problems(cli) == []


def test_a_missing_league_in_a_synced_folder_is_two_problems_and_is_not_made(make_cli):
    cli = make_cli("Dropbox", None)
    missing, synced = problems(cli)
    assert "There is no league" in missing and "synced by Dropbox" in synced
    assert not cli.home.exists()


def test_a_damaged_league_is_found_though_other_commands_work(make_cli):
    cli = make_cli("home", "sqlite")
    (cli.home / SQLITE_FILE).write_bytes(with_zeroed_table(cli.home / SQLITE_FILE))
    [problem] = problems(cli)
    assert "is damaged" in problem and "turnwright league restore FILE" in problem


def test_an_older_league_is_checked_without_being_migrated(make_cli):
    cli = open_released_database(make_cli("home", None))
    assert "will bring it up to date" in cli("league", "check")
    assert [path.name for path in cli.home.iterdir()] == [SQLITE_FILE]


def test_a_bad_setting_is_a_problem_like_any_other(make_cli):
    [problem] = problems(make_cli("home", None, TURNWRIGHT_MAIL_URL="mail.example.org"))
    assert "TURNWRIGHT_MAIL_URL should look like" in problem


def test_the_home_page_shows_the_same_to_organisers_alone_and_does_nothing_slow(organiser, install, monkeypatch):  # noqa: F811
    league.player("Ada"), league.player("Bo")
    Match.objects.filter(pk=start()).update(problem="Its game is gone.")
    plugins.installed().append(plugins.Plugin("wreck", "no_such_module"))
    broken, stuck = quick()
    assert "wreck (ModuleNotFoundError" in broken and "Its game is gone." in stuck
    assert set(thorough()) == {broken, stuck}

    monkeypatch.delattr(integrity, "verify")
    monkeypatch.delattr(smtp, "probe")
    assert [notice.text for notice in organiser.get("/admin/").context["notices"]] == [broken, stuck]
    organiser.force_login(league.login("Kim", Role.SCOREKEEPER, Role.CARD_EDITOR))
    assert organiser.get("/admin/").context["notices"] == []


@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")
def test_the_command_signs_in_to_the_mail_server_and_sends_nothing(db, settings):
    with mail_server(settings) as postbox:
        assert (thorough(), postbox.sign_ins, postbox.delivered) == ([], 1, [])
        settings.EMAIL_HOST_PASSWORD = "barley"
        [problem] = thorough()
    assert "refuses the user name or password" in problem


def test_changes_that_have_gone_a_week_without_a_backup_are_a_problem(db, home, tmp_path):
    league.season()
    Action.objects.update(at=timezone.now() - timedelta(days=6))
    assert quick() == []
    Action.objects.update(at=timezone.now() - timedelta(days=8))
    assert "None has been made" in quick()[0]
    (home / "backups").mkdir(parents=True)
    for days, is_problem in (30, True), (9, True), (7.5, False):
        (home / "backups" / f"{timezone.now() - timedelta(days):%Y-%m-%d-%H%M%S-%f}-daily.sqlite3").touch()
        assert bool(quick()) == is_problem


def test_the_last_backup_is_read_through_and_a_blank_league_beside_it_is_a_problem(db, home, migrated_sqlite):
    home.mkdir()
    (home / "nightly").write_bytes(with_zeroed_table(migrated_sqlite))
    backup_history.note_manual(home / "nightly")
    blank, damaged = thorough()
    assert "The league is blank" in blank and "nightly, is damaged" in damaged
    league.player("Ada")
    (home / "nightly").unlink()  # As when its drive is unplugged.
    assert thorough() == []


def test_a_task_that_failed_lately_is_a_problem_unless_the_server_was_stopped(db):
    for error in (InterruptedError(), KeyError(), KeyError()):
        DBTaskResult.objects.get(pk=tasks.make_daily_backup.enqueue().id).set_failed(error)
    [problem] = quick()
    assert "tasks.make_daily_backup failed in the last hour, with KeyError" in problem
    DBTaskResult.objects.update(finished_at=timezone.now() - timedelta(hours=1))
    assert quick() == []


def test_work_that_no_worker_takes_is_a_problem_only_while_serving(db):
    waiting, other = (DBTaskResult.objects.get(pk=tasks.make_daily_backup.enqueue().id) for _ in range(2))
    clocks.beat()
    assert quick() == []
    DBTaskResult.objects.update(enqueued_at=timezone.now() - timedelta(minutes=3))
    assert "no worker has taken it (queue: slow)" in quick()[0]
    other.claim("a worker")
    assert quick() == []
    other.set_successful(None)
    assert quick() == []
    other.delete()
    stop_serving()
    assert (quick(), DBTaskResult.objects.ready().get()) == ([], waiting)


@pytest.mark.parametrize(("waits", "if_never_served"), [({"bot_due": True}, 0), ({"deadline_at": timezone.now()}, 1)])
def test_clocks_and_bots_that_wait_for_a_server_get_a_line(db, waits, if_never_served):
    league.player("Ada"), league.player("Bo")
    Match.objects.filter(pk=start(game="tree-hunters")).update(**waits)
    assert len(quick()) == if_never_served
    clocks.beat()
    assert quick() == []
    stop_serving()
    assert "Clocks or bots are waiting in 1 match" in quick()[0]


def test_a_plugin_that_was_installed_while_serving_needs_a_restart(db, home, tmp_path, monkeypatch):
    home.mkdir()
    runpy.run_module("turnwright_web.wsgi")
    described = tmp_path / "turnwright_newcomer-1.0.dist-info"
    described.mkdir()
    (described / "METADATA").write_text("Name: turnwright-newcomer\nVersion: 1.0\n")
    (described / "entry_points.txt").write_text("[turnwright.league]\nnewcomer = turnwright_newcomer\n")
    clocks.beat()
    assert quick() == []
    monkeypatch.syspath_prepend(tmp_path)
    assert quick() == ["Since the server started, newcomer was installed. Restart turnwright serve."]
    stop_serving()
    assert quick() == []


def test_the_versions_of_sqlite_with_the_wal_fault():
    mended = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]
    faulty = [(3, 40, 1), (3, 44, 5), (3, 45, 0), (3, 50, 6), (3, 51, 0), (3, 51, 2)]
    assert list(filter(checks.has_wal_reset_bug, mended + faulty)) == faulty
