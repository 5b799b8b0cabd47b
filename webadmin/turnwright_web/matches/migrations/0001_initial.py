import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("cards", "0001_initial"),
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PinnedContent",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("data", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(db_index=True, max_length=100)),
                ("title", models.CharField(max_length=200, verbose_name="game")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("challenge", "Challenge"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        db_index=True,
                        max_length=10,
                    ),
                ),
                ("version", models.IntegerField()),
                ("revision", models.PositiveIntegerField(default=0)),
                ("to_act", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("problem", models.TextField(blank=True)),
                ("undo_asker", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("has_card_file", models.BooleanField(default=False)),
                ("demo", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="started")),
                ("moved_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="last move")),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("bot_due", models.BooleanField(default=False)),
                ("deadline_at", models.DateTimeField(blank=True, null=True, verbose_name="deadline")),
                ("remind_at", models.DateTimeField(blank=True, null=True)),
                ("mail_at", models.DateTimeField(blank=True, null=True)),
                ("header_text", models.TextField()),
                ("outcome_text", models.TextField(blank=True)),
                ("seed", models.TextField(editable=False)),
                ("snapshot", models.TextField(editable=False)),
                (
                    "card_set",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="cards.cardset",
                    ),
                ),
                (
                    "result",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="match",
                        to="league.result",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="matches",
                        to="league.season",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="matches",
                        to="league.table",
                    ),
                ),
                (
                    "content",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="matches.pinnedcontent"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64)),
                ("request", models.CharField(max_length=64)),
                ("note", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="matches.match"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, max_length=100)),
                (
                    "left",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("resignation", "Resigned"),
                            ("forfeit", "Ran out of time"),
                            ("stand-in", "Ran out of time, and a bot took over"),
                        ],
                        max_length=12,
                    ),
                ),
                ("accepted", models.BooleanField(default=True)),
                ("agrees_to_undo", models.BooleanField(default=False)),
                ("mailed", models.BooleanField(default=False)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="match_seats",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "ordering": ["match_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField()),
                ("entry", models.TextField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["challenge", "running"])),
                fields=("table",),
                name="one_match_a_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(fields=("player", "key"), name="one_receipt_a_key"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="match_seat_numbered_once"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("match", "version"), name="one_step_a_version"),
        ),
    ]
