import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(20_000)  # tests can spare the memory, and each of their processes starts sooner

# The real server that browser tests start has its own folder, and keeps its real static files.
IS_SERVER = "SCARBOOK_TEST_SERVER" in os.environ
if not IS_SERVER:
    os.environ["SCARBOOK_DATA"] = tempfile.mkdtemp(prefix="scarbook-")
    atexit.register(shutil.rmtree, os.environ["SCARBOOK_DATA"], ignore_errors=True)

os.environ.setdefault("SCARBOOK_RATE_LIMITS", "0")  # the tests of the limits turn them on

from scarbook.settings import *  # noqa: E402, F403

DICE = "tests.dice.loaded_dice"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
MIDDLEWARE = [*MIDDLEWARE, "tests.middleware.on_an_empty_stack"]  # noqa: F405
if IS_SERVER:
    MIDDLEWARE = ["tests.middleware.tell_address", *MIDDLEWARE]
else:
    MIDDLEWARE = ["tests.kept.marking_requests", *MIDDLEWARE]
    STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
