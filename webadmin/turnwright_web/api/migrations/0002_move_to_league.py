from django.db import migrations


def move_content_types(apps, schema_editor):
    """So that whoever had a permission on them keeps it."""
    types = apps.get_model("contenttypes", "ContentType").objects.using(schema_editor.connection.alias)
    types.filter(app_label="api", model__in=["token", "invitation"]).update(app_label="league")


class Migration(migrations.Migration):
    dependencies = [
        ("api", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.AlterModelTable("token", "league_token"),
        migrations.AlterModelTable("invitation", "league_invitation"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Token"), migrations.DeleteModel("Invitation")]
        ),
        migrations.RunPython(move_content_types, migrations.RunPython.noop),
    ]
