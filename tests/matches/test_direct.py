"""The queries that go round the ORM must give what it would."""

from django.db import connection

from tests.matches.helpers import start
from turnwright_web.matches import direct
from turnwright_web.matches.models import Seat


def stored_values(row):
    return row and [getattr(row, field.attname) for field in row._meta.concrete_fields]


def test_seats_come_with_their_players_in_one_query_also_once_it_is_prepared(store, django_assert_num_queries):
    match = int(start("Ada bot:random"))
    wanted = [(stored_values(seat), stored_values(seat.player)) for seat in Seat.objects.filter(match=match)]
    assert [player is None for _, player in wanted] == [False, True]
    for _ in range(5):
        with django_assert_num_queries(1):
            seats = sorted(direct.fetch(Seat, "player", match_id=match), key=lambda seat: seat.number)
            assert [(stored_values(seat), stored_values(seat.player)) for seat in seats] == wanted
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            assert any(Seat._meta.db_table in statement for (statement,) in cursor.fetchall())
