from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0009_causes"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="act",
            name="is_talk",
        ),
    ]
