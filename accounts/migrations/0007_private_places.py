from django.db import migrations

from accounts.places.divisions import official_level


def hide_unknown_places(apps, schema_editor):  # type: ignore[no-untyped-def]
    """Makes private each city or county that is not an official one: its level was a guess."""
    authorities = apps.get_model("accounts", "Authority").objects
    done = {}
    for authority in sorted(authorities.all(), key=lambda each: len(each.path)):
        parent = done.get(authority.parent_id)
        if authority.level in ("city", "county") and not official_level(authority.path):
            authority.level = "unit"
            authority.awaits_level = True
        authority.public_path = parent.public_path if authority.level == "unit" else authority.path
        authority.save()
        done[authority.pk] = authority
    # PostgreSQL alters no table while checks on its rows are deferred, as they are in a restore.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_places")]
    operations = [migrations.RunPython(hide_unknown_places)]
