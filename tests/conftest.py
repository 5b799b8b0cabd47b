"""Fixtures for the real things: the command line, its server, a browser and PostgreSQL."""

import gc
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from tests.support import chromium, postgres
from tests.support.processes import Cli, Server
from turnwright_web.environment import SQLITE_FILE

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
hypothesis_settings.load_profile("seeded")

MARKS_BY_FIXTURE = {
    "browser": "browser",
    "postgres_url": "postgres",
    "db": "database",
    "transactional_db": "database",
    "live_server": "database",
}


class NoSkips:
    """A plugin rather than a conftest hook, so that it also covers the games' own tests."""

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self):
        return self._fail_if_skipped((yield))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self):
        return self._fail_if_skipped((yield))

    def _fail_if_skipped(self, report):
        if report.skipped and not hasattr(report, "wasxfail"):
            report.outcome = "failed"
            report.longrepr = f"TURNWRIGHT_NO_SKIPS is set. {report.longrepr[-1]}"
        return report


def pytest_configure(config):
    # A shell starts a background job deaf to Ctrl-C, and the commands that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    config.addinivalue_line("markers", "database: uses Django's test database, so is worth running on both kinds")
    if os.environ.get("TURNWRIGHT_NO_SKIPS") == "1":
        config.pluginmanager.register(NoSkips())


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture in MARKS_BY_FIXTURE.keys() & set(item.fixturenames):
            item.add_marker(MARKS_BY_FIXTURE[fixture])
        if item.get_closest_marker("django_db"):
            item.add_marker("database")
        if item.get_closest_marker("postgres") and not postgres.SERVER_URL:
            item.add_marker(pytest.mark.skip(reason="No PostgreSQL: set TURNWRIGHT_TEST_DATABASE_URL to a server"))


def pytest_collection_finish():
    # What has been imported lives to the end, and the collector would search it again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """This test's data folder, which doesn't exist yet."""
    monkeypatch.setenv("TURNWRIGHT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def _migrate(cli):
    subprocess.run([sys.executable, "-c", "from turnwright_web import boot; boot.start()"], env=cli.env, check=True)
    return cli


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    return _migrate(Cli(tmp_path_factory.mktemp("migrated"))).home / SQLITE_FILE


@pytest.fixture(scope="session")
def migrated_postgres(tmp_path_factory):
    with postgres.temporary_database() as url:
        _migrate(Cli(tmp_path_factory.mktemp("migrated"), TURNWRIGHT_DATABASE_URL=url))
        yield url


@pytest.fixture
def make_cli(request, tmp_path):
    """Makes a command line with its own data folder. `database` is "sqlite", "postgres" or None for no league yet."""
    with ExitStack() as databases:

        def make(name, database="postgres" if postgres.SERVER_URL else "sqlite", **env):
            cli = Cli(tmp_path / name, **env)
            if database == "postgres":
                copy = postgres.temporary_database(copy_of=request.getfixturevalue("migrated_postgres"))
                cli.env["TURNWRIGHT_DATABASE_URL"] = databases.enter_context(copy)
            elif database == "sqlite":
                cli.home.mkdir(exist_ok=True)
                shutil.copy(request.getfixturevalue("migrated_sqlite"), cli.home)
            return cli

        yield make


@pytest.fixture
def cli(make_cli):
    """The real command, on an empty league."""
    return make_cli("home")


@pytest.fixture
def server(cli):
    """The real server, on the league of `cli`."""
    with Server(cli) as running:
        yield running


@pytest.fixture
def postgres_url():
    """An empty PostgreSQL database."""
    with postgres.temporary_database() as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    """Lasts one module only, because Playwright's event loop is in the way of any test that starts its own."""
    if not chromium.PATH:
        pytest.skip("No browser: install Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        running = chromium.launch(playwright)
        yield running
        running.close()


@pytest.fixture
def page(browser):
    """A browser tab. A script error in any page that it shows fails the test."""
    context = browser.new_context()
    context.set_default_timeout(60_000)
    tab = context.new_page()
    errors = []
    tab.on("pageerror", lambda error: errors.append(str(error)))
    yield tab
    context.close()
    assert not errors


@pytest.fixture
def organiser(client, db):
    """Django's test client, signed in as Olive, who is an organiser."""
    from tests.league.helpers import login

    client.force_login(login("Olive", "Organiser"))
    return client
