from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0003_state_in_rows"),
    ]

    operations = [
        migrations.AddField(
            model_name="wording",
            name="gm_line",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="wording",
            name="line",
            field=models.TextField(db_default=""),
        ),
    ]
