#!/usr/bin/env python
"""Django's own commands, on the league's database."""

import os
import sys

from django.core.management import execute_from_command_line

from turnwright import Refusal
from turnwright_web import boot

# These set the schema up themselves or have no use for it. Every other command finds the database ready.
WITHOUT_DATABASE = {"help", "version", "check", "diffsettings", "makemigrations", "sqlmigrate", "spectacular"}
ON_ANY_SCHEMA = {"migrate", "showmigrations", "dbshell"}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 and not sys.argv[1].startswith("-") else "help"
    own_settings = os.environ.setdefault("DJANGO_SETTINGS_MODULE", boot.SETTINGS) == boot.SETTINGS
    try:
        if own_settings and not any(word.startswith("--settings") for word in sys.argv):
            if command in ON_ANY_SCHEMA:
                boot.start(migrate=False)
                if command == "migrate":
                    boot.back_up_before_migrating()
            elif command not in WITHOUT_DATABASE:
                boot.start()
        execute_from_command_line(sys.argv)
    except Refusal as refusal:
        sys.exit(str(refusal))


if __name__ == "__main__":
    main()
