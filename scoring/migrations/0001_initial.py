import django.db.models.deletion
from django.db import migrations, models

import scoring.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Sheet",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        default=scoring.models.new_sheet_id, primary_key=True, serialize=False
                    ),
                ),
                ("options", models.JSONField()),
                ("begun_at", models.DateTimeField(null=True)),
                ("deadline", models.DateTimeField(null=True)),
                ("paused_left", models.DurationField(null=True)),
                ("summary", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.PositiveSmallIntegerField()),
                ("slot", models.FloatField()),
                ("data", models.JSONField()),
                ("live", models.BooleanField(default=True)),
                ("corrected", models.BooleanField(default=False)),
                ("entered_at", models.DateTimeField()),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="scoring.sheet",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("live", True)),
                        fields=("sheet", "game", "slot"),
                        name="one_live_entry_a_slot",
                    )
                ],
            },
        ),
    ]
