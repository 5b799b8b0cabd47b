"""Text for a group chat."""

import pytest

from tests.league import helpers as h
from turnwright_web.common import names
from turnwright_web.league import plain_text
from turnwright_web.league.services.standings import Standings


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@·everyone"),
        ("<@123> <!channel>", "＜@·123＞ ＜!channel＞"),
        ("[Ada](https://example.org)", "［Ada］(https:·//example.·org)"),
        ("**Bo** ||x|| `y` ~z~", "＊＊Bo＊＊ ｜｜x｜｜ ｀y｀ ～z～"),
        ("# Loud #general :smile:", "·# Loud #·general :·smile:"),
        ("/kick &lt;", "·/kick &·lt;"),
        ("Zoë O'Neill-Ng: 10.5 at 19:30", "Zoë O'Neill-Ng: 10.5 at 19:30"),
    ],
)
def test_a_name_can_neither_mention_nor_link_nor_format(name, shown):
    assert plain_text.for_chat([name]).replace("\u200b", "·") == shown


def test_a_result_names_no_game_where_the_season_has_none(db):
    assert plain_text.result(h.record("Ada=2 Bo=1", h.season("Ada Bo"), game="")) == "Winter: 1st Ada (2), 2nd Bo (1)"


def test_a_name_that_is_pasted_back_is_the_same_name():
    assert names.tidy(plain_text.for_chat(["J.R. @home"])) == "J.R. @home"


def test_pairings_and_standings_read_as_a_member_would_write_them(db):
    winter = h.season("Ada Bo Cy Dee Eli", format="swiss")
    round = h.play(h.arranged(winter, "Ada Bo", "Dee Cy", resting="Eli"))
    assert plain_text.pairings(round) == ["Table 1: Ada v Bo", "Table 2: Dee v Cy", "Sitting out: Eli"]
    assert plain_text.standings(Standings(winter)) == [
        "Winter: standings (points)",
        *("1st Ada: 3", "1st Cy: 3", "1st Eli: 3", "4th Bo: 0", "4th Dee: 0"),
    ]
