from django.db import migrations

from ratings_office.schema import DISCARDABLE_LISTS, AppendOnly

THEIR_REVISIONS = f"SELECT id FROM ratings_revision WHERE rating_list_id IN ({DISCARDABLE_LISTS})"


class Migration(migrations.Migration):
    dependencies = [
        ("publication", "0004_level_of_a_sign_off"),
        ("ratings", "0005_discard_opening_list"),
    ]
    operations = [
        AppendOnly("SignOff", deletable=f"OLD.rating_list_id IN ({DISCARDABLE_LISTS})"),
        AppendOnly("Erratum", deletable=f"OLD.revision_id IN ({THEIR_REVISIONS})"),
    ]
