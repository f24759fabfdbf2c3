"""Two processes are released together.

The office must end as it would if one had simply gone before the other.
"""

from typing import NamedTuple

import pytest

from tests.trust.forks import Fork, call
from tests.trust.racers import (
    approving,
    confirm_withdrawal,
    discarding,
    resubmitting,
    returning,
    running,
    scheduling,
    submit_twins,
    suspending,
    upload_a_draft,
    uploading,
    working,
)
from tests.trust.season import state
from tests.trust.steps import check_lock_order, dawdle

pytestmark = pytest.mark.services

PUBLISH = running, "publish --system chess-amateur --through 2025-10-01"
CORRECT = running, "correct #March ~march.json --reason scoresheets --waive archive"
MERGE = running, "merge_players H F --reason same"
IMPORT = running, "import_players ~players.csv"
OPEN = running, "import_list ~opening.csv --system draughts-100 --date 2025-01-01"
BATCH = running, "approve #July #Summer --waive archive"
ARCHIVE = running, "submit ~august.json --register-new --approve --waive archive"
AMEND = running, "amend --system chess-amateur --from 2025-07-01 --set k=20 --reason vote"
ERASE = running, "erase_player A --reason asked"
WON, LOST = ("done", "done"), ("done", "refused")


class Race(NamedTuple):
    one: tuple
    other: tuple
    one_first: tuple = WON  # How the first and the second end, when they take turns.
    other_first: tuple = WON
    set_up: object = None


RACES = {
    "two approvals of one event": Race(
        (approving, "July"), (approving, "July", "colleague"), LOST, LOST
    ),
    "twin copies of one event": Race(
        (approving, "Twin"), (approving, "Copy", "colleague"), LOST, LOST, submit_twins
    ),
    "two events sharing players": Race((approving, "July"), (approving, "Summer", "colleague")),
    "two events sharing a newcomer": Race(
        (approving, "Summer"), (approving, "Holiday", "colleague"), LOST, LOST
    ),
    "two systems sharing a newcomer": Race(
        (approving, "Summer"), (approving, "Draughts", "colleague"), LOST, LOST
    ),
    "approval and resubmission": Race((approving, "July"), (resubmitting, "July"), LOST, LOST),
    "approval and return": Race((approving, "July"), (returning, "July"), LOST, LOST),
    "approval and issue": Race((approving, "July"), PUBLISH),
    "approval and correction": Race((approving, "July"), CORRECT),
    "approval and merge": Race((approving, "July"), MERGE),
    "approval and register import": Race((approving, "Summer"), IMPORT, WON, LOST),
    "approval and opening list": Race((approving, "Summer"), OPEN),
    "batch and resubmission": Race(BATCH, (resubmitting, "Summer"), LOST, WON),
    "batch and register import": Race(BATCH, IMPORT, WON, LOST),
    "batch and the same reversed": Race(
        BATCH, (running, "approve #Summer #July --waive archive"), LOST, LOST
    ),
    "archive loaded twice": Race(ARCHIVE, ARCHIVE, LOST, LOST),
    "archive and opening list": Race(ARCHIVE, OPEN),
    "correction and issue": Race(CORRECT, PUBLISH),
    "correction and withdrawal": Race(
        CORRECT, (running, "withdraw #March --reason wrong"), WON, LOST
    ),
    "merge and issue": Race(MERGE, PUBLISH),
    "withdrawal of a pending event and issue": Race(
        (running, "withdraw #June --reason wrong"), PUBLISH
    ),
    "adjustment and issue": Race(
        (running, "adjust A --system chess-amateur --date 2025-08-01 --rating 1900 --reason plea"),
        PUBLISH,
    ),
    "amendment and issue": Race(AMEND, PUBLISH),
    "amendment and approval": Race(AMEND, (approving, "July")),
    "amendment and correction": Race(AMEND, CORRECT),
    "suspension and issue": Race((suspending, "A"), PUBLISH, WON, LOST),
    "transfer and issue": Race((running, "transfer_player A --to 浙江 --reason moved"), PUBLISH),
    "erasure and issue": Race(ERASE, PUBLISH),
    "erasure and approval": Race(ERASE, (approving, "July"), LOST, WON),
    "two catch-ups": Race(PUBLISH, (scheduling,)),
    "discard and upload of one file": Race((discarding,), (uploading,), set_up=upload_a_draft),
    "two schedulers": Race((scheduling,), (scheduling,)),
    "scheduler and approval": Race((scheduling,), (approving, "July")),
    "two workers with one job": Race((working,), (working,), set_up=confirm_withdrawal),
}


def racer(seed, prepare, *arguments):
    act = prepare(*arguments)
    check_lock_order()
    if seed is not None:
        dawdle(seed)
    return act


def run(offices, start, racers, seeds=(None, None), together=False):
    with offices.office(like=start) as office:
        forks = [
            Fork(office, racer, seed, *each).ready()
            for seed, each in zip(seeds, racers, strict=True)
        ]
        if together:
            endings = [fork.ending() for fork in [fork.release() for fork in forks]]
        else:
            endings = [fork.release().ending() for fork in forks]
        assert not [each.printed for each in endings if "database cannot be used" in each.printed]
        return tuple(each.how for each in endings), call(office, state)


@pytest.mark.parametrize("name", RACES)
def test_a_race_ends_as_if_the_two_had_taken_turns(name, offices, season, rounds, random):
    race = RACES[name]
    with offices.office(like=season) as start:
        if race.set_up:
            call(start, race.set_up)
        racers = race.one, race.other
        one_first, held = run(offices, start, racers)
        other_first, held_otherwise = run(offices, start, racers[::-1])
        assert (one_first, other_first) == (race.one_first, race.other_first)
        assert call(start, state) not in (held, held_otherwise)
        for _ in range(rounds):
            outcome = run(offices, start, racers, (random.random(), random.random()), together=True)
            assert outcome in [(one_first, held), (other_first[::-1], held_otherwise)]
