from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_links_and_receipts"),
    ]

    operations = [
        migrations.AddField(
            model_name="device",
            name="generation",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="device",
            name="tag",
            field=models.CharField(blank=True, db_default="", db_index=True, max_length=32),
        ),
        migrations.AddField(
            model_name="person",
            name="generation",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="person",
            name="password_generation",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
    ]
