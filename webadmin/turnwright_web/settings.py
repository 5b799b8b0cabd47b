"""Django's settings. Importing them reads the environment and touches no file."""

import os
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.functional import lazy

from turnwright.home import data_folder
from turnwright_web import environment
from turnwright_web.competition import registry

django_stubs_ext.monkeypatch()

DEBUG = False
SECRET_KEY = lazy(environment.secret_key, str)()

INSTALLED_APPS = [
    # Ours come first, so that their templates override the admin's.
    "turnwright_web.public",
    "turnwright_web.members",
    "turnwright_web.news",
    "turnwright_web.api",
    "turnwright_web.importers",
    "turnwright_web.matches",
    "turnwright_web.league",
    "turnwright_web.cards",
    "turnwright_web.hosting",
    "turnwright_web.common.apps.CommonConfig",
    # The URL configuration discovers the admin modules, so that a command doesn't wait for them.
    "turnwright_web.common.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django_tasks_db",
    "drf_spectacular_sidecar",
    *registry.django_apps(),
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "turnwright_web.common.middleware.limit_sign_in",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "turnwright_web.urls"
WSGI_APPLICATION = "turnwright_web.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

DATABASES = {"default": environment.database(os.environ.get("TURNWRIGHT_DATABASE_URL"))}
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "pages": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "pages",
        "OPTIONS": {"MAX_ENTRIES": 50},
    },
    # In files, so that what one process has replayed serves them all, also after a restart. It holds no names.
    "replays": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": data_folder() / "replay-cache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 1000},
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Each queue has a worker process of its own. Deadlines are on "default"; ratings and backups are on "slow".
URGENT_QUEUES = ["default", "mail", "chat", "bots"]
BACKGROUND_QUEUES = ["search", "imports", "playtests", "slow"]
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": URGENT_QUEUES + BACKGROUND_QUEUES}}
PLUGIN_SECONDS = environment.count("TURNWRIGHT_PLUGIN_SECONDS", 5)
BACKUPS_KEPT = environment.count("TURNWRIGHT_BACKUPS_KEPT", 7)

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_TZ = True

# Served straight from the installed packages, so that there is no collectstatic step to forget.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

# The page that pairs a round sends a field for each player who is here.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

CSRF_FAILURE_VIEW = "turnwright_web.common.problems.stale_form"
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "turnwright_web.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["turnwright_web.api.authentication.StrangersMayOnlyRead"],
    "DEFAULT_PARSER_CLASSES": ["turnwright_web.api.bodies.LimitedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "turnwright_web.api.errors.handle",
    "UNAUTHENTICATED_USER": None,
    "UNICODE_JSON": False,
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Turnwright",
    "VERSION": "1",
    "DESCRIPTION": "A board-game league and its matches. `turnwright league token NAME` makes a token.",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "POSTPROCESSING_HOOKS": ["turnwright_web.api.views.reference.add_errors"],
}
REQUESTS_PER_MINUTE = environment.count("TURNWRIGHT_REQUESTS_PER_MINUTE", 1200)

PUBLIC_URL = environment.public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _public_host := urlsplit(PUBLIC_URL).hostname:
    ALLOWED_HOSTS.append(f"[{_public_host}]" if ":" in _public_host else _public_host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

BEHIND_HTTPS = PUBLIC_URL.startswith("https:")
if BEHIND_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

_mail = environment.mail()
MAIL_CONFIGURED = bool(_mail)
if _mail:
    EMAIL_HOST, EMAIL_PORT = _mail["host"], _mail["port"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail["user"], _mail["password"]
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail["scheme"] == "smtp+tls", _mail["scheme"] == "smtps"
    EMAIL_TIMEOUT = 20
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
DEFAULT_FROM_EMAIL = os.environ.get("TURNWRIGHT_MAIL_FROM") or f"turnwright@{_public_host or 'localhost'}"
CHAT_URLS = os.environ.get("TURNWRIGHT_CHAT_URL", "").split()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A refused move or a mistyped address is the visitor's news, not the organiser's.
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        "waitress": {"level": "ERROR"},
    },
}
