"""Superusers become organisers, and staff become scorekeepers. `common.permissions` gives the groups their rights."""

from django.db import migrations


def put_in_groups(apps, schema_editor):
    users = apps.get_model("auth.User").objects.using(schema_editor.connection.alias)
    groups = apps.get_model("auth.Group").objects.using(schema_editor.connection.alias)
    for name, members in (
        ("Organiser", users.filter(is_superuser=True)),
        ("Scorekeeper", users.filter(is_staff=True, is_superuser=False)),
    ):
        groups.get_or_create(name=name)[0].user_set.add(*members)
    users.update(is_superuser=False, is_staff=False)


class Migration(migrations.Migration):
    dependencies = [("league", "0004_remove_result_dispute"), ("auth", "0012_alter_user_first_name_max_length")]

    operations = [migrations.RunPython(put_in_groups)]
