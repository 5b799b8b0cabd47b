import pytest

from tests.api.helpers import Caller
from tests.kernel.conftest import install  # noqa: F401


@pytest.fixture
def stranger(db, install):  # noqa: F811
    return Caller()


@pytest.fixture
def ada(stranger):
    return Caller("Ada")


@pytest.fixture
def bo(ada):
    return Caller("Bo")


@pytest.fixture
def cy(bo):
    return Caller("Cy")
