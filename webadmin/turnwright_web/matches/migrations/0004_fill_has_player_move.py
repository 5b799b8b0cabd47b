from django.db import migrations


def fill(apps, schema_editor):
    alias = schema_editor.connection.alias
    # Steps are compact JSON, in whose strings every quote is escaped, so nothing that a player typed can match.
    moves = apps.get_model("matches", "Step").objects.using(alias).filter(entry__contains='"by":"player"')
    matches = apps.get_model("matches", "Match").objects.using(alias)
    matches.filter(pk__in=moves.values("match")).update(has_player_move=True)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_match_has_player_move"),
    ]

    operations = [
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
