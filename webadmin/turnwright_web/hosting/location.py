"""Whether the database is in a folder that is synced or on a network, where SQLite's locks don't protect it."""

import os
import re
from functools import cache
from pathlib import Path, PurePath

import psutil

from turnwright_web import boot

# A service's name, and the names that it gives to a folder. An account's name may follow, as in "OneDrive - Club".
_SYNCED_FOLDERS = {
    "OneDrive": r"OneDrive( ?-.*)?",
    "Dropbox": r"Dropbox( \(.*\)|-.*)?|.* Dropbox",
    "iCloud": r"iCloud ?Drive|Mobile Documents",
    "Google Drive": r"Google ?Drive(-.*)?|My Drive|Shared drives",
    "Nextcloud": r"Nextcloud",
    "ownCloud": r"ownCloud",
    "pCloud": r"pCloud ?Drive",
    "a cloud service": r"CloudStorage",  # Where macOS puts the folders of all the others.
}
# What a service keeps at the top of a folder that can have any name.
_SYNC_MARKERS = {".dropbox.cache": "Dropbox", ".stfolder": "Syncthing"}
_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")
_NETWORK_FILE_SYSTEMS = {"nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "davfs", "9p", "sshfs", "rclone"}


def warning() -> str:
    """What is wrong with the data folder's place and what to do, or nothing. PostgreSQL keeps no league there."""
    database = boot.sqlite_file()
    if not (database and (risk := risk_of(database.parent))):
        return ""
    return (
        f"The data folder {database.parent} is {risk}, which can damage the database. Stop the server, move the "
        "folder to an unsynced place on this machine's own disk, and set TURNWRIGHT_HOME to it. Sync backups instead."
    )


@cache  # Asking after a network drive that has gone can be slow.
def risk_of(folder: Path) -> str:
    folder = folder.resolve()
    if service := syncing_service(folder) or _marked_service(folder):
        return f"synced by {service}"
    return "on a network drive" if is_on_network(folder) else ""


def syncing_service(folder: PurePath) -> str:
    if any(folder.is_relative_to(root) for name in _ONEDRIVE_VARIABLES if (root := os.environ.get(name))):
        return "OneDrive"
    for service, pattern in _SYNCED_FOLDERS.items():
        if any(re.fullmatch(pattern, part, re.IGNORECASE) for part in folder.parts):
            return service
    return ""


def _marked_service(folder: Path) -> str:
    for above in (folder, *folder.parents):
        for marker, service in _SYNC_MARKERS.items():
            if os.path.exists(above / marker):  # noqa: PTH110 (Path.exists raises in a folder that we may not read)
                return service
    return ""


def is_on_network(folder: PurePath) -> bool:
    # \\server\share, or its long form \\?\UNC\server\share. But \\?\C: is a drive.
    if folder.drive.startswith("\\\\") and not folder.drive.endswith(":"):
        return True
    mounts = [mount for mount in psutil.disk_partitions(all=True) if folder.is_relative_to(mount.mountpoint)]
    # Of two at one place, such as an automounter and its share, the later covers the earlier.
    nearest = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    if nearest is None:
        return False
    return nearest.fstype.removeprefix("fuse.") in _NETWORK_FILE_SYSTEMS or "remote" in nearest.opts.split(",")
