import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE
from tests.league import helpers as h
from turnwright_web.common.permissions import Role


@pytest.fixture
def visit(page, live_server, client):
    """Opens an address on a phone, as the organiser Olive or as someone else."""
    expect.set_options(timeout=30_000)
    page.set_viewport_size(PHONE)
    olive = h.login("Olive", Role.ORGANISER)

    def visit(path, user=olive):
        client.force_login(user)
        page.context.add_cookies(
            [{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": live_server.url}]
        )
        page.goto(live_server.url + path)

    return visit
