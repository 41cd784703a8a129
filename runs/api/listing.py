"""Lists of runs."""

from rest_framework.request import Request
from rest_framework.response import Response

from flowstudio.accounts.api import ApiError, WorkspaceView
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import say
from runs.api.presentation import shown_runs, summaries
from runs.models import Status

RECENT = 20


class RunsView(WorkspaceView):
    needs = {"GET": Ability.READ}

    def get(self, _request: Request) -> Response:
        runs = shown_runs().filter(workspace=self.workspace)
        for name in ("flow", "parent"):
            if self.request.query_params.get(name):
                runs = runs.filter(**{name: self.query_number(name, 0)})
        if status := self._choice("status", Status.values):
            runs = runs.filter(status=status)
        if test := self._choice("test", ["true", "false"]):
            runs = runs.filter(test=test == "true")
        return self.page(runs, summaries)

    def _choice(self, name: str, choices: list[str]) -> str | None:
        chosen = self.request.query_params.get(name)
        if chosen and chosen not in choices:
            phrase = say("{name} must be one of: {choices}.", name=name, choices=", ".join(choices))
            raise ApiError(400, "bad_request", phrase)
        return chosen


class HealthView(WorkspaceView):
    needs = {"GET": Ability.READ}

    def get(self, _request: Request) -> Response:
        results = []
        for flow in self.workspace.flows.filter(deleted_at=None, run_count__gt=0).only("workspace"):
            latest = flow.runs.filter(test=False).order_by("-pk").values_list("status", "created_at")[:RECENT]
            if latest:
                results.append(
                    {"flow": flow.pk, "recent": [status for status, _ in latest], "last_run_at": latest[0][1]}
                )
        return Response({"results": results, "next": None})
