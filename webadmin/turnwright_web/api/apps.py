from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "turnwright_web.api"
    verbose_name = "Playing from home"
