"""Index the log by page, so that hiding one need not search it."""

from typing import Any

from django.db import migrations


def index(apps: Any, schema_editor: object) -> None:
    mention = apps.get_model("journal", "Mention")
    lines = apps.get_model("journal", "Entry").objects.filter(quiet=False).order_by()
    of_pages = lines.filter(touched__icontains='"notes.note:')
    mention.objects.bulk_create(
        mention(campaign_id=campaign, key=key, number=number)
        for campaign, number, touched in of_pages.values_list("campaign", "number", "touched")
        for key in set(touched)
        if key.startswith("notes.note:")
    )


class Migration(migrations.Migration):
    dependencies = [("journal", "0002_wordings"), ("notes", "0001_initial")]

    operations = [migrations.RunPython(index)]
