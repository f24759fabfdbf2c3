"""`python -m tests.stored_offices.store format-N` stores a small office as this version does."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from tests.processes import Office

FOLDER = Path(__file__).parent
FILL = "from tests.stored_offices.filling import fill; fill()"


def describe(office, stored):
    """Returns the office's contents, as far as the format of that folder had them."""
    number = int(stored.name.removeprefix("format-"))
    code = f"from tests.stored_offices.contents import print_contents; print_contents({number})"
    return office.python(code) + "\n"


def store(target):
    with TemporaryDirectory() as folder:
        office = Office(Path(folder, "office"), DATABASE_URL="", REDIS_URL="")
        office.run("migrate")
        office.python(FILL)
        contents = describe(office, target)
        target.mkdir()
        office.run("backup", target / "backup.zip")
        (target / "contents.txt").write_text(contents, "utf-8")
        with ZipFile(target / "home.zip", "w", ZIP_DEFLATED) as home:
            for path in [*office.home.glob("office.sqlite3*"), *office.home.glob("uploads/*/*")]:
                home.write(path, path.relative_to(office.home))


if __name__ == "__main__":
    store(FOLDER / sys.argv[1])
