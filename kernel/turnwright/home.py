"""The user's data folder, and files in it that only they may read."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from turnwright.core.errors import Refusal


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
        tempfile.TemporaryFile(dir=folder).close()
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
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".turnwright-", suffix=".part")
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
