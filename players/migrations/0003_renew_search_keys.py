"""Renews the search keys of the names that are now folded, read or split differently."""

import re
import unicodedata
from typing import Any

from django.db import migrations

from common.db.bulk import insert_rows
from players.names import fold, split_scripts
from players.search.index import name_keys, number_key

CHANGED_CHARACTERS = re.compile("[øłđðħŧıŋþæœ乾於]")
CHANGED_SURNAMES = ("万俟", "单于", "澹台", "粘", "么", "牟")


def has_new_keys(number: str, name: str) -> bool:
    return bool(
        CHANGED_CHARACTERS.search(unicodedata.normalize("NFKD", number + name).casefold())
        or fold(name).startswith(CHANGED_SURNAMES)
        or len(split_scripts(name)) > 1
    )


def renew_search_keys(apps: Any, schema_editor: Any) -> None:
    Player = apps.get_model("players", "Player")
    SearchKey = apps.get_model("players", "SearchKey")
    keys_by_player = {
        pk: {number_key(number), *name_keys(name)}
        for pk, number, name in Player.objects.values_list("pk", "number", "name").iterator()
        if has_new_keys(number, name)
    }
    SearchKey.objects.filter(player__among=keys_by_player).delete()
    rows = [(key, pk) for pk, keys in keys_by_player.items() for key in keys]
    insert_rows(SearchKey, ("key", "player_id"), rows)


class Migration(migrations.Migration):
    dependencies = [("players", "0002_change_by_merge")]
    operations = [migrations.RunPython(renew_search_keys, migrations.RunPython.noop)]
