"""A file lives as long as some run names it, however it got there: as input, from a step or in a person's answer."""

import re
from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone

from designer.models import FlowVersion, Node
from flowstudio.duties import duty
from flowstudio.sdk.files import KEY
from flowstudio.slices import slices
from runs.debugger.models import Pin
from runs.files.models import File, FileUse
from runs.memory.models import Memory

AT_A_TIME = 500
_NAMED = re.compile(f'"file":"({KEY})"')
_LASTING = ((Node, "body"), (FlowVersion, "document"), (Pin, "output"), (Memory, "value"))


def keys_in(json: str) -> list[str]:
    return _NAMED.findall(json)


def note(texts: Iterable[tuple[int, int, str]]) -> None:
    """Takes a run's id, its workspace's, and JSON text that is being stored for it, in that transaction."""
    named = [*{(run, workspace, key) for run, workspace, text in texts for key in keys_in(text)}]
    for some in slices(named, AT_A_TIME):
        files = File.objects.filter(key__in={key for _, _, key in some})
        ids = {(workspace, key): pk for pk, workspace, key in files.values_list("pk", "workspace", "key")}
        uses = [FileUse(run_id=run, file_id=ids[space, key]) for run, space, key in some if (space, key) in ids]
        FileUse.objects.bulk_create(uses, ignore_conflicts=True)
        File.objects.filter(pk__in={use.file_id for use in uses}).exclude(expires_at=None).update(expires_at=None)


@duty(every=600)
def clear_away() -> None:
    """Delete the files whose runs have all been deleted, and those that no run came to use."""
    unused = File.objects.filter(Q(expires_at=None) | Q(expires_at__lt=timezone.now()), uses=None, schedules=None)
    for workspace_id in list(unused.values_list("workspace", flat=True).distinct()):
        candidates = dict(unused.filter(workspace=workspace_id).values_list("key", "pk"))
        ids = [candidates[key] for key in candidates.keys() - _kept_by_flows(workspace_id)]
        for some in slices(ids, AT_A_TIME):
            unused.filter(pk__in=some).only("pk").delete()


def _kept_by_flows(workspace_id: int) -> set[str]:
    """The keys in what outlives runs, such as an input's default."""
    keys: set[str] = set()
    for rows, column in _LASTING:
        naming = rows.objects.filter(flow__workspace=workspace_id, **{f"{column}__contains": '"file":"'})
        for text in naming.values_list(column, flat=True).iterator(AT_A_TIME):
            keys.update(keys_in(text))
    return keys
