from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from designer.models import Flow
from flowstudio.accounts.members import DEFAULT_WORKSPACE
from flowstudio.management.membership import find_workspace
from flowstudio.sdk import Failure
from runs.debugger import flow_tests


class Command(BaseCommand):
    help = "Replays the runs saved as tests against each flow's draft, and lists the edges that no test takes."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("keys", nargs="*", metavar="KEY", help="Default: every flow that has tests.")
        parser.add_argument("--workspace", metavar="SLUG", default=DEFAULT_WORKSPACE)

    def handle(self, *, keys: list[str], workspace: str, **_options: Any) -> None:
        tested = find_workspace(workspace).flows.filter(deleted_at=None, tests__isnull=False).distinct()
        flows = {flow.key: flow for flow in tested.order_by("key")}
        if not flows:
            raise CommandError(f"No flow in the workspace {workspace} has tests.", returncode=2)
        if untested := [key for key in keys if key not in flows]:
            raise CommandError(f"No flow with tests has the key {untested[0]}.", returncode=2)
        if failing := [key for key in keys or flows if not self._passes(flows[key])]:
            raise CommandError(f"Tests fail in: {', '.join(failing)}.")

    def _passes(self, flow: Flow) -> bool:
        try:
            report = flow_tests.run_all(flow)
        except Failure as failure:
            self.stdout.write(f"{flow.key}: {failure}")
            return False
        self.stdout.write(f"{flow.key}: {len(report.trials) - report.failures} of {len(report.trials)} pass")
        for run, verdict, cause, _ in report.trials:
            if cause:
                where = f" at {cause.step.node.name}" if cause.step else ""
                self.stdout.write(f"  run {run.number} is {verdict}: {cause.reason.replace('_', ' ')}{where}")
        for edge in report.uncovered:
            self.stdout.write(f"  no test takes {edge.source.name} -> {edge.target.name}")
        return not report.failures
