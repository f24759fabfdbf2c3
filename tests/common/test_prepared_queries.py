import pytest
from django.db import connection

from common.db.prepared import PreparedQuery
from players.models import Player
from tests.office import day, register


def test_a_prepared_query_is_built_once_and_takes_new_arguments(db):
    register("A B", birth="2010-03-07")
    register("C'%s", birth="2012-01-01")
    builds = []

    @PreparedQuery
    def born_since(since, numbers):
        builds.append(since)
        found = Player.objects.filter(number__among=numbers, sex="M", birth_date__gte=since)
        return found.order_by("number").values_list("number", "birth_date")

    assert born_since(day("2010-01-01"), {"A"}) == [("A", day("2010-03-07"))]
    assert [row.number for row in born_since(day("2011-01-01"), ["B", "C'%s"])] == ["C'%s"]
    assert born_since(day("2010-01-01"), []) == []
    assert len(builds) == 1


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite keeps every statement.")
def test_postgresql_keeps_the_statement_of_a_prepared_query_and_no_other(db):
    register("A B")

    def numbered(number):
        return Player.objects.filter(number=number).values_list("number")

    def count_kept():
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_prepared_statements")
            return cursor.fetchone()[0]

    before = count_kept()
    prepared = PreparedQuery(numbered)
    for number in "AB" * 5:
        assert prepared(number) == [(number,)]
        assert list(numbered(number).order_by("pk")) == [(number,)]
    assert count_kept() == before + 1
