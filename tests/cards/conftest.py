import pytest

from tests.cards.helpers import CHARMED
from tests.kernel.conftest import install  # noqa: F401
from turnwright_web.cards.services import sets


@pytest.fixture
def draft(db, install):  # noqa: F811
    install(CHARMED)
    return sets.draft("toy", "Spring", by=None)
