from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0007_rules_groups_and_teams"),
    ]

    operations = [
        migrations.AddField(
            model_name="site",
            name="change_stamp",
            field=models.CharField(default="", editable=False, max_length=32),
        ),
    ]
