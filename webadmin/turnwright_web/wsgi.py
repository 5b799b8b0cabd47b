"""The WSGI application."""

from django.core.handlers.wsgi import WSGIHandler

from turnwright_web import boot

boot.start()
application = WSGIHandler()
