"""The ASGI application: pages and the API through Django, websockets through Channels, and webhooks directly."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "flowstudio.settings")
django_application = get_asgi_application()

from flowstudio.routing import sockets  # noqa: E402 - consumers import models, which need Django set up
from runs.triggers import webhook  # noqa: E402


async def http(scope: Any, receive: Any, send: Any) -> None:
    handler = webhook.application if scope["path"].startswith(webhook.PREFIX) else django_application
    await handler(scope, receive, send)


application = ProtocolTypeRouter({"http": http, "websocket": sockets})
