"""What the released database held in another shape is carried over."""

import sqlite3
from contextlib import closing

from tests.release.surface import open_released_database
from turnwright_web.environment import SQLITE_FILE


def migrated(make_cli, changes):
    """A connection to the released database, which was changed so and has since been opened by today's code."""
    cli = open_released_database(make_cli("released", database=None))
    with closing(sqlite3.connect(cli.home / SQLITE_FILE)) as database:
        database.executescript(changes)
    cli("league", "ratings")
    return closing(sqlite3.connect(cli.home / SQLITE_FILE))


def logged(verb, text, reason="", actor="NULL", result="NULL"):
    return (
        "INSERT INTO league_action (at, verb, text, reason, actor_id, result_id) "
        f"VALUES ('2026-01-01', '{verb}', '{text}', '{reason}', {actor}, {result});"
    )


def test_disputes_score_order_and_the_names_of_logins_are_carried_over(make_cli):
    changes = [
        logged("dispute", "Disputed", "Settled long ago", actor=1, result=1),
        logged("confirm", "Confirmed", result=1),
        logged("dispute", "Disputed", "I had three", actor=1, result=1),
        logged("dispute", "Disputed", "I had four", actor=2, result=1),
        "UPDATE league_result SET dispute = 'I had four' WHERE id = 1;",
        "UPDATE league_result SET lowest_wins = 1, online = 0, status = 'confirmed';",
        "UPDATE league_participant SET score = 1;",
        "INSERT INTO auth_user (id, password, is_superuser, username, last_name, email, is_staff, is_active, "
        "date_joined, first_name) VALUES (77, '', 0, 'Vic the role', '', '', 1, 1, '2026-01-01', '');",
        logged("login", "Gave Vic the role the role of scorekeeper"),
    ]
    with migrated(make_cli, "".join(changes)) as database:

        def rows(query):
            return database.execute(query).fetchall()

        assert rows("SELECT player_id, reason FROM league_dispute WHERE result_id = 1") == [
            (1, "I had three"),
            (2, "I had four"),
        ]
        assert rows("SELECT disputed FROM league_result WHERE id = 1") == [(1,)]
        played = "SELECT game FROM league_result WHERE game != 'Unnamed game'"
        assert rows(f"SELECT DISTINCT lowest_wins FROM league_game WHERE name IN ({played})") == [(1,)]
        assert rows("SELECT text FROM league_action ORDER BY id DESC")[0] == (
            "Gave {login:77} the role of scorekeeper",
        )


def test_everyone_keeps_their_rights_when_roles_become_groups(make_cli):
    logins = {"olive": (1, 1, 1), "kim": (0, 1, 1), "ada": (0, 0, 1), "gone": (0, 0, 0)}
    rows = ", ".join(f"('x', '{name}', '', '', '', '2026-01-01', {str(flags)[1:]}" for name, flags in logins.items())
    columns = "password, username, first_name, last_name, email, date_joined, is_superuser, is_staff, is_active"
    with migrated(make_cli, f"INSERT INTO auth_user ({columns}) VALUES {rows};") as database:
        granted = """SELECT codename FROM auth_permission
            JOIN auth_group_permissions ON permission_id = auth_permission.id
            JOIN auth_user_groups USING (group_id) JOIN auth_user ON user_id = auth_user.id WHERE username = ?"""
        rights = {name: sorted(row[0] for row in database.execute(granted, [name])) for name in logins}
        everything = sorted(row[0] for row in database.execute("SELECT codename FROM auth_permission"))
        assert rights == {"olive": everything, "kim": ["add_result", "change_result"], "ada": [], "gone": []}
        assert database.execute("SELECT 1 FROM auth_user WHERE is_superuser OR is_staff").fetchall() == []
