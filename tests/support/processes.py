"""The real `turnwright` command and its server, each in a process of its own."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

from tests.support import forking

COMMAND = str(Path(sysconfig.get_path("scripts")) / "turnwright")


class Cli:
    """One person's command line, with a data folder of its own."""

    def __init__(self, home, command=COMMAND, **env):
        self.home, self.command = Path(home), str(command)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("TURNWRIGHT_", "DJANGO_", "FORCE_COLOR"))}
        self.env = {**inherited, "TURNWRIGHT_HOME": str(home), "COLUMNS": "80", **env}

    def run(self, *words, input="", env=None, cwd=None, timeout=180):
        argv = [self.command, *map(str, words)]
        options = {"input": input, "env": {**self.env, **(env or {})}, "cwd": cwd, "timeout": timeout}
        if self.command == COMMAND and forking.suits(argv[1:], options["env"]):
            return forking.run(argv, **options)
        return subprocess.run(argv, **options, capture_output=True, encoding="utf-8")

    def __call__(self, *words, **options):
        """Standard output of a command that must succeed."""
        done = self.run(*words, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def json(self, *words, **options):
        return json.loads(self(*words, "--json", **options))

    def python(self, code):
        """Standard output of some Python, run on this command line's league from the project's root."""
        code = f"from turnwright_web import boot; boot.start()\n{code}"
        root = Path(__file__).parents[2]
        return subprocess.check_output([sys.executable, "-c", code], env=self.env, cwd=root, encoding="utf-8")

    def refused(self, *words, **options):
        """The message, on one line, of a command that must fail without a traceback."""
        done = self.run(*words, **options)
        assert done.returncode in (1, 2), done.stdout + done.stderr
        assert "Traceback" not in done.stdout + done.stderr, done.stderr
        return " ".join(done.stderr.split())


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=90, pause=0.1):
    """The first true value that `condition` returns."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still not true after {seconds} s"
        time.sleep(pause)
    return value


class Server:
    """`turnwright serve` on a command line's league. It can be killed and started again on the same port."""

    def __init__(self, cli, *flags):
        self.cli, self.flags, self.port = cli, flags, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = cli.home.parent / f"serve-{self.port}.log"
        self.process = None

    @property
    def output(self):
        return self.log.read_text()

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [self.cli.command, "serve", "--port", str(self.port), *self.flags],
                env=self.cli.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            eventually(self._is_listening)
        except BaseException:
            self.kill()
            raise
        return self

    def _is_listening(self):
        assert self.process.poll() is None, self.output
        return "Press Ctrl-C to stop." in self.output

    def kill(self):
        """Ends the server and its workers as a power cut would."""
        if self.process:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
