from django.urls import path

from designer.presence import FlowSocket

websocket_urlpatterns = [path("ws/flows/<int:flow_id>/", FlowSocket.as_asgi())]  # type: ignore[arg-type]
