"""The league's ModelAdmins."""

from . import log, players, results, seasons, site  # noqa: F401
