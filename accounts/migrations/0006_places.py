import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0005_grant_permissions'),
    ]

    operations = [
        migrations.AddField(
            model_name='authority',
            name='awaits_level',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='authority',
            name='became',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='accounts.authority'),
        ),
        migrations.AddField(
            model_name='authority',
            name='edition',
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='authority',
            name='public_path',
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AlterField(
            model_name='authority',
            name='path',
            field=models.CharField(blank=True, db_index=True, max_length=200),
        ),
        migrations.AddConstraint(
            model_name='authority',
            constraint=models.UniqueConstraint(condition=models.Q(('became', None)), fields=('path',), name='each_path_once'),
        ),
    ]
