import pytest

from tests.kernel.conftest import install  # noqa: F401
from tests.league import helpers as league


@pytest.fixture
def ada(db, install):  # noqa: F811
    return league.player("Ada")


@pytest.fixture
def bo(ada):
    return league.player("Bo")


@pytest.fixture
def cy(bo):
    return league.player("Cy")


@pytest.fixture
def store(ada):
    from turnwright_web.matches.store import LocalStore

    return LocalStore()
