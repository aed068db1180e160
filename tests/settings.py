import atexit
import os
import shutil
import tempfile

# The real server that browser tests start has its own folder, and keeps its real static files.
IS_SERVER = "SCARBOOK_TEST_SERVER" in os.environ
if not IS_SERVER:
    os.environ["SCARBOOK_DATA"] = tempfile.mkdtemp(prefix="scarbook-")
    atexit.register(shutil.rmtree, os.environ["SCARBOOK_DATA"], ignore_errors=True)

from scarbook.settings import *  # noqa: E402, F403

DICE = "tests.dice.loaded_dice"
CHECK_FRAGMENTS = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not IS_SERVER:
    STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
