"""Gives each place its public path. The rebuild `levels-of-places` then hides the unknown ones."""

from typing import Any

from django.db import migrations


def set_public_paths(apps: Any, schema_editor: Any) -> None:
    authorities = apps.get_model("accounts", "Authority").objects
    done: dict[int, str] = {}
    for authority in sorted(authorities.all(), key=lambda each: len(each.path)):
        is_private = authority.level == "unit"
        authority.public_path = done[authority.parent_id] if is_private else authority.path
        authority.save()
        done[authority.pk] = authority.public_path
    # PostgreSQL alters no table while checks on its rows are deferred, as they are in a restore.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_places")]
    operations = [migrations.RunPython(set_public_paths)]
