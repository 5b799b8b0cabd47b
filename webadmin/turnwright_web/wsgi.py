"""The WSGI application."""

import logging

from django.core.handlers.wsgi import WSGIHandler

from turnwright_web import boot

boot.start()
logging.getLogger("turnwright.faults").propagate = True  # The command that forked this process keeps them quiet.
application = WSGIHandler()
