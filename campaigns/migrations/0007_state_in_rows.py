from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_knocks")]

    operations = [
        migrations.AddField("campaign", "day_from", models.PositiveIntegerField(default=0)),
        migrations.AddField("campaign", "award_origin", models.PositiveIntegerField(default=0)),
    ]
