import json

from django.db import migrations, models


def explain_missing_results(apps, schema_editor):
    matches = apps.get_model("matches", "Match").objects.using(schema_editor.connection.alias)
    for pk, outcome in matches.filter(status="finished", result=None).values_list("pk", "outcome_text"):
        if len({seat["side"] for seat in json.loads(outcome)["seats"]}) < 2:
            matches.filter(pk=pk).update(no_result_reason="Everyone was on one side, so there is nothing to rank.")


def mark_player_moves(apps, schema_editor):
    matches = apps.get_model("matches", "Match").objects.using(schema_editor.connection.alias)
    # Steps are compact JSON, in whose strings every quote is escaped, so nothing that a player typed can match.
    matches.filter(steps__entry__contains='"by":"player"').update(has_player_move=True)


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial")]

    # Rows come last, because PostgreSQL won't alter a table whose rows have changed in the same transaction.
    operations = [
        migrations.AddField("match", "no_result_reason", models.TextField(blank=True)),
        migrations.AddField("match", "has_player_move", models.BooleanField(default=False)),
        migrations.RunPython(explain_missing_results, migrations.RunPython.noop),
        migrations.RunPython(mark_player_moves, migrations.RunPython.noop),
    ]
