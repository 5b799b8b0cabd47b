"""The league's ModelAdmins."""

from . import log, logins, players, results, seasons, site  # noqa: F401
