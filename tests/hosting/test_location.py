"""Folders that are synced or on a network, as each system names them."""

from pathlib import PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest

from turnwright_web import boot
from turnwright_web.hosting import location


@pytest.mark.parametrize(
    ("folder", "service"),
    [
        (PureWindowsPath(r"C:\Users\Ada\OneDrive - Owls Club\league"), "OneDrive"),
        (PureWindowsPath(r"d:\cloud\league"), "OneDrive"),
        (PureWindowsPath(r"G:\My Drive\league"), "Google Drive"),
        (PureWindowsPath(r"C:\Users\Ada\iCloudDrive\league"), "iCloud"),
        (PurePosixPath("/Users/ada/Library/Mobile Documents/com~apple~CloudDocs/league"), "iCloud"),
        (PurePosixPath("/Users/ada/Library/CloudStorage/GoogleDrive-ada@example.org/league"), "Google Drive"),
        (PurePosixPath("/Users/ada/Library/CloudStorage/Box-Box/league"), "a cloud service"),
        (PurePosixPath("/home/ada/Dropbox (Personal)/league"), "Dropbox"),
        (PureWindowsPath(r"C:\Users\Ada\AppData\Local\turnwright"), ""),
        (PurePosixPath("/home/ada/dropboxes/league"), ""),
    ],
)
def test_a_synced_folder_is_known_by_its_name(monkeypatch, folder, service):
    monkeypatch.setenv("OneDriveCommercial", r"D:\Cloud")
    assert location.syncing_service(folder) == service


@pytest.mark.parametrize(
    ("folder", "is_remote"),
    [
        (PureWindowsPath(r"\\nas\club\league"), True),
        (PureWindowsPath(r"\\?\UNC\nas\club\league"), True),
        (PureWindowsPath(r"Z:\league"), True),
        (PureWindowsPath(r"\\?\C:\league"), False),
        (PureWindowsPath(r"C:\league"), False),
        (PurePosixPath("/mnt/nas/league"), True),
        (PurePosixPath("/mnt/nas/stick/league"), False),
        (PurePosixPath("/mnt/nasty"), False),
    ],
)
def test_a_network_folder_is_known_by_its_nearest_mount(monkeypatch, folder, is_remote):
    mounts = [
        ("/", "ext4", "rw"),
        ("/mnt/nas", "autofs", "rw"),
        ("/mnt/nas", "fuse.sshfs", "rw"),
        ("/mnt/nas/stick", "vfat", "rw"),
        ("C:\\", "NTFS", "rw,fixed"),
        ("Z:\\", "NTFS", "rw,remote"),
    ]
    listed = [SimpleNamespace(mountpoint=place, fstype=kind, opts=options) for place, kind, options in mounts]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    assert location.is_on_network(folder) == is_remote


def test_the_warning_follows_a_link_and_finds_a_renamed_folder(tmp_path, monkeypatch):
    (tmp_path / "shared" / ".stfolder").mkdir(parents=True)
    (tmp_path / "link").symlink_to(tmp_path / "shared")
    for folder, is_warned in ("link/league", True), ("own/league", False):
        monkeypatch.setattr(boot, "sqlite_file", lambda folder=folder: tmp_path / folder / "league.sqlite3")
        assert ("synced by Syncthing" in location.warning()) == is_warned
