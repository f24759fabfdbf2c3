"""The periodic task that tidies up, makes the nightly backup and renews the lists' arrays."""

from common.tasks.app import app
from operations.housekeeping import back_up_nightly, tidy
from ratings.arrays.upkeep import prepare_arrays


@app.task
def keep_house() -> None:
    tidy()
    back_up_nightly()
    prepare_arrays()
