"""The base of every API view: signed in, inside one workspace, with a role that allows the method."""

from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any, ClassVar, TypeVar, cast

import msgspec
from django.db.models import Model, QuerySet
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from flowstudio.accounts.errors import ApiError, forbidden, misshapen_body
from flowstudio.accounts.models import Member, Workspace
from flowstudio.accounts.redaction import only_reads_runs, redacted_for
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import say

__all__ = ["ApiError", "JsonView", "WorkspaceView"]

DEFAULT_PAGE = 50
LARGEST_PAGE = 1000
LARGEST_ID = 2**63 - 1

Shape = TypeVar("Shape")
Row = TypeVar("Row", bound=Model)


class JsonView(APIView):
    def body(self, shape: type[Shape]) -> Shape:
        """The request's JSON as `shape`. No body counts as `{}`."""
        try:
            return msgspec.convert(self.request.data if self.request.stream else {}, shape)
        except msgspec.ValidationError as error:
            raise misshapen_body(str(error)) from error


class WorkspaceView(JsonView):
    needs: ClassVar[Mapping[str, Ability | None]] = {}
    """The ability for each method, as `{"GET": Ability.READ}`. None admits any member; other methods are refused."""

    member: Member
    workspace: Workspace

    @property
    def allowed_methods(self) -> list[str]:
        return list(self.needs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        method = str(request.method)
        if method not in self.needs:
            raise MethodNotAllowed(method)
        self.member = cast("Member", request.auth)
        self.workspace = self.member.workspace
        if not self.member.can(self.needs[method]):
            raise forbidden()

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response = super().finalize_response(request, response, *args, **kwargs)
        if isinstance(response, Response) and hasattr(self, "member") and only_reads_runs(self.member):
            response.content = redacted_for(self.member, response.rendered_content.decode())
        return response

    def query_number(self, name: str, default: int, minimum: int = 0, maximum: int = LARGEST_ID) -> int:
        text = self.request.query_params.get(name) or str(default)
        if text.isdecimal() and len(text) <= len(str(LARGEST_ID)) and minimum <= int(text) <= maximum:
            return int(text)
        phrase = say("{name} must be a whole number from {least} to {most}.", name=name, least=minimum, most=maximum)
        raise ApiError(400, "bad_request", phrase)

    def query_time(self, name: str) -> datetime | None:
        if not (text := self.request.query_params.get(name)):
            return None
        try:
            time = datetime.fromisoformat(text)
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
        except (ValueError, OverflowError):
            phrase = say("{name} must be a time, such as 2027-03-31T09:00:00Z.", name=name)
            raise ApiError(400, "bad_request", phrase) from None

    def page_bounds(self) -> tuple[int, int]:
        return self.query_number("limit", DEFAULT_PAGE, 1, LARGEST_PAGE), self.query_number("before", LARGEST_ID)

    def page(self, queryset: QuerySet[Row], render_rows: Callable[[list[Row]], Iterable[object]]) -> Response:
        """`{results, next}`, newest first. The cursor is an id, so rows added meanwhile shift nothing."""
        limit, before = self.page_bounds()
        rows = list(queryset.filter(pk__lt=before).order_by("-pk")[: limit + 1])
        following = None
        if len(rows) > limit:
            following = replace_query_param(self.request.build_absolute_uri(), "before", rows[limit - 1].pk)
        return Response({"results": list(render_rows(rows[:limit])), "next": following})
