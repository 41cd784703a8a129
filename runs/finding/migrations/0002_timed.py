from django.db import migrations, models


def forget_blocks(apps, _editor):
    """A worker makes them again."""
    apps.get_model("finding", "Block").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("finding", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="tally",
            name="timed",
            field=models.IntegerField(default=0, help_text="The runs that are no retries. `total_ms` is of these."),
        ),
        migrations.RunPython(forget_blocks, migrations.RunPython.noop),
    ]
