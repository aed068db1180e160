from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("pictures", "0001_initial")]

    operations = [
        migrations.AddIndex(
            model_name="piece",
            index=models.Index(fields=["image", "size", "number"], name="in_order"),
        ),
    ]
