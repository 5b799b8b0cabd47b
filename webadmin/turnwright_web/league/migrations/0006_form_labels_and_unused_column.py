import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0005_roles_as_groups"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="batch",
            name="touched_at",
        ),
        migrations.AlterField(
            model_name="player",
            name="email",
            field=models.EmailField(
                blank=True, help_text="Only organisers see it.", max_length=254, verbose_name="e-mail"
            ),
        ),
        migrations.AlterField(
            model_name="playoff",
            name="advance",
            field=models.PositiveSmallIntegerField(default=1, verbose_name="who advance from each table"),
        ),
        migrations.AlterField(
            model_name="playoff",
            name="cut",
            field=models.PositiveSmallIntegerField(
                help_text="The top so many of the table.", verbose_name="players in the play-off"
            ),
        ),
        migrations.AlterField(
            model_name="playoff",
            name="table_size",
            field=models.PositiveSmallIntegerField(default=2, verbose_name="players at a table"),
        ),
        migrations.AlterField(
            model_name="playoff",
            name="ties",
            field=models.CharField(
                choices=[("seed", "The higher seed advances"), ("replay", "The table is replayed")],
                default="seed",
                max_length=10,
                verbose_name="if a table is tied",
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="batch",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="league.batch",
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="best_of",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Each player's best so many. Empty is all.",
                null=True,
                verbose_name="results that count",
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="bye_points",
            field=models.FloatField(
                blank=True, help_text="Empty is a win.", null=True, verbose_name="points for an assigned bye"
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="closed_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="season",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now, editable=False),
        ),
        migrations.AlterField(
            model_name="season",
            name="demo",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="season",
            name="draw_points",
            field=models.FloatField(default=1, help_text="A shared first place.", verbose_name="points for a draw"),
        ),
        migrations.AlterField(
            model_name="season",
            name="largest_table",
            field=models.PositiveSmallIntegerField(default=2, verbose_name="most at a table"),
        ),
        migrations.AlterField(
            model_name="season",
            name="move_deadline",
            field=models.DurationField(
                blank=True, help_text="Empty is no limit.", null=True, verbose_name="time for each move"
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="online",
            field=models.BooleanField(
                default=False, help_text="Unless you say otherwise.", verbose_name="tables are played online"
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="planned_rounds",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="Leave it empty to decide as you go.", null=True, verbose_name="number of rounds"
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="smallest_table",
            field=models.PositiveSmallIntegerField(default=2, verbose_name="fewest at a table"),
        ),
        migrations.AlterField(
            model_name="season",
            name="team_size",
            field=models.PositiveSmallIntegerField(
                default=1, help_text="Leave it at 1 if the game deals the teams.", verbose_name="players in a team"
            ),
        ),
        migrations.AlterField(
            model_name="site",
            name="public_pages",
            field=models.BooleanField(
                default=True,
                help_text="Standings, pairings and matches, without signing in.",
                verbose_name="show public pages",
            ),
        ),
        migrations.AlterField(
            model_name="site",
            name="timezone",
            field=models.CharField(
                default="UTC", help_text="New seasons start with this one.", max_length=64, verbose_name="time zone"
            ),
        ),
    ]
