"""Compiled flows. A version never changes, so its plan is never stale."""

from functools import lru_cache

import msgspec

from designer.graph.document import Document
from designer.models import FlowVersion
from runs.engine.plan import Plan


@lru_cache(maxsize=512)
def plan_of(version_id: int) -> Plan:
    return Plan(msgspec.convert(FlowVersion.objects.get(pk=version_id).content, Document))
