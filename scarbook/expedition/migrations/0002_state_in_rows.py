from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("expedition", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="wandering",
            name="origin",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
