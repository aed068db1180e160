from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0004_things"),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="stack_origin",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
    ]
