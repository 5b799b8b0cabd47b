"""The WSGI application."""

from django.core.handlers.wsgi import WSGIHandler

from turnwright_web import boot

boot.start()

from turnwright_web.matches.services import installation  # noqa: E402 (it needs Django to be set up)

installation.remember_start()
application = WSGIHandler()
