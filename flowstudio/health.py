"""`/healthz`, for load balancers and supervisors."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from flowstudio.accounts.models import Installation


@require_safe
@never_cache
def healthz(_request: HttpRequest) -> JsonResponse:
    """Ready means that the database answers. Without Redis or a worker, runs are still accepted and kept."""
    try:
        Installation.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "unavailable"}, status=503)
    return JsonResponse({"status": "ok"})
