import json

from django.db import migrations, models


def explain_missing_results(apps, schema_editor):
    matches = apps.get_model("matches", "Match").objects.using(schema_editor.connection.alias)
    for pk, outcome in matches.filter(status="finished", result=None).values_list("pk", "outcome_text"):
        if len({seat["side"] for seat in json.loads(outcome)["seats"]}) < 2:
            matches.filter(pk=pk).update(no_result_reason="Everyone was on one side, so there is nothing to rank.")


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="no_result_reason",
            field=models.TextField(blank=True),
        ),
        migrations.RunPython(explain_missing_results, migrations.RunPython.noop),
    ]
