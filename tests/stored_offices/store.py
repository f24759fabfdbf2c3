"""`python -m tests.stored_offices.store NAME` stores a small invented office as this version writes
it.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from tests.processes import Office

FOLDER = Path(__file__).parent
FILL = "from operations.demo import federation; federation.YEARS = 1; federation.fill_office(None)"
DESCRIBE = "from tests.stored_offices.contents import print_contents; print_contents()"


def store(target):
    target.mkdir()
    with TemporaryDirectory() as folder:
        office = Office(Path(folder, "office"), DATABASE_URL="", REDIS_URL="")
        office.run("migrate")
        office.python(FILL)
        office.run("backup", target / "backup.zip")
        (target / "contents.txt").write_text(office.python(DESCRIBE) + "\n", "utf-8")
        with ZipFile(target / "home.zip", "w", ZIP_DEFLATED) as home:
            for path in [*office.home.glob("office.sqlite3*"), *office.home.glob("uploads/*/*")]:
                home.write(path, path.relative_to(office.home))


if __name__ == "__main__":
    store(FOLDER / sys.argv[1])
