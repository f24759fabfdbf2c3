import os
import tempfile

os.environ["RATINGS_OFFICE_HOME"] = tempfile.mkdtemp(prefix="ratings-office-test-")

from ratings_office.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
