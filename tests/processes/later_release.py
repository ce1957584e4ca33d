"""`tenbook`, as a later release: it has one more migration, which changes both a table and its rows."""

import shutil
import sys
from pathlib import Path

from tenbook import settings
from tenbook.cli import main
from tournaments import migrations

MIGRATION = """
from django.db import migrations, models
from django.db.models.functions import Concat

class Migration(migrations.Migration):
    dependencies = [("tournaments", {last!r})]
    operations = [
        migrations.AddField("tournament", "motto", models.TextField(null=True)),
        migrations.RunPython(
            lambda apps, _: apps.get_model("tournaments", "Team").objects.update(name=Concat("name", models.Value("!")))
        ),
    ]
"""

if __name__ == "__main__":
    folder = Path(sys.argv.pop(1))
    ours = Path(migrations.__file__).parent
    copy = shutil.copytree(ours, folder / "later_migrations", dirs_exist_ok=True)
    (copy / "9999_later.py").write_text(MIGRATION.format(last=max(path.stem for path in ours.glob("0*.py"))))
    sys.path.append(str(folder))
    settings.MIGRATION_MODULES = {"tournaments": copy.name}
    sys.exit(main())
