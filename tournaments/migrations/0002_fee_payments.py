import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from ratings_office.schema import AppendOnly


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]
    operations = [
        migrations.CreateModel(
            name="FeePayment",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("amount", models.DecimalField(decimal_places=2, max_digits=12, null=True)),
                ("recorded_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("recorded_by", models.ForeignKey(null=True, on_delete=models.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL)),
                ("reverses", models.OneToOneField(null=True, on_delete=models.PROTECT, related_name="reversal", to="tournaments.feepayment")),
                ("tournament", models.ForeignKey(on_delete=models.PROTECT, related_name="fee_payments", to="tournaments.tournament")),
            ],
        ),
        AppendOnly("FeePayment"),
    ]
