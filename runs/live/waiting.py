"""Waits for a run on behalf of a caller, who is never left in a queue."""

from collections.abc import Container

from runs.live.hub import Watch, hub
from runs.models import FINISHED, Status
from runs.store import admission, controls

QUEUE_PATIENCE = 10
"""Seconds that a waiting caller's run may stay queued before it is withdrawn."""
BEGUN = frozenset(Status.values) - {"queued"}


async def wait_for(run_id: int, seconds: float, until: Container[str] = FINISHED, patience: float = QUEUE_PATIENCE) -> Watch:
    """Raises the 429 if the run had not begun in time; it then never will."""
    live = hub()
    watch = await live.wait(run_id, min(seconds, patience), until)
    if watch.status in until or seconds < patience:
        return watch
    if watch.status == "queued" and await live.reader.run(controls.withdraw, run_id, _turned_away()):
        raise admission.busy()
    return await live.wait(run_id, seconds - patience, until)


def _turned_away() -> dict[str, object]:
    return admission.busy().as_json() | {"node": None}
