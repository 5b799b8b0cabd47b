"""The quick renderer of the match routes."""

import json

import pytest

from turnwright_web.api.views.base import QuickJSON


@pytest.mark.parametrize("text", ["Zoë ░ 🦉", 'a "quote" \\ \x1b[2J', "half a pair \ud83e"])
def test_a_reply_reads_back_as_the_standard_library_would_write_it(text):
    data = {"text": text, "by_seat": {0: (1, 2.5)}, "nothing": None, "large": 2**70}
    rendered = QuickJSON().render(data)
    assert json.loads(rendered) == json.loads(json.dumps(data))
    assert b"\x1b" not in rendered
