"""Does the rebuilds that migrations have noted, once the last migration is applied."""

from django.db import transaction

from common.models import OwedRebuild
from operations.upgrades import rebuilds

# In the order in which they run. Migrations and backups hold these names, so none may change.
REBUILDS = {
    "search-keys": rebuilds.renew_search_keys,
    "levels-of-places": rebuilds.hide_unknown_places,
    "events-of-one-unit": rebuilds.mark_events_of_one_unit,
    "appearances": rebuilds.add_appearances,
}


def do_owed_rebuilds() -> None:
    """Runs each one in the transaction that removes its note, so an interrupted one stays owed."""
    for name, rebuild in REBUILDS.items():
        with transaction.atomic():
            was_owed, _by_model = OwedRebuild.objects.filter(name=name).delete()
            if was_owed:
                rebuild()
