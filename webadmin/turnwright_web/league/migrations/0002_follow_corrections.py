import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cards", "0001_initial"),
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Dispute",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reason", models.TextField()),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.RemoveIndex(
            model_name="result",
            name="disputed_results",
        ),
        migrations.AddField(
            model_name="enrolment",
            name="seeding_rank",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="lowest_wins",
            field=models.BooleanField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="playoff",
            name="keep_decision",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="result",
            name="disputed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="grounds",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="keep_decision",
            field=models.TextField(blank=True),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(condition=models.Q(("disputed", True)), fields=["id"], name="disputed_results"),
        ),
        migrations.AddField(
            model_name="dispute",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="league.player",
            ),
        ),
        migrations.AddField(
            model_name="dispute",
            name="result",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="disputes", to="league.result"
            ),
        ),
    ]
