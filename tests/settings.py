"""The office's own settings on a throw-away home.

With DATABASE_URL, Django makes a test database beside that one.
"""

import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="ratings-office-test-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in list(os.environ):
    if _name.startswith(("RATINGS_OFFICE_", "EMAIL_", "REDIS_URL")):
        del os.environ[_name]
os.environ["RATINGS_OFFICE_HOME"] = _home

from ratings_office.settings import *  # noqa: E402, F403
from ratings_office.settings import DATABASES  # noqa: E402

LANGUAGE_CODE = "en"
SESSION_ENGINE = "tests.sessions"
# The folders in the home are removed after each test.
SESSION_FILE_PATH = tempfile.mkdtemp(prefix="ratings-office-sessions-")
atexit.register(shutil.rmtree, SESSION_FILE_PATH, ignore_errors=True)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or every test client would first index the static files.

DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that the live server's threads lock it as they would in an office.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
