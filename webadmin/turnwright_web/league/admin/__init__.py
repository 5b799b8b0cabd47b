"""The league's ModelAdmins."""

from . import access, log, players, results, seasons, site  # noqa: F401
