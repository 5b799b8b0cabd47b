"""What gives the server's own pages their permissions and a place in the admin."""

from turnwright_web.common.models import Site


class Server(Site):
    """It stores nothing of its own."""

    class Meta:
        proxy = True
        default_permissions = ()
        permissions = [
            ("check_league", "Can see the league's backups and what is wrong with its server"),
            ("download_backup", "Can download a backup, with the secrets of running matches"),
        ]
