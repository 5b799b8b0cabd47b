"""Commands for the user to copy, written for their shell: PowerShell, cmd, or else a POSIX one."""

import os
import re
import shlex
import shutil
import sys
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_BARE_IN_EVERY_SHELL = re.compile(r"[\w./:=+-]+")
_BARE_ON_WINDOWS = re.compile(r"[\w./:=+\\-]+")
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'["“”„$`\\!%]')


class Shell(Enum):
    POSIX = auto()
    POWERSHELL = auto()
    CMD = auto()


@cache
def user_shell() -> Shell:
    """The nearest shell among this process's ancestors, or else the system's usual kind."""
    import shellingham  # Only a command with an unusual word needs it.

    with suppress(OSError, RuntimeError):
        name, _ = shellingham.detect_shell()
        return {"cmd": Shell.CMD, "powershell": Shell.POWERSHELL, "pwsh": Shell.POWERSHELL}.get(name, Shell.POSIX)
    return Shell.CMD if os.name == "nt" else Shell.POSIX


def quote(word: object) -> str:
    """One argument. Where a spelling suits every shell it is used, as a page's reader may have another than ours."""
    text = str(word)
    if _BARE_IN_EVERY_SHELL.fullmatch(text):
        return text
    if not _SPECIAL_IN_DOUBLE_QUOTES.search(text):
        return f'"{text}"'
    if user_shell() is Shell.POSIX:
        return shlex.quote(text)
    if _BARE_ON_WINDOWS.fullmatch(text):
        return text
    return _quote_for_cmd(text) if user_shell() is Shell.CMD else _quote_for_powershell(text)


def _quote_for_cmd(text: str) -> str:
    """A percent sign can be escaped only outside quotes."""
    # Windows programs halve the backslashes that come before a quotation mark.
    parts = [re.sub(r'(\\+)(?="|$)', r"\1\1", part) for part in text.split("%")]
    return "^%".join('"' + part.replace('"', '""') + '"' if part else "" for part in parts)


def _quote_for_powershell(text: str) -> str:
    """It takes curly quotes for straight ones."""
    return "'" + re.sub("(['‘’‚‛])", r"\1\1", text) + "'"


def command(program: object, *arguments: object) -> str:
    """A whole command line."""
    line = " ".join(map(quote, (program, *arguments)))
    # PowerShell would only print a quoted program's name.
    return f"& {line}" if line.startswith(("'", '"')) and user_shell() is Shell.POWERSHELL else line


def set_variable(name: str, value: object) -> str:
    """The command that sets an environment variable for the rest of a terminal's session."""
    return {
        Shell.POSIX: f"export {name}={shlex.quote(str(value))}",
        Shell.POWERSHELL: f"$env:{name} = {_quote_for_powershell(str(value))}",
        Shell.CMD: f'set "{name}={value}"',
    }[user_shell()]


def turnwright_command(*arguments: object) -> str:
    """Our own command as another terminal can run it, where its environment may not be activated."""
    started_as = Path(sys.argv[0]).absolute()
    # On Windows the launcher's name comes without its .exe, which `which` puts back.
    script = shutil.which("turnwright", path=started_as.parent) if started_as.stem == "turnwright" else None
    on_path = shutil.which("turnwright")
    if script is None or (on_path and Path(on_path).samefile(script)):
        return command("turnwright", *arguments)
    return command(started_as, *arguments)


def pip_command(verb: str, *arguments: object) -> str:
    """For this very environment, whichever one the terminal has active. One that uv made has no pip."""
    if find_spec("pip"):
        return command(sys.executable, "-m", "pip", verb, *arguments)
    return command("uv", "pip", verb, "--python", sys.executable, *arguments)
