"""The ASGI application: pages and the API through Django, and websockets through Channels."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "flowstudio.settings")
django_application = get_asgi_application()

from flowstudio.routing import sockets  # noqa: E402 - consumers import models, which need Django set up

application = ProtocolTypeRouter({"http": django_application, "websocket": sockets})
