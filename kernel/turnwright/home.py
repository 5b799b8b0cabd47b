"""The user's data folder, and files in it that only they may read."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from turnwright.core.errors import Refusal

_PAUSES_BEFORE_RETRIES = (0.02, 0.1, 0.3)


class FileInUse(PermissionError):
    """A file can't be replaced, though its folder can be written to."""


def data_folder() -> Path:
    """Where the data lives. Asking creates nothing."""
    if chosen := os.environ.get("TURNWRIGHT_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("turnwright", appauthor=False)


def writable_data_folder() -> Path:
    """The data folder, created for its owner alone if it is new."""
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _new_private_file(folder).unlink()
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise Refusal(f"The disk that holds {folder} is full. Free some space on it, then try again.") from error
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise Refusal(
            f"Can't write to the data folder {folder} ({cause}). Set TURNWRIGHT_HOME to a folder that you can write to."
        ) from error
    return folder


@contextmanager
def private_draft(path: Path) -> Iterator[Path]:
    """An empty, owner-only file that takes the place of `path` once the block has filled it without an error."""
    draft = _new_private_file(path.parent)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        _replace(path, draft)
    finally:
        draft.unlink(missing_ok=True)


def _new_private_file(folder: Path) -> Path:
    """Not from `tempfile`, which on Windows tries other names for hours in a folder that it may not write to."""
    path = folder.absolute() / f".turnwright-{os.urandom(8).hex()}.part"
    path.touch(mode=0o600, exist_ok=False)
    return path


def _replace(path: Path, draft: Path) -> None:
    """Windows won't replace a file that is open. A virus scanner soon lets go of it, and a spreadsheet doesn't."""
    pauses = list(_PAUSES_BEFORE_RETRIES)
    while True:
        try:
            draft.replace(path)
            return
        except PermissionError as error:
            if not path.is_file():
                raise
            if not pauses:
                cause = "it is open in another program, such as Excel, or is read-only"
                raise FileInUse(error.errno, cause, str(path)) from error
            time.sleep(pauses.pop(0))
