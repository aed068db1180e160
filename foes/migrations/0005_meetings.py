import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_state_in_rows"),
        ("foes", "0004_state_in_rows"),
        ("ledger", "0002_from_the_log"),
    ]

    operations = [
        migrations.AddField(
            model_name="blow",
            name="is_magic",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="clash",
            name="is_talk",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="figure",
            name="fate",
            field=models.CharField(
                blank=True,
                choices=[
                    ("slain", "Slain"),
                    ("captured", "Captured"),
                    ("fled", "Fled"),
                    ("outwitted", "Outwitted"),
                    ("there", "Still there"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="figure",
            name="left_on",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="figure",
            name="was_defeated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="foe",
            name="came_late",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="foe",
            name="earned",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="foe",
            name="earning",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="ledger.earning",
            ),
        ),
        migrations.AddField(
            model_name="foe",
            name="met_again",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Meeting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "distance",
                    models.IntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="Distance",
                    ),
                ),
                (
                    "unit",
                    models.CharField(
                        choices=[("feet", "feet"), ("yards", "yards")],
                        default="feet",
                        max_length=10,
                        verbose_name="Measured in",
                    ),
                ),
                (
                    "surprise",
                    models.CharField(
                        choices=[
                            ("neither", "Neither side"),
                            ("party", "The party"),
                            ("foes", "The foes"),
                            ("both", "Both sides"),
                        ],
                        default="neither",
                        max_length=10,
                        verbose_name="Surprise",
                    ),
                ),
                (
                    "reaction",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("attacks", "Attacks"),
                            ("hostile", "Hostile"),
                            ("uncertain", "Uncertain"),
                            ("indifferent", "Indifferent"),
                            ("friendly", "Friendly"),
                        ],
                        max_length=12,
                        verbose_name="Reaction",
                    ),
                ),
                (
                    "reaction_roll",
                    models.IntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(12),
                        ],
                    ),
                ),
                ("ending_origin", models.PositiveIntegerField(null=True)),
                ("rounds", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="foe",
            name="meeting",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="foes",
                to="foes.meeting",
            ),
        ),
    ]
