import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0008_rosters'),
        ('players', '0007_moves_and_suspensions'),
        ('ratings', '0011_adjustments'),
    ]

    operations = [
        migrations.AddField(
            model_name='ratinglist',
            name='last_move',
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='revision',
            name='suspended',
            field=models.JSONField(null=True),
        ),
        migrations.CreateModel(
            name='ListHome',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('home', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='accounts.authority')),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='players.player')),
                ('rating_list', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='ratings.ratinglist')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('rating_list', 'player'), name='each_list_home_once')],
            },
        ),
    ]
