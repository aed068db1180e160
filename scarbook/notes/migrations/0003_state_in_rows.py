from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notes", "0002_index_entries"),
    ]

    operations = [
        migrations.AddField(
            model_name="note",
            name="arrival_origin",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
    ]
