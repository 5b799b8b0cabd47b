from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0002_follow_corrections"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="has_player_move",
            field=models.BooleanField(default=False),
        ),
    ]
