from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def anchor(apps: Any, editor: Any) -> None:
    """Release 0.2 counted a haul's words in whatever its room said, which is now kept with it."""
    rooms = apps.get_model("adventures", "Room").objects.filter(pk=OuterRef("room"))
    hauls = apps.get_model("adventures", "Haul").objects.using(editor.connection.alias)
    hauls.exclude(room=None).update(text=Subquery(rooms.values("text")))


class Migration(migrations.Migration):
    dependencies = [("adventures", "0004_markings")]

    operations = [migrations.RunPython(anchor, migrations.RunPython.noop)]
