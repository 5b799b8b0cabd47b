"""The real settings on a throwaway database: PostgreSQL if TURNWRIGHT_TEST_DATABASE_URL names one, or else SQLite."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

# Whoever runs the tests may also run a league, and none of its settings may reach them.
for _name in [name for name in os.environ if name.startswith("TURNWRIGHT_")]:
    if not _name.startswith(("TURNWRIGHT_TEST_", "TURNWRIGHT_NO_SKIPS")):
        del os.environ[_name]
_scratch = Path(tempfile.mkdtemp(prefix="turnwright-tests-"))
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["TURNWRIGHT_HOME"] = str(_scratch)

from turnwright_web import environment  # noqa: E402
from turnwright_web.settings import *  # noqa: E402, F403

SECRET_KEY = "only for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
REQUESTS_PER_MINUTE = 10**6  # All tests in a process are one visitor.
WHITENOISE_AUTOREFRESH = True  # Or else every test client would index the static files first.

_database = environment.database(os.environ.get("TURNWRIGHT_TEST_DATABASE_URL"))
_database["CONN_MAX_AGE"] = 0
if "sqlite" in _database["ENGINE"]:
    # A file, unlike memory, gives each thread a connection of its own and the real locking.
    _database["TEST"] = {"NAME": str(_scratch / "test.sqlite3")}
    _database["OPTIONS"]["init_command"] = "PRAGMA synchronous=OFF"
else:
    _database["TEST"] = {"NAME": f"test_turnwright_{os.getpid()}"}
DATABASES = {"default": _database}

# Playwright keeps an event loop running in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
