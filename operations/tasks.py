"""The periodic task that tidies up and makes the nightly backup."""

from common.tasks.app import app
from operations.housekeeping import back_up_nightly, tidy


@app.task
def keep_house() -> None:
    tidy()
    back_up_nightly()
