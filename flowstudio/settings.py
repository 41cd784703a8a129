"""Settings for both ways to run. docs/install.md lists the variables that they are read from."""

from pathlib import Path
from ssl import CERT_REQUIRED
from typing import Any

from django.http.request import split_domain_port

from flowstudio import environment
from flowstudio.logs import without_redis_traceback

DEBUG = False
DATA_DIR = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
REDIS_URL = environment.redis_url()
EMBEDDED = not REDIS_URL
environment.check_allowed_networks()
# A dead worker's runs wait this long. Too short, and a busy machine loses the runs that it is still working on.
LEASE_SECONDS = environment.whole_number("FLOWSTUDIO_LEASE_SECONDS", default=20, minimum=1)

INSTALLED_APPS = [
    "flowstudio",
    "flowstudio.mail",
    "flowstudio.accounts",
    "flowstudio.credentials",
    "designer",
    "runs",
    "runs.alerts",
    "runs.approvals",
    "runs.budgets",
    "runs.batches",
    "runs.debugger",
    "runs.finding",
    "runs.knowledge",
    "runs.operations",
    "runs.files",
    "runs.memory",
    "runs.triggers",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "flowstudio.middleware.content_security_policy",
    "flowstudio.middleware.KnownHostsOnly",
]
ROOT_URLCONF = "flowstudio.urls"
ASGI_APPLICATION = "flowstudio.asgi.application"
APPEND_SLASH = False  # The redirect would turn a POST into a GET.
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]

# Pages. The wheel carries these two folders inside the package; a checkout has them beside it.

_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
STATIC_ROOT = _assets / "static"
STATIC_URL = "/static/"
TEMPLATES_DIR = _assets / "templates"
SENTENCES_DIR = _assets / "frontend/src/i18n/server"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request"],
            "builtins": ["flowstudio.template_tags"],
        },
    }
]

# The address. With an https:// one, a proxy in front ends TLS and says so in X-Forwarded-Proto.

_url = environment.public_url()
_https = _url is not None and _url.scheme == "https"
PUBLIC_URL = _url.geturl() if _url else ""
LOCAL_URL = ""  # Where this process listens, if it serves.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([split_domain_port(_url.netloc)[0]] if _url else [])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if _url else []
CSRF_FAILURE_VIEW = "flowstudio.error_pages.stale_form"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_HSTS_SECONDS = 365 * 86_400 if _https else 0
ALLAUTH_TRUSTED_PROXY_COUNT = environment.whole_number("FLOWSTUDIO_PROXIES", default=int(_https), minimum=0)
MAX_BODY_BYTES = environment.whole_number("FLOWSTUDIO_MAX_BODY_MIB", default=16, minimum=1) * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_BODY_BYTES

# Signing in

AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "/accounts/login/"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "flowstudio.accounts.adapter.ClosedAccounts"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_RATE_LIMITS = {"login": "60/m/ip", "login_failed": "10/m/ip,5/5m/key", "reset_password": "10/m/ip,3/h/key"}
PASSWORD_RESET_TIMEOUT = 4 * 3600
SESSION_ENGINE = "flowstudio.accounts.sessions"
SIGN_ON = environment.sign_on()
SOCIALACCOUNT_ADAPTER = "flowstudio.accounts.sign_on.SignOnAdapter"
if SIGN_ON:  # The provider's libraries are slow to load.
    INSTALLED_APPS.append("allauth.socialaccount.providers.openid_connect")
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [SIGN_ON.as_allauth_app()]}}
# Failed sign-ins are counted in the database, so the count is shared by all servers and outlives them.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "flowstudio.accounts.authentication.BearerAuthentication",
        "flowstudio.accounts.authentication.BrowserAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["flowstudio.accounts.lossless.LosslessParser"],
    "DEFAULT_RENDERER_CLASSES": ["flowstudio.accounts.lossless.LosslessRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "flowstudio.accounts.lossless.AnyAccept",
    "EXCEPTION_HANDLER": "flowstudio.accounts.errors.error_response",
    "URL_FORMAT_OVERRIDE": None,
}

# Mail

_mail = environment.mail_server()
EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.host, _mail.port, _mail.user, _mail.password
EMAIL_USE_SSL, EMAIL_USE_TLS = _mail.security == "tls", _mail.security == "starttls"
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = environment.mail_sender()

# Messages. They only wake: what they announce is already in the database.

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "flowstudio.serving.channel_layer.InProcessLayer", "CONFIG": {"capacity": 10_000}}
    if EMBEDDED
    else {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
}
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
if REDIS_URL.startswith("rediss://"):  # Left alone, Celery would take any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": CERT_REQUIRED}
# No message needs redelivery, and with emulated acknowledgements a worker crashes if Redis dies while it holds one.
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"polling_interval": 0.05} if EMBEDDED else {"socket_connect_timeout": 2, "ack_emulation": False}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_IMPORTS = ["runs.debugger.backtests"]
CELERY_TASK_IGNORE_RESULT = True
# Tasks must share a process with the loop that holds the runs, so the pool cannot fork.
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = 4
CELERY_WORKER_ENABLE_REMOTE_CONTROL = not EMBEDDED
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False

METRICS_TOKEN = environment.metrics_token()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"class": "flowstudio.logs.TextFormatter"},
        "json": {"class": "flowstudio.logs.JsonFormatter"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": environment.log_format()}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "channels_redis.pubsub": {"filters": [without_redis_traceback]},
        "asyncmy": {"level": "ERROR"},  # MySQL's warnings quote users' rows.
        **{package: {"level": environment.log_level()} for package in ("flowstudio", "designer", "runs")},
    },
}
