from django.db import migrations, models

from ratings_office.schema import AppendOnly

LEVELS = [
    ("national", "National"),
    ("province", "Province"),
    ("city", "City"),
    ("county", "County"),
    ("unit", "Unit"),
]


def copy_levels(apps, schema_editor):  # type: ignore[no-untyped-def]
    sign_offs = apps.get_model("publication", "SignOff").objects
    for level, _label in LEVELS:
        sign_offs.filter(authority__level=level).update(level=level)
    # PostgreSQL alters no table while checks on its rows are deferred, as they are in a restore.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("publication", "0003_past_consent_changes")]
    # That one lowers the levels that were guessed, which must change no signed list.
    run_before = [("accounts", "0007_private_places")]
    operations = [
        AppendOnly("SignOff", columns=["rating_list_id", "authority_id", "user_id", "at"]),
        migrations.RemoveConstraint("signoff", "each_sign_off_once"),
        migrations.AddField(
            "signoff",
            "level",
            models.CharField(choices=LEVELS, default="unit", max_length=10),
            preserve_default=False,
        ),
        migrations.RunPython(copy_levels),
        migrations.AddConstraint(
            "signoff",
            models.UniqueConstraint(
                fields=("rating_list", "authority", "level"), name="each_sign_off_once"
            ),
        ),
        AppendOnly("SignOff"),
    ]
