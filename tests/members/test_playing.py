"""The page on which a member plays, without a browser."""

import pytest
from django.core.cache import cache

from tests.kernel.conftest import install  # noqa: F401
from tests.league import helpers as h
from tests.matches.helpers import start, stored
from tests.members.helpers import Phone, phone_of, words
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import playing, reading, rulings

pytestmark = pytest.mark.usefixtures("db", "install")


def phone(name):
    return phone_of(h.player(name))


def address(match):
    return f"/me/matches/{match}/"


def changed(client, match):
    return [place.name for place in client.get(address(match)).context["layout"].places() if "changed" in place.classes]


def test_only_its_players_see_a_match_or_act_in_it():
    match = start()
    for outsider in (Phone(), phone("Cy")):
        assert outsider.get(address(match)).status_code == 302
        for action in ("move", "resign", "undo", "plan", "answer", "accept", "decline"):
            sent = {
                "action": action,
                "move": "end",
                "moves": "end",
                "version": 0,
                "name": "pass",
                "on": "",
                "tapped": "",
            }
            assert outsider.post(address(match), sent).status_code == 302
    assert (stored(match).revision, stored(match).status) == (0, "running")


def test_each_player_is_shown_only_their_own_secrets():
    match = start(game="warrior-owls", seed=1)
    assert "Ada is secretly" in phone("Ada").read(address(match))
    assert "Ada is secretly" not in phone("Bo").read(address(match)) + Phone().read(f"/matches/{match}/")


@pytest.mark.parametrize("field", ["action", "move", "version", "moves", "name", "key"])
@pytest.mark.parametrize("action", ["move", "plan", "answer"])
def test_nonsense_in_any_field_gets_a_page(action, field):
    sent = {"action": action, "move": "step", "version": 0, "moves": "step", "name": "pass", "tapped": ""}
    assert phone("Ada").post(address(start()), sent | {field: "\0²-1" * 300}).status_code == 200


def test_a_move_without_its_version_is_not_played():
    match = start()
    assert "wasn’t played" in words(phone("Ada").post(address(match), {"action": "move", "move": "step"}))
    assert stored(match).version == 0


def test_a_waiting_board_is_sent_nothing_until_something_changes():
    match, bo = start(), phone("Bo")
    assert bo.get(address(match), {"seen": 0}).status_code == 204
    playing.move(match, h.player("Ada"), "end")
    assert "Your move" in words(bo.get(address(match), {"seen": 0}))


def test_what_others_changed_since_my_last_move_is_marked_whichever_face_i_used():
    match, ada, bo = start(game="warrior-owls", seed=1), h.player("Ada"), h.player("Bo")
    browser = phone_of(ada)
    for own, other in (("moon hall", "wind forge"), ("mist limb", "moon nest"), ("wind forge", "stars attic")):
        playing.move(match, ada, f"place {own}")
        assert changed(browser, match) == []
        playing.move(match, bo, f"place {other}")
        assert sorted(changed(browser, match)) == sorted(other.split())
    rulings.rewind(match, 4, by=None, reason="A slip")
    playing.move(match, ada, "place field perch")
    playing.move(match, bo, "place marsh loft")
    assert changed(browser, match) == ["loft", "marsh"]
    cache.clear()
    assert changed(browser, match) == ["loft", "marsh"]


def test_a_game_against_a_bot_starts_once_however_often_the_form_is_sent():
    ada = phone("Ada")
    for _ in range(2):
        assert "Rules" in ada.send("new_match", game="tree-hunters", opponent="bot:greedy", nonce="one")
    assert len(reading.show(Match.objects.get().pk)["seats"]) == 3


def test_a_match_that_cannot_start_says_why_on_the_form():
    h.player("Bo")
    assert "Bo has two seats" in phone("Ada").send("new_match", game="toy", opponent="Bo", third="Bo", nonce="one")
    assert not Match.objects.exists()
