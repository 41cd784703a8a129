"""Errors outside the API's views: JSON for a call under /api/, a page for anything else."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from flowstudio.accounts import errors
from flowstudio.accounts.errors import ApiError
from flowstudio.sdk import say, to_json


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, ApiError(400, "bad_request", say("The server cannot read this request.")))


def unknown_host(request: HttpRequest) -> HttpResponse:
    phrase = say("This server does not know the address that you used. Set FLOWSTUDIO_URL to it and restart.")
    return _respond(request, ApiError(400, "unknown_host", phrase))


def stale_form(request: HttpRequest, **_cause: object) -> HttpResponse:
    return _respond(request, errors.stale_page())


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, errors.forbidden())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, errors.not_found())


def server_error(request: HttpRequest) -> HttpResponse:
    phrase = say("Something went wrong on the server. Its log has the details.")
    return _respond(request, ApiError(500, "server_error", phrase))


def _respond(request: HttpRequest, error: ApiError) -> HttpResponse:
    if request.path.startswith("/api/"):
        return HttpResponse(to_json(error.as_json()), status=error.status, content_type="application/json")
    context = {"message": str(error), "offer_logout": error.code == "forbidden"}
    return render(request, "error.html", context, status=error.status)
