"""Every API error has one shape: `{code, message}`, with details beside them."""

import logging
import re
from collections.abc import Mapping

from django.core.exceptions import PermissionDenied
from django.db import DataError, OperationalError
from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response

from flowstudio.sdk import Failure, Phrase, say

logger = logging.getLogger(__name__)


class ApiError(Failure):
    def __init__(
        self, status: int, code: str, phrase: Phrase, headers: Mapping[str, str] | None = None, **details: object
    ) -> None:
        super().__init__(code, phrase, **details)
        self.status = status
        self.headers = dict(headers or {})


def forbidden() -> ApiError:
    return ApiError(403, "forbidden", say("Your role in this workspace does not allow this."))


def not_found() -> ApiError:
    return ApiError(404, "not_found", say("There is nothing at this address in your workspace."))


def stale_page() -> ApiError:
    return ApiError(403, "csrf_failed", say("This page is out of date. Reload it and try again."))


def misshapen_body(reason: str) -> ApiError:
    """`reason` is msgspec's. What a person can get wrong in a form is put in their words, and names its `field`."""
    problem, _, field = reason.removesuffix("`").partition(" - at `$.")
    phrase = None
    if bound := re.fullmatch(r"Expected `str` of length <= (\d+)", problem):
        phrase = say("Enter at most {most} characters.", most=f"{int(bound[1]):,}")
    elif bound := re.fullmatch(r"Expected `int` <= (\d+)", problem):
        phrase = say("Enter {most} or less.", most=f"{int(bound[1]):,}")
    elif bound := re.fullmatch(r"Expected `int` >= (\d+)", problem):
        phrase = say("Enter {least} or more.", least=f"{int(bound[1]):,}")
    elif problem.startswith("Expected `str` matching"):
        phrase = say("This is empty, too long, or has a character that is not allowed here.")
    if phrase and field.isidentifier():
        return ApiError(400, "bad_request", phrase, field=field)
    return ApiError(400, "bad_request", say("The body does not have the right form: {reason}", reason=reason))


def database_away() -> ApiError:
    phrase = say("The database is not answering. Try again in a moment.")
    return ApiError(503, "unavailable", phrase, {"Retry-After": "5"})


def error_response(exception: Exception, _context: object) -> Response | None:
    """The framework's exception handler. None lets a fault of our own through, to be logged as a 500."""
    error = _as_api_error(exception)
    return Response(error.as_json(), status=error.status, headers=error.headers) if error else None


def _as_api_error(exception: Exception) -> ApiError | None:
    match exception:
        case ApiError():
            return exception
        case Failure():
            return ApiError(400, exception.code, exception.phrase, None, **exception.details)
        case exceptions.NotAuthenticated() | exceptions.AuthenticationFailed():
            phrase = say("Log in, or send a valid API token.")
            return ApiError(401, "not_authenticated", phrase, {"WWW-Authenticate": "Bearer"})
        case PermissionDenied() | exceptions.PermissionDenied():
            return forbidden()
        case Http404() | exceptions.NotFound():
            return not_found()
        case exceptions.MethodNotAllowed():
            return ApiError(405, "method_not_allowed", say("This address does not take that method."))
        case exceptions.UnsupportedMediaType():
            return ApiError(415, "not_json", say("Send the body as JSON, with Content-Type: application/json."))
        case exceptions.APIException():
            phrase = say("The request was refused: {reason}", reason=str(exception.detail))
            return ApiError(exception.status_code, exception.default_code, phrase)
        case DataError():
            phrase = say("A value cannot be stored: it is too large, or holds a NUL character.")
            return ApiError(400, "bad_value", phrase)
        case OperationalError():
            logger.error("The database did not answer a request: %s", exception)
            return database_away()
        case _:
            return None
