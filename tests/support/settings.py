"""The product's settings for tests that run in this process, cut off from any real installation."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("FLOWSTUDIO_") or name in {"DATABASE_URL", "REDIS_URL"}]:
    del os.environ[name]
os.environ["FLOWSTUDIO_DATA_DIR"] = tempfile.mkdtemp(prefix="flowstudio-tests-")
atexit.register(shutil.rmtree, os.environ["FLOWSTUDIO_DATA_DIR"])
# Playwright's synchronous API keeps an event loop running in the main thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from flowstudio.settings import *  # noqa: E402, F403
from flowstudio.settings import DATA_DIR, DATABASES  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # A file, so that threads share it.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
