"""Drafting, comparing, publishing, importing and playtesting card sets."""

import html
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from tests.cards.helpers import inputs
from tests.league import helpers as league
from tests.matches.helpers import finish, start, stored, work
from turnwright import lab
from turnwright.core.errors import Forbidden, Refusal
from turnwright.core.records import digest
from turnwright_web.cards import differences
from turnwright_web.cards.models import CardSet, Playtest
from turnwright_web.cards.services import playtests, sets
from turnwright_web.common.models import Action
from turnwright_web.common.permissions import Role
from turnwright_web.hosting import worker
from turnwright_web.league.services import seasons
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import reading


def changed(card_set, name="acorn", **fields):
    entry = card_set.data["charms"][name]
    return sets.put_entry(card_set, "charms", name, {**entry, **fields}, by=None, was=digest(entry))


def url(name, *args):
    return reverse(f"admin:cards_{name}", args=args)


def text(response):
    return html.unescape(response.text)


def undo_address(page):
    return re.search(r'formaction="(.*?)"', page)[1]


def head_start(match):
    return reading.show(match)["seats"][0]["score"]


def test_a_match_plays_a_published_set_and_never_a_draft(draft):
    draft = changed(draft, value=3)
    with pytest.raises(Refusal, match="still a draft"):
        start(card_set="Spring")
    running = start()
    sets.publish(draft, by=None)
    match = start(card_set=" SPRING ")
    assert (head_start(running), head_start(match)) == (0, 2)
    finish(match)
    assert stored(match).result.card_set == draft


def test_a_match_keeps_the_cards_of_a_file(draft):
    match = start(card_set="own.toml", card_text="[charms.acorn]\nvalue = 4")
    assert head_start(match) == 3
    assert ("Cards", "changed by a card file") in reading.terms(stored(match))


def test_a_season_switches_sets_from_a_round_and_running_matches_keep_theirs(draft):
    spring = sets.publish(changed(draft, value=3), by=None)
    winter = league.season("Ada Bo", games=[seasons.Terms("toy")], format="swiss", online=True)
    league.pair(winter)
    seasons.switch_cards(winter, "toy", spring, 2, by=None)
    first = Match.objects.get()
    assert (head_start(first.pk), first.card_set) == (0, None)
    finish(first.pk)
    league.pair(winter)
    second = Match.objects.unfinished().get()
    assert (head_start(second.pk), second.card_set) == (2, spring)


def test_a_seasons_cards_cannot_be_overridden(draft):
    sets.publish(draft, by=None)
    league.season("Ada Bo", games=[seasons.Terms("toy")])
    for cards in ({"card_set": "Spring"}, {"card_set": "own.toml", "card_text": "game = 'toy'"}):
        with pytest.raises(Refusal, match="plays with the stock cards"):
            start(season="Winter", **cards)


def test_a_published_set_never_changes_and_stays_while_it_is_used(draft):
    sets.publish(CardSet.objects.get(), by=None)  # Behind the back of whoever holds `draft`.
    for change in (lambda: changed(draft, value=2), lambda: sets.rename(draft, "Other", by=None)):
        with pytest.raises(Refusal, match="is published"):
            change()
    start(card_set="Spring")
    with pytest.raises(Refusal, match="must stay"):
        sets.delete(draft, by=None)


def test_a_set_is_published_only_as_it_was_read(admin_client, draft):
    seen = draft.digest
    latest = changed(draft, value=2)
    refused = admin_client.post(url("publish", draft.pk), {"seen": seen}, follow=True)
    assert "was changed while you had it open" in text(refused)
    assert "is published" in text(admin_client.post(url("publish", draft.pk), {"seen": latest.digest}, follow=True))


@pytest.mark.parametrize("name", [" spring", "", "a\x1b[0m", "x" * 101, "mine.toml"])
def test_a_sets_name_is_plain_and_its_own(draft, name):
    with pytest.raises(Refusal):
        sets.draft("toy", name, by=None)


def test_a_copy_is_compared_with_the_published_set_that_it_came_from(admin_client, draft):
    spring = sets.publish(changed(draft, value=3), by=None)
    admin_client.post(url("cardset_add"), {"name": "Summer", "start": f"toy {spring.pk}"})
    summer = changed(sets.get("toy", "Summer"), value=4)
    page = text(admin_client.get(url("cardset_change", summer.pk)))
    assert "Differences from Spring" in page and "<del>3</del> → <ins>4</ins>" in page
    admin_client.post(undo_address(page), {"restore": "charms.acorn"})
    assert sets.get("toy", "Summer").digest == spring.digest


def test_undo_leaves_a_change_that_was_made_since_the_page_was_opened(admin_client, draft):
    draft = changed(draft, value=3)
    page = text(admin_client.get(url("cardset_change", draft.pk)))
    latest = changed(draft, value=4)
    assert "Someone else changed acorn" in text(admin_client.post(undo_address(page), {"restore": "charms.acorn"}))
    assert CardSet.objects.get().digest == latest.digest


def test_a_stale_rename_is_told_before_it_replaces_another(admin_client, draft):
    address = url("rename", draft.pk)
    opened = inputs(admin_client.get(address).text)
    sets.rename(draft, "Summer", by=None)
    admin_client.post(address, opened)
    refused = admin_client.post(address, {**opened, "name": "Autumn"})
    assert "Someone else changed this to “Summer”" in text(refused) and CardSet.objects.get().name == "Summer"
    admin_client.post(address, inputs(refused.text))
    assert Action.objects.first().text == "Renamed the card set Summer to Autumn"


def test_a_name_that_is_taken_is_refused_on_the_form(admin_client, draft):
    page = text(admin_client.post(url("cardset_add"), {"name": "Spring", "start": "toy"}))
    assert "already a card set called Spring" in page and 'enctype="multipart/form-data"' in page


def test_a_card_editor_does_everything_with_cards_and_nothing_else(client, draft):
    client.force_login(league.login("Ada", Role.CARD_EDITOR))
    assert url("stock", "toy") in client.get(url("cardset_changelist")).text
    client.post(url("cardset_add"), {"name": "Summer", "start": "toy"})
    pk = sets.get("toy", "Summer").pk
    forms = [url("entry", pk, "charms", "acorn"), *(url(name, pk) for name in ("rename", "new_playtest", "publish"))]
    for address in [*forms, url("cardset_delete", pk)]:
        assert client.post(address, inputs(client.get(address).text)).status_code == 302
    assert list(CardSet.objects.all()) == [draft]
    assert client.get(reverse("admin:league_action_changelist")).status_code == 403


def test_services_refuse_someone_without_the_permission(draft):
    by, playtest = league.login("Ada", Role.SCOREKEEPER), playtests.start(draft, None, by=None, matches=1)
    for change in (
        lambda: sets.draft("toy", "Summer", by=by),
        lambda: sets.rename(draft, "Summer", by=by),
        lambda: sets.put_entry(draft, "charms", "bell", None, by=by, was=""),
        lambda: sets.publish(draft, by=by),
        lambda: sets.delete(draft, by=by),
        lambda: playtests.start(draft, None, by=by, matches=1),
        lambda: playtests.stop(playtest, by=by),
    ):
        with pytest.raises(Forbidden, match="Only a card editor or an organiser"):
            change()


def test_differences_name_only_what_differs():
    die = [{"number": number, "icon": "horse"} for number in range(6)]
    before = {"heroes": {"ann": {"die": die, "cost": {"gold": 1}}, "bob": {}}}
    faces = [die[0], {"number": 9, "icon": "horse"}, *die[2:5]]
    after = {"heroes": {"ann": {"die": faces, "cost": {"wood": 2}, "origin": "house"}, "cat": {"fast": True}}}
    found = [(c.entry, c.kind, [tuple(vars(f).values()) for f in c.fields]) for c in differences.between(before, after)]
    ann = [("Die 2: number", "1", "9"), ("Die 6", "number 5, icon horse", ""), ("Cost: gold", "1", "")]
    assert found == [
        ("ann", "changed", [*ann, ("Cost: wood", "", "2")]),
        ("bob", "removed", []),
        ("cat", "added", [("Fast", "", "yes")]),
    ]


def test_each_change_is_logged_with_its_values(draft):
    changed(draft, value=3)
    action = Action.objects.first()
    assert action.text == "Changed charms.acorn in the card set Spring"
    assert (action.before, action.after) == ({"Value": "1"}, {"Value": "3"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_exported_set_imports_as_the_same_set(admin_client, draft, encoding):
    draft = changed(changed(draft, text="Café"), "bell", cost={"gold": 1}, limit=None, home=None)
    exported = admin_client.get(url("export", draft.pk))
    assert exported["Content-Disposition"] == 'attachment; filename="spring.toml"'
    file = SimpleUploadedFile("spring.toml", exported.text.replace("\n", "\r\n").encode(encoding))
    admin_client.post(url("cardset_add"), {"name": "Again", "start": "toy", "file": file})
    assert sets.get("toy", "Again").data == draft.data


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"[charms.acorn]\nvalue = 10", "own.toml: charms.acorn.value: use 9 or less"),
        (b"game = 'other'", "a card set for other"),
        (b"\x89PNG\r\n\x1a\n\0\0", "isn't text"),
        (b"#" * 1_000_001, "larger than the limit"),
    ],
    ids=["value", "game", "picture", "size"],
)
def test_a_bad_file_is_refused_on_the_form(admin_client, draft, content, message):
    sent = {"name": "Typed name", "start": "toy", "file": SimpleUploadedFile("own.toml", content)}
    page = text(admin_client.post(url("cardset_add"), sent))
    assert message in page and 'value="Typed name"' in page
    assert CardSet.objects.count() == 1


def test_a_player_sees_what_changed_between_published_sets_and_nothing_else(client, draft):
    draft = changed(draft, value=3)
    client.force_login(league.login("Ada", None))
    assert client.get(url("compare"), {"new": draft.pk}).status_code == 404
    sets.publish(draft, by=None)
    assert "<del>1</del> → <ins>3</ins>" in client.get(url("compare"), {"old": "", "new": draft.pk}).text
    own_pages = ("cardset_change", "act", "rename", "publish", "cardset_delete", "export", "new_playtest", "playtest")
    addresses = [
        url("cardset_changelist"),
        url("cardset_add"),
        url("stock", "toy"),
        url("stock_entry", "toy", "a", "b"),
    ]
    for pk in (draft.pk, 999):
        addresses += [url("entry", pk, "a", "b"), url("new_entry", pk, "a"), *(url(name, pk) for name in own_pages)]
    for address in addresses:
        assert (client.get(address).status_code, client.post(address).status_code) == (403, 403), address


def test_a_set_can_still_be_read_when_its_plugin_has_gone(admin_client, draft, install):
    install()
    page = text(admin_client.get(url("cardset_change", draft.pk)))
    assert "can't play this set" in page and "acorn" in page
    assert "Spring" in admin_client.get(url("cardset_changelist")).text
    assert "no game 'toy'" in text(admin_client.get(url("entry", draft.pk, "charms", "acorn")))


def test_a_playtest_shows_progress_and_then_finds_the_imbalance(admin_client, draft):
    changed(draft, value=5)
    sent = {"count": 60, "bot": "bot:random"}
    pages = [admin_client.post(url("new_playtest", draft.pk), sent, follow=True) for _ in range(2)]
    playtest = Playtest.objects.get()
    assert all("0 of 120 matches played" in page.text for page in pages)
    work()
    page = admin_client.get(url("playtest", playtest.pk)).text
    assert "is more than noise" in page and "<svg" in page
    assert "attachment" in admin_client.get(url("playtest", playtest.pk) + "?download")["Content-Disposition"]


def test_a_playtest_whose_task_was_lost_is_queued_again_once(draft):
    playtest = playtests.start(draft, None, by=None, matches=4)
    DBTaskResult.objects.all().delete()
    playtests.sweep(), playtests.sweep()
    assert DBTaskResult.objects.count() == 1
    work()
    playtest.refresh_from_db()
    assert (playtest.status, playtest.played) == ("finished", 8)


@pytest.mark.django_db(transaction=True)
def test_a_playtest_that_was_queued_under_the_tasks_former_path_still_runs(draft):
    playtest = playtests.start(draft, None, by=None, matches=1)
    DBTaskResult.objects.update(task_path="turnwright_web.cards.playtests.run")
    worker._run_one_task("playtests", "test")
    assert DBTaskResult.objects.get().status == "FAILED"
    playtests.sweep()
    worker._run_one_task("playtests", "test")
    playtest.refresh_from_db()
    assert playtest.status == "finished"


def test_a_playtest_reports_as_it_goes_and_can_be_stopped(draft, monkeypatch):
    playtest, simulate = playtests.start(draft, None, by=None, matches=5000), lab.simulate

    def stopped_meanwhile(plan, progress):
        return simulate(plan, progress=lambda done, total: (progress(done, total), playtests.stop(playtest, by=None)))

    monkeypatch.setattr(lab, "simulate", stopped_meanwhile)
    monkeypatch.setattr(playtests, "SECONDS_BETWEEN_REPORTS", 0)
    work()
    playtest.refresh_from_db()
    assert playtest.status == "stopped" and 0 < playtest.played < 100


def test_a_playtest_fails_with_its_reason_when_the_plugin_has_gone(admin_client, draft, install):
    playtest = playtests.start(draft, None, by=None, matches=4)
    install()
    work()
    assert "The playtest failed. There is no game 'toy'" in text(admin_client.get(url("playtest", playtest.pk)))


def test_the_example_in_the_guide_does_what_it_says(db):
    example = (Path(__file__).parents[2] / "docs/cards.md").read_text().split("```toml\n")[1].split("```")[0]
    card_set = sets.import_file("homestead", "Example", example, "cards.md", by=None)
    found = differences.between(sets.baseline(card_set)[1], card_set.data)
    wanted = {"mule": "added", "scout": "changed", "wagon": "changed", "billy": "removed"}
    assert {change.entry: change.kind for change in found} == wanted
