"""What the views of a run share: finding it, and answering only after a wait."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from rest_framework.response import Response

from flowstudio.accounts import audit
from flowstudio.accounts.api import ApiError, WorkspaceView
from flowstudio.sdk import to_json
from runs.access import about_run, open_to
from runs.api.presentation import run_json, shown_runs
from runs.live.hub import hub
from runs.models import WorkflowRun
from runs.store.threads import OutageError


class RunBaseView(WorkspaceView):
    def run(self, run_id: int) -> WorkflowRun:
        return get_object_or_404(shown_runs().filter(open_to(self.member)), pk=run_id)

    def record(self, action: str, run: WorkflowRun, old: object = None, new: object = None) -> None:
        audit.record(self.member, action, f"{run.flow.name} #{run.number}", old=old, new=new, **about_run(run.pk))


class RunResponse(Response):
    """The run as it stands, or as it stands once `wait` is over."""

    def __init__(self, run_id: int, status: int = 200, wait: Callable[[], Awaitable[object]] | None = None) -> None:
        super().__init__({"id": run_id} if wait else run_json(run_id), status=status)
        self.run_id, self.wait = run_id, wait


class WaitingView(WorkspaceView):
    """Waits on the event loop, so that a waiting caller holds no database connection."""

    @classmethod
    def as_view(cls, **options: Any) -> Any:
        view = super().as_view(**options)

        def respond(request: HttpRequest, **names: Any) -> HttpResponse:
            response = view(request, **names)
            if isinstance(response, RunResponse) and response.wait:
                connection.close()
            return response

        @wraps(view)
        async def respond_and_wait(request: HttpRequest, **names: Any) -> HttpResponse:
            response = await sync_to_async(respond)(request, **names)
            if isinstance(response, RunResponse) and response.wait:
                try:
                    # The run is accepted: if the database goes away now, its id is still the right answer.
                    with suppress(OutageError):
                        await response.wait()
                        response.data = await hub().reader.run(run_json, response.run_id)
                except ApiError as error:
                    body = to_json(error.as_json())
                    return HttpResponse(body, "application/json", error.status, headers=error.headers)
            return response

        return respond_and_wait
