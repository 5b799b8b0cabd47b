import pytest

from tests.league import helpers as h
from turnwright_web.common.permissions import Role


@pytest.fixture
def organiser(client):
    client.force_login(h.login("Olive", Role.ORGANISER))
    return client
