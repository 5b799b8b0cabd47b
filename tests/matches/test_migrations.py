"""Columns that are filled from what a released database holds."""

import json

from tests.release.test_migrations import migrated


def test_a_released_match_has_a_player_move_if_its_steps_hold_one(make_cli):
    only_bots = """UPDATE matches_step SET entry = replace(entry, '"by":"player"', '"by":"bot"') WHERE match_id = 6;"""
    with migrated(make_cli, only_bots) as database:
        steps = database.execute("SELECT match_id, entry FROM matches_step").fetchall()
        marked = {pk for (pk,) in database.execute("SELECT id FROM matches_match WHERE has_player_move")}
    assert marked == {match for match, entry in steps if json.loads(entry).get("by") == "player"}
    assert marked and 6 not in marked
