import pytest

from desks.arbiter.seeding.lists import SeedingRatings
from tests.office import LOCAL, approved, day, player, register, report_of


@pytest.mark.parametrize(
    ("start", "expected"), [("2025-03-02", (None, "")), ("2025-03-03", (1289, "first rating"))]
)
def test_a_local_first_rating_is_seeded_once_its_event_has_ended(db, set_today, start, expected):
    set_today("2025-03-05")
    register("A B C D E F G H")
    approved(
        report_of(
            LOCAL, "2025-03-01", " ".join(f"A-{other}:1" for other in "BCDEFGH"), level="city"
        )
    )
    (seed,) = SeedingRatings(LOCAL, day(start)).for_entrants([player("A")])
    assert (seed.rating, seed.basis) == expected
