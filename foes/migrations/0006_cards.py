from typing import Any

import django.core.validators
from django.db import migrations, models

from campaigns.releases import immunities


def read_immunities(apps: Any, schema_editor: object) -> None:
    foes = apps.get_model("foes", "Foe").objects
    for listed in set(foes.values_list("immunities", flat=True)):
        if means := immunities.harmed_by(listed):
            foes.filter(immunities=listed).update(harmed_by=means)


class Migration(migrations.Migration):
    dependencies = [
        ("foes", "0005_meetings"),
    ]

    operations = [
        migrations.AddField(
            model_name="foe",
            name="appearing",
            field=models.CharField(blank=True, max_length=60, verbose_name="Number appearing"),
        ),
        migrations.AddField(
            model_name="foe",
            name="description",
            field=models.TextField(
                blank=True,
                max_length=2000,
                validators=[django.core.validators.MaxLengthValidator(2000)],
                verbose_name="Description",
            ),
        ),
        migrations.AddField(
            model_name="foe",
            name="harm_hidden",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="foe",
            name="harmed_by",
            field=models.CharField(blank=True, max_length=60, verbose_name="Harmed only by"),
        ),
        migrations.AddField(
            model_name="foe",
            name="monster",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="foe",
            name="speed",
            field=models.CharField(blank=True, max_length=60, verbose_name="Speed"),
        ),
        migrations.AddField(
            model_name="foe",
            name="treasure",
            field=models.CharField(blank=True, max_length=60, verbose_name="Treasure type"),
        ),
        migrations.RunPython(read_immunities),
    ]
