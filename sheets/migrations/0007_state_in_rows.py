import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_knocks"),
        ("sheets", "0006_take_back_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="gold_origin",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="handed_origin",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="maker",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.member",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="earlier_finds",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.CreateModel(
            name="FailedSave",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin", models.PositiveIntegerField()),
                (
                    "which",
                    models.CharField(
                        choices=[
                            ("poison", "Poison"),
                            ("petrify", "Petrify"),
                            ("blast", "Blast"),
                            ("wands", "Wands"),
                            ("spells", "Spells"),
                            ("wounds", "Wounds"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="sheets.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin", models.PositiveIntegerField()),
                (
                    "cost",
                    models.CharField(
                        choices=[
                            ("stress", "Stress"),
                            ("trauma", "Trauma"),
                            ("uses", "Uses"),
                            ("spell", "Spell"),
                            ("ammunition", "Ammunition"),
                            ("life", "Life"),
                        ],
                        max_length=10,
                    ),
                ),
                ("amount", models.IntegerField(default=1)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="sheets.character",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="sheets.item",
                    ),
                ),
                (
                    "protection",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="sheets.protection",
                    ),
                ),
                (
                    "spell",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="sheets.spell",
                    ),
                ),
                (
                    "trauma",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="sheets.trauma",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Act",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin", models.PositiveIntegerField()),
                ("is_talk", models.BooleanField(default=False)),
                (
                    "effect",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("none", "None"),
                            ("partial", "Partial"),
                            ("normal", "Normal"),
                            ("extra", "Extra"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "danger",
                    models.CharField(
                        blank=True,
                        choices=[("minor", "Minor"), ("risky", "Risky"), ("grave", "Grave")],
                        max_length=10,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="sheets.character",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="sheets.item",
                    ),
                ),
                (
                    "spell",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="sheets.spell",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "origin"], name="acts_in_order")],
            },
        ),
    ]
