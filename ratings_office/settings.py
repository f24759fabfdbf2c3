"""Django's settings. An office changes them by the variables that docs/operations.md lists."""

from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from ratings_office.home import open_home, secret_key
from ratings_office.service_urls import (
    check_redis_url,
    is_well_formed,
    read_database_url,
    read_mail_url,
)

env = environ.Env()


def _number(name: str, default: int) -> int:
    value = env.str(name, "") or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number")
    return int(value)


HOME = open_home()
_package = Path(__file__).resolve().parent
# A wheel carries the templates, static files and translations inside the package.
ASSETS = _package / "assets" if (_package / "assets").is_dir() else _package.parent

DEBUG = env.bool("RATINGS_OFFICE_DEBUG", False)
# Set by the `demo` command, with its throw-away home.
IS_DEMO = env.bool("RATINGS_OFFICE_DEMO", False)
SECRET_KEY = env.str("RATINGS_OFFICE_SECRET_KEY", "") or secret_key(HOME)

# The address that people use. With https, a proxy in front ends TLS and says who the client is.
SITE_URL = env.str("RATINGS_OFFICE_URL", "").rstrip("/")
_site = urlsplit(SITE_URL if is_well_formed(SITE_URL) else "")
if SITE_URL and (_site.scheme not in ("http", "https") or not _site.hostname or _site.path):
    raise ImproperlyConfigured("RATINGS_OFFICE_URL must be like https://ratings.example.org")
HTTPS = _site.scheme == "https"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
if _site.hostname:
    ALLOWED_HOSTS.append(_site.hostname)
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
TRUSTED_PROXIES = _number("RATINGS_OFFICE_PROXIES", int(HTTPS))
SESSION_COOKIE_SECURE = HTTPS
CSRF_COOKIE_SECURE = HTTPS
LANGUAGE_COOKIE_SECURE = HTTPS
SECURE_SSL_REDIRECT = HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "common",
    "accounts",
    "players",
    "tournaments",
    "ratings",
    "publication",
    "families",
    "desks",
    "website",
    "operations",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "common.http.private_addresses.PrivateAddressMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "common.http.middleware.CompressStaticFiles",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "common.http.sent_forms.middleware.ActOnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "common.http.middleware.OfficeMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tournaments.middleware.read_amendments_once",
]
# Any site may read the public half of the API, with no credentials.
CORS_URLS_REGEX = r"^/api/v1/(lists|players|tournaments|rules|openapi\.json)(/|$)"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After"]
ROOT_URLCONF = "ratings_office.urls"
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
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

_database_url = env.str("DATABASE_URL", "")
_database: dict[str, Any]
if _database_url:
    _database = read_database_url(_database_url)
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(HOME / "office.sqlite3")}
_sqlite_options = {
    "transaction_mode": "IMMEDIATE",
    "timeout": 120,
    "init_command": "PRAGMA journal_mode=WAL",
}
_postgresql_options = {
    "connect_timeout": 10,
    "prepare_threshold": 5,  # It reaches only `PreparedQuery`.
}
_options = _sqlite_options if _database["ENGINE"].endswith("sqlite3") else _postgresql_options
DATABASES = {
    "default": {
        **_database,
        "OPTIONS": _options | _database.get("OPTIONS", {}),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"

# Neither cache is in Redis, so pages and log-in outlive it.
CACHES = {
    # Small facts that every process must share, such as failed log-ins.
    "default": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": HOME / "cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    # Public content, in each process's memory. Keys carry the edition, so none goes stale.
    "pages": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": 24 * 3600,
        "OPTIONS": {"MAX_ENTRIES": 2_000},
    },
}

REDIS_URL = env.str("REDIS_URL", "")
if REDIS_URL:
    check_redis_url(REDIS_URL)

_mail_url = env.str("EMAIL_URL", "")
HAS_MAIL_SERVER = bool(_mail_url)
_mail = read_mail_url(_mail_url) if _mail_url else env.email_url_config("dummymail://")
EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
EMAIL_HOST = _mail["EMAIL_HOST"]
EMAIL_PORT = _mail["EMAIL_PORT"]
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"]
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"]
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"ratings@{_site.hostname or 'localhost'}"
_sender_name, _sender_address = parseaddr(DEFAULT_FROM_EMAIL)
if "@" not in _sender_address:
    raise ImproperlyConfigured("EMAIL_FROM must be like ratings@example.org")

# Sessions are files, so that a log-in does not wait for SQLite's lock during an import.
SESSION_ENGINE = "django.contrib.sessions.backends.file"
SESSION_FILE_PATH = HOME / "sessions"
SESSION_FILE_PATH.mkdir(mode=0o700, exist_ok=True)

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "/accounts/login/"
LOGIN_REDIRECT_URL = "/desk/"
CSRF_FAILURE_VIEW = "common.http.errors.stale_form"
ACCOUNT_ADAPTER = "accounts.login.adapter.OfficeAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.login.forms.LoginForm",
    "reset_password": "accounts.login.reset_form.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.login.reset_links.ResetLinkGenerator"
# A school or a mobile carrier is one address. A "key" is one account.
ACCOUNT_RATE_LIMITS = {
    "login": "300/m/ip",
    "login_failed": "100/m/ip,5/300s/key",
    "reset_password": "100/m/ip,5/m/key",
    "reset_password_from_key": "100/m/ip",
}
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
ACCOUNT_EMAIL_VERIFICATION = "none"  # An office may have no mail server.
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
MFA_FORMS = {"authenticate": "accounts.login.forms.SecondStepForm"}
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = _site.hostname or "Ratings Office"
MFA_TOTP_TOLERANCE = 1

LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LANGUAGE_CODE = env.str("RATINGS_OFFICE_LANGUAGE", "") or "zh-hans"
if LANGUAGE_CODE not in dict(LANGUAGES):
    raise ImproperlyConfigured("RATINGS_OFFICE_LANGUAGE must be zh-hans or en")
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "Asia/Shanghai"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# Static files are served from where they are installed, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600
BACKUP_FOLDER = Path(env.str("RATINGS_OFFICE_BACKUPS", "") or HOME / "backups").expanduser()
BACKUPS_KEPT = max(1, _number("RATINGS_OFFICE_BACKUPS_KEPT", 14))
MEDIA_ROOT = HOME / "uploads"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
MAX_REQUEST_BYTES = 64 * 1024 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024  # A report through the API, or a pasted table.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 50_000  # One form identifies every entrant of the largest event.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "common.http.private_addresses.PrivateAddressFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Scanners would fill the log, and the error page explains the setting.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "common": {"level": "INFO"},
        "ratings_office": {"level": "INFO"},
    },
}
