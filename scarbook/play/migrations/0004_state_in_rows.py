import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0003_conditions"),
        ("sheets", "0006_take_back_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="consequence",
            name="taken_harm",
            field=models.CharField(
                blank=True,
                choices=[
                    ("wound", "A wound"),
                    ("spell", "The spell is spent"),
                    ("ammunition", "Ammunition is lost"),
                    ("story", "Only story"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="consequence",
            name="taken_origin",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="consequence",
            name="taken_severity",
            field=models.CharField(
                blank=True,
                choices=[("minor", "Minor"), ("serious", "Serious"), ("critical", "Critical")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="consequence",
            name="wound",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="sheets.wound",
            ),
        ),
    ]
