"""What a release offered is still offered, and what it stored still opens."""

import json
import shlex

import pytest
from django.urls import is_valid_path
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.release import surface
from tests.release.surface import RELEASE, open_released_database
from turnwright.core import plugins
from turnwright.kit.cardfiles import parse_card_file
from turnwright.referee.verify import read_record, verify_record
from turnwright_web.league import rules_file

GAMES = ["homestead", "tree-hunters", "vankor-wars", "warcraft", "warrior-owls"]


@pytest.fixture(params=[RELEASE, RELEASE / "0.2.0"], ids=["0.1.0", "0.2.0"])
def release(request):
    return request.param


@pytest.fixture
def stored(release):
    """What that release's own commands said of its league."""
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))


def missing(kinds, today):
    promised = {line for line in surface.promised() if line.startswith(kinds)}
    assert promised
    return sorted(promised - set(today))


def test_no_public_name_argument_hook_or_option_has_gone():
    assert missing(("python", "hook", "option"), surface.python_names()) == []


def test_no_command_or_flag_has_gone():
    assert missing("command", surface.commands_and_flags()) == []


def test_no_route_or_key_of_the_api_has_gone():
    assert missing("api", surface.routes()) == []


@pytest.mark.parametrize("page", sorted(line for line in surface.promised() if line.startswith("page")))
@settings(max_examples=10)
@given(st.data())
def test_every_address_of_a_released_page_still_leads_to_one(page, data):
    pattern = page.removeprefix("page /").removeprefix("^").replace("<int:pk>", "[0-9]{1,18}")
    assert is_valid_path("/" + data.draw(st.from_regex(pattern, fullmatch=True)))


def test_no_address_of_the_admin_has_gone():
    assert missing("admin", surface.admin_addresses()) == []


def test_every_address_of_the_admin_is_promised():
    assert set(surface.admin_addresses()) - surface.promised() == set(), "Run: python -m tests.release.surface"


def test_no_json_key_of_a_command_has_gone(make_cli):
    assert missing("json", surface.json_keys(make_cli("released", database=None))) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_released_record_still_verifies(release, game):
    record = read_record(release / f"{game}.json")
    verify_record(record)
    assert record["header"]["game"] == game


def test_a_released_card_set_still_opens():
    cards = parse_card_file(plugins.find_game("homestead"), (RELEASE / "cards.toml").read_text(), "cards.toml")
    assert (cards["units"]["horse"]["cost"], cards["units"]["mule"]["carries"]) == (3, 1)


def test_a_released_rules_file_still_opens():
    rules = rules_file.read((RELEASE / "rules.toml").read_bytes(), "rules.toml")
    assert (rules.points_formula, rules.columns[1].lowest, rules.games[0].weight) == ("weight * beaten", True, 2)


def includes(actual, expected):
    """Later releases may add keys."""
    if isinstance(expected, dict):
        return all(includes(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(includes, actual, expected))
    return actual == expected


def test_the_released_database_opens_whole_and_its_matches_go_on(make_cli, release, stored):
    cli = open_released_database(make_cli("released", database=None), release)
    for command, expected in stored["commands"].items():
        assert includes(cli.json(*shlex.split(command)), expected), command
    assert sorted(match["game"] for match in stored["running"]) == GAMES
    for match in stored["running"]:
        assert (
            cli.json("move", match["match"], match["move"], "--expect", match["version"])["version"] > match["version"]
        )


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def test_the_released_backup_restores(make_cli, database, release, stored):
    cli = make_cli("restored", database=database)
    cli("league", "restore", release / "league.backup", "--yes")
    for command, expected in stored["commands"].items():
        assert includes(cli.json(*shlex.split(command)), expected), command


def test_a_released_export_rebuilds_its_seasons(make_cli):
    cli, release = make_cli("imported", database="sqlite"), RELEASE / "0.2.0"
    cli("league", "import", release / "export.json")
    stored = json.loads((release / "expected.json").read_text(encoding="utf-8"))["commands"]
    for season in ("Spring", "Cup", "Pairs"):
        expected = stored[f"league standings {season}"]["standings"]
        assert includes(cli.json("league", "standings", season)["standings"], expected), season
