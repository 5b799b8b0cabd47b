from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("league", "0003_fill_disputes_and_score_order")]

    operations = [migrations.RemoveField(model_name="result", name="dispute")]
