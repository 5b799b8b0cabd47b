"""The admin's page of backups, and downloading one."""

import shutil
import tempfile
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.http import FileResponse, HttpRequest
from django.utils import timezone

from turnwright.home import writable_data_folder
from turnwright.host import NotFound, listing
from turnwright_web.common import log
from turnwright_web.common.views import AdminView
from turnwright_web.league.actors import player_of
from turnwright_web.matches.models import Match

from . import backup_history, backups

CHECK, DOWNLOAD = "hosting.check_league", "hosting.download_backup"


def _own_matches(view: AdminView) -> list[int]:
    """The unfinished matches whose secrets this organiser shouldn't see."""
    player = player_of(view.user)
    return list(Match.objects.unfinished().of(player).order_by("pk").values_list("pk", flat=True)) if player else []


class BackupsView(AdminView):
    permission_required = CHECK
    template_name = "hosting/backups.html"
    title = "Backups"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            latest=backup_history.latest(),
            failure=backup_history.failure(),
            daily=backup_history.daily(),
            folder=backup_history.folder(),
            kept=settings.BACKUPS_KEPT,
            own_matches=_own_matches(self),
        )


class DownloadView(AdminView):
    """Gives the daily backup that is named, or else a new one."""

    permission_required = DOWNLOAD
    http_method_names = ["post"]

    def post(self, request: HttpRequest) -> FileResponse:
        if name := request.POST.get("name"):
            made_at, path = _daily_backup(name)
            self._log(f"the daily backup of {timezone.localtime(made_at):%Y-%m-%d}")
            file: IO[bytes] = path.open("rb")
        else:
            made_at, file = timezone.now(), _new_backup()
            self._log("a backup")
        filename = f"league-{timezone.localtime(made_at):%Y-%m-%d-%H%M}.backup"
        return FileResponse(file, as_attachment=True, filename=filename, content_type="application/vnd.sqlite3")

    def _log(self, what: str) -> None:
        own = _own_matches(self)
        playing = f", while playing in {'match' if len(own) == 1 else 'matches'} {listing(own)}" if own else ""
        log.write(self.user, "backup", f"Downloaded {what}{playing}")


def _daily_backup(name: str) -> backup_history.Backup:
    for backup in backup_history.daily():
        if backup.path.name == name:
            if not backup_history.is_sound(backup.path):
                raise NotFound("That backup has been damaged since it was made. Download another.")
            return backup
    raise NotFound("That backup is no longer kept. Download another.")


def _new_backup() -> IO[bytes]:
    """In a file that goes when it is closed. Windows couldn't delete an ordinary one while it is being sent."""
    folder = writable_data_folder()
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        path = Path(scratch) / "league.backup"
        backups.back_up(path)
        file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115 (the response closes it)
        with path.open("rb") as written:
            shutil.copyfileobj(written, file)
    file.seek(0)
    return file
