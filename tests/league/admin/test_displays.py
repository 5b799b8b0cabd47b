"""The printout and the projector's page."""

from tests.league import helpers as h
from tests.league.pages import words
from turnwright_web.common import qr
from turnwright_web.common.permissions import Role
from turnwright_web.common.site import admin_url
from turnwright_web.league.services import rounds, sign_ups


def test_the_printout_lists_names_in_order_and_has_a_slip_for_each_table(organiser):
    round = h.arranged(h.season("Ada Bo Émile Fay Zed", format="swiss"), "Zed Ada", "Fay Bo", resting="Émile")
    page = organiser.get(admin_url("league_round_print", round.pk))
    listed = "Ada Table 1 , seat 2 Bo Table 2 , seat 2 Émile Bye Fay Table 2 , seat 1 Zed Table 1 , seat 1"
    assert listed in words(page)
    assert page.text.count('class="slip"') == 2


def test_the_projector_shows_no_draft_and_the_sign_up_code_only_to_an_organiser(organiser):
    winter = h.season("Ada Bo", format="swiss")
    url = admin_url("league_season_projector", winter.pk)
    sign_up = qr.svg("http://testserver" + sign_ups.path_of(sign_ups.link_of(winter, by=None)))
    draft = rounds.pair(winter, by=None).round
    assert "Ada" not in organiser.get(url).text
    rounds.publish(draft, by=None)
    assert "Ada Table 1" in words(organiser.get(url)) and sign_up in organiser.get(url).text
    organiser.force_login(h.login("Sam", Role.SCOREKEEPER))
    assert qr.svg(f"http://testserver/seasons/{winter.pk}/") in organiser.get(url).text
