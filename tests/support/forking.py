"""Runs the command in a fork of a process that has imported its libraries already, which halves what each costs.

Each command still has a process, an environment and streams of its own, and sets Django up by itself.
"""

import atexit
import gc
import importlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

PRELOADED = [
    "turnwright.cli",
    "rich.console",
    "rich.table",
    "httpx",
    "filelock",
    "psutil",
    "dj_database_url",
    "django.contrib.admin",
    "django.contrib.auth.hashers",
    "django.core.management",
    "django.db.backends.sqlite3.base",
    "django.db.migrations",
    "django.db.backends.postgresql.base",
    "django.template.defaultfilters",
]
# These start processes of their own, so they are left to start as they would for a user.
NOT_FORKED = {"demo", "serve", "simulate"}
_servers = threading.local()


def suits(words, env):
    """Not if the environment has something new for the interpreter, which read its own as it started."""
    is_read_at_start = (name for name in env if name.startswith(("PYTHON", "LC_", "LANG")) and name != "PYTHONPATH")
    is_alike = all(env[name] == os.environ.get(name) for name in is_read_at_start)
    return hasattr(os, "fork") and is_alike and NOT_FORKED.isdisjoint(words[:1])


def run(argv, *, input, env, cwd, timeout):
    if not hasattr(_servers, "own"):
        clean = {name: value for name, value in os.environ.items() if not name.startswith(("DJANGO_", "PYTHONPATH"))}
        _servers.own = subprocess.Popen([sys.executable, "-P", __file__], env=clean, stdin=-1, stdout=-1, text=True)
        atexit.register(_servers.own.communicate)
    with tempfile.TemporaryDirectory() as streams:
        Path(streams, "0").write_text(input, encoding="utf-8")
        print(json.dumps([argv, env, str(cwd or Path.cwd()), timeout, streams]), file=_servers.own.stdin, flush=True)
        status = int(_servers.own.stdout.readline())
        out, err = (Path(streams, name).read_text(encoding="utf-8") for name in "12")
    return subprocess.CompletedProcess(argv, status, out, err)


def _serve():
    """Returns only in a fork, with its request."""
    while request := sys.stdin.buffer.readline():
        if (child := os.fork()) == 0:
            return json.loads(request)
        os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    sys.exit()


def _become(argv, env, cwd, timeout, streams):
    for number, flags in enumerate([os.O_RDONLY, os.O_WRONLY | os.O_CREAT, os.O_WRONLY | os.O_CREAT]):
        os.dup2(os.open(Path(streams, str(number)), flags), number)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv = argv
    sys.path[:0] = filter(None, env.get("PYTHONPATH", "").split(os.pathsep))
    signal.alarm(timeout)


if __name__ == "__main__":
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    for module in PRELOADED:
        importlib.import_module(module)
    gc.freeze()
    _become(*_serve())
    sys.modules["turnwright.cli"].main()
