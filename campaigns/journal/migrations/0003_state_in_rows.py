from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0002_wordings"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="links",
            field=models.JSONField(db_default={}, default=dict),
        ),
    ]
