from typing import Any

import django.core.validators
from django.db import migrations, models


def between(low: int, high: int) -> list[Any]:
    return [
        django.core.validators.MinValueValidator(low),
        django.core.validators.MaxValueValidator(high),
    ]


class Migration(migrations.Migration):
    dependencies = [("sheets", "0001_initial")]

    operations = [
        migrations.RenameField("character", "martial", "martial_override"),
        migrations.RenameField("character", "xp_bonus", "xp_bonus_override"),
        migrations.AlterField(
            "character",
            "martial_override",
            models.BooleanField(blank=True, null=True, verbose_name="Martial"),
        ),
        migrations.AlterField(
            "character",
            "xp_bonus_override",
            models.IntegerField(
                blank=True, null=True, validators=between(-100, 100), verbose_name="XP bonus"
            ),
        ),
        migrations.AddField(
            "character", "former_player", models.CharField(blank=True, max_length=40)
        ),
        migrations.AddField(
            "character", "xp_at_loss", models.PositiveIntegerField(blank=True, null=True)
        ),
        migrations.AddField(
            "item", "find_origin", models.PositiveIntegerField(blank=True, null=True)
        ),
        migrations.AddField(
            "item",
            "counted_worth",
            models.PositiveIntegerField(
                default=0, validators=between(0, 999999999), verbose_name="counted worth"
            ),
        ),
    ]
