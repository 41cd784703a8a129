"""A flow's tests: saving runs as tests, and trying the draft on them."""

from django.db import transaction
from rest_framework.request import Request
from rest_framework.response import Response

from designer.api.base import FlowBaseView
from flowstudio.accounts.roles import Ability
from runs.access import runs_hidden_from
from runs.api.base import RunBaseView
from runs.debugger import flow_tests
from runs.debugger.models import FlowTest
from runs.debugger.verdicts import edge_json


class TestsView(FlowBaseView):
    needs = {"GET": Ability.READ}

    def get(self, _request: Request, flow_id: int) -> Response:
        """Replay a flow's tests against its draft."""
        report = flow_tests.run_all(self.flow(flow_id))
        hidden = set(runs_hidden_from(self.member).filter(pk__in=[trial.run.pk for trial in report.trials]))
        results = [
            {
                "run": run.pk,
                "number": run.number,
                "title": run.title,
                "verdict": verdict,
                "cause": cause and cause.as_json(),
            }
            for run, verdict, cause, _ in report.trials
            if run not in hidden
        ]
        uncovered = [edge_json(edge) for edge in report.uncovered]
        return Response({"results": results, "next": None, "uncovered": uncovered})


class SavedRunView(RunBaseView):
    needs = {"GET": Ability.READ, "PUT": Ability.EDIT, "DELETE": Ability.EDIT}

    def get(self, _request: Request, run_id: int) -> Response:
        """Say whether a run is a test of its flow."""
        return Response({"saved": FlowTest.objects.filter(run=self.run(run_id)).exists()})

    @transaction.atomic
    def put(self, _request: Request, run_id: int) -> Response:
        """Save a finished run as a test."""
        if flow_tests.save(run := self.run(run_id)):
            self.record("run.saved_as_test", run)
        return Response({"saved": True})

    @transaction.atomic
    def delete(self, _request: Request, run_id: int) -> Response:
        """Stop using a run as a test."""
        if FlowTest.objects.filter(run=(run := self.run(run_id))).delete()[0]:
            self.record("run.removed_as_test", run)
        return Response(status=204)
