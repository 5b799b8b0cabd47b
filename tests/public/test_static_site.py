"""`league publish`."""

import re

import pytest

from tests.kernel.conftest import install  # noqa: F401
from tests.league import helpers as h
from tests.league.command_line import league
from tests.matches.helpers import finish, start, stored
from turnwright.host import Refusal
from turnwright_web.common.models import Site
from turnwright_web.league.services import players, removals, results, rounds, sign_ups
from turnwright_web.public import static_site


@pytest.fixture
def winter(db, install):  # noqa: F811
    season = h.season("Ada Bo Cy Dee", format="swiss")
    h.play(h.pair(season))
    h.pair(season)
    return season


def files(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def test_every_link_leads_to_a_file_beside_it(winter, tmp_path):
    finish(start("Ada Bo"))
    for game in ("囲碁", "将棋", 'x" href="/admin/'):
        h.record("Ada=1 Bo=0", game=game)
    said = league("publish --json", tmp_path / "new" / "site")
    site = files(tmp_path / "new" / "site")
    links = {link for text in site.values() for link in re.findall(r' (?:href|src|action)="([^"#]+)', text)}
    assert links == set(site) - {static_site.MANIFEST}
    assert said["pages"] == sum(name.endswith(".html") for name in site)
    assert {"players.html", f"seasons-{winter.pk}-round-1.html", f"players-{h.player('Ada').pk}.html"} <= links
    chosen = [re.findall(r'aria-current="true">([^<]+)', text)[0] for name, text in site.items() if "ratings" in name]
    assert {"囲碁", "将棋"} <= set(chosen)


def test_it_holds_no_address_note_draft_or_secret(winter, tmp_path, settings):
    settings.PUBLIC_URL = "https://club.example.org"
    players.update(h.player("Ada"), by=None, email="ada@example.org")
    results.dispute(h.record("Ada=1 Bo=0", note="PRIVATE"), by=h.player("Bo"), reason="PRIVATE")
    rounds.pair(winter, by=None, again=True)
    link = sign_ups.link_of(winter, by=None)
    sign_ups.ask(link.code, "PRIVATE", "ab", "browser")
    match = stored(start("Ada Bo"))
    static_site.publish(tmp_path)
    site = files(tmp_path)
    assert f"matches-{match.pk}.html" in site
    everything = "".join([*site, *site.values()])
    secrets = ["example.org", "PRIVATE", "Round 3", "round-3", link.code, match.seed, "csrf", "/admin", "/me/"]
    assert [secret for secret in secrets if secret in everything] == []


def test_publishing_again_removes_what_is_gone_and_leaves_the_owners_files(winter, tmp_path):
    (tmp_path / "CNAME").write_text("club.example.org")
    leaver = h.player("Zebedee")
    static_site.publish(tmp_path)
    assert f"players-{leaver.pk}.html" in files(tmp_path)
    removals.delete(leaver, by=None)
    static_site.publish(tmp_path)
    assert "Zebedee" not in str(files(tmp_path)) and files(tmp_path)["CNAME"] == "club.example.org"


def test_a_tampered_list_removes_nothing_outside_the_folder(winter, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "mine.txt").write_text("Keep")
    (tmp_path / "site" / static_site.MANIFEST).write_text("../mine.txt")
    static_site.publish(tmp_path / "site")
    assert (tmp_path / "mine.txt").read_text() == "Keep"


def test_another_site_a_file_and_a_private_league_are_refused(winter, tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    with pytest.raises(Refusal, match=r"index\.html would be lost"):
        static_site.publish(tmp_path)
    with pytest.raises(Refusal, match="Can't write the site"):
        static_site.publish(tmp_path / "index.html")
    Site.objects.update(public_pages=False)
    with pytest.raises(Refusal, match="switched off"):
        static_site.publish(tmp_path / "site")
    assert files(tmp_path) == {"index.html": "Mine"}
