from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def note_known_invites(apps: Any, schema_editor: Any) -> None:
    """Whoever was removed may know the invite. A lost phone's was replaced at the time."""
    members = apps.get_model("campaigns", "Member").objects.using(schema_editor.connection.alias)
    for member in members.filter(removed=True, shut_out=0).select_related("campaign"):
        members.filter(pk=member.pk).update(known_invite=member.campaign.invite)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_stakes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="known_invite",
            field=models.CharField(blank=True, db_default="", max_length=32),
        ),
        # PostgreSQL casts the values, but not a default. Undo reads a stored True as 1.
        migrations.AlterField(
            model_name="member", name="shut_out", field=models.BooleanField(default=False)
        ),
        migrations.AlterField(
            model_name="member",
            name="shut_out",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.CreateModel(
            name="Knock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tag", models.CharField(db_index=True, max_length=32)),
                ("browser", models.CharField(blank=True, max_length=40)),
                ("name", models.CharField(max_length=40)),
                ("is_former_player", models.BooleanField(default=False)),
                ("let_in", models.BooleanField(default=False)),
                ("has_new_account", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="knocks",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "tag"), name="knock_once")
                ],
            },
        ),
        migrations.RunPython(note_known_invites, migrations.RunPython.noop),
    ]
