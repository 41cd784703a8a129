"""What a commit does to other runs: it starts children and failure handlers, stops children, and tells parents."""

import logging
from collections.abc import Iterable, Iterator

from flowstudio.sdk import Failure, from_json
from runs.driver.world import Progress, child_ended
from runs.operations import quotas
from runs.store import offspring, origins, signals
from runs.store.leases import Lease
from runs.store.new_runs import NewRun
from runs.store.signals import Letter
from runs.store.sql import IN_LIST, query

logger = logging.getLogger(__name__)


def serve(commits: Iterable[tuple[Lease, Progress]]) -> bool:
    """True if that left a run or a signal for a worker to take."""
    runs: list[NewRun] = []
    letters: list[Letter] = []
    for lease, progress in commits:
        if progress.children:
            for request, child in zip(progress.children, offspring.children_of(lease, progress.children), strict=True):
                if isinstance(child, Failure):
                    letters.append(_never_began(lease.id, request.seq, child))
                else:
                    runs.append(child)
        if progress.abandoned:
            letters += _cancellations(lease.id, progress.abandoned)
        if ending := progress.ending:
            if lease.parent_id and lease.parent_seq:
                details = child_ended(lease.parent_seq, lease.id, progress.status, ending)
                letters.append((lease.parent_id, "child_ended", details))
            if progress.status == "failed" and (handler := offspring.failure_handler(lease, ending.error or {})):
                runs.append(handler)
    letters += _start(runs)
    signals.send_all(letters)
    return bool(runs or letters)


def _start(runs: list[NewRun]) -> Iterator[Letter]:
    """Gives what their parents must be told."""
    for run, verdict in zip(runs, quotas.insert_within(runs), strict=True):
        if run.parent_id and isinstance(verdict, Failure):
            yield _never_began(run.parent_id, run.parent_seq, verdict)
        elif run.parent_id:
            yield run.parent_id, "child_started", {"seq": run.parent_seq, "child": verdict}
        elif isinstance(verdict, Failure):
            logger.warning("Flow %s was not started to handle a failure. %s", run.flow_id, verdict)
        else:
            origins.hand_down(from_json(run.input)["run_id"], verdict)


def _never_began(parent_id: int, seq: int | None, failure: Failure) -> Letter:
    return parent_id, "child_ended", {"seq": seq, "error": failure.as_json()}


def _cancellations(parent_id: int, abandoned: dict[int, bool]) -> list[Letter]:
    going = f"parent_id = %s AND parent_seq {IN_LIST} AND finished_at IS NULL"
    children = query(f"SELECT id, parent_seq FROM workflow_run WHERE {going}", parent_id, list(abandoned))
    return [(child, "cancel", {"gently": bool(abandoned[seq])}) for child, seq in children]
