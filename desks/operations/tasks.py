from desks.operations.housekeeping import back_up_nightly, tidy
from ratings_office.celery import app


@app.task
def keep_house() -> None:
    tidy()
    back_up_nightly()
