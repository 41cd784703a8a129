"""Finds the node types: the built-in ones, then those of installed plug-ins."""

import logging
import pkgutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points

from flowstudio.sdk.declaration import NodeType
from flowstudio.sdk.plugins import adopt

logger = logging.getLogger(__name__)

BUILT_IN = "runs.nodes"
ENTRY_POINT_GROUP = "flowstudio.nodes"

_with_own = ContextVar[Mapping[str, NodeType] | None]("node types", default=None)


def node_types() -> Mapping[str, NodeType]:
    return _with_own.get() or _installed()


@contextmanager
def also_knowing(own: Iterable[NodeType]) -> Iterator[None]:
    """More types, for this task and those that it starts. Raises `ValueError` for one that cannot be used."""
    known = dict(node_types())
    for node_type in map(adopt, own):
        if node_type.type in known:
            raise ValueError(f"There is already a node type called “{node_type.type}”.")
        known[node_type.type] = node_type
    token = _with_own.set(known)
    try:
        yield
    finally:
        _with_own.reset(token)


def built_in_types() -> dict[str, NodeType]:
    modules = pkgutil.iter_modules(import_module(BUILT_IN).__path__, prefix=f"{BUILT_IN}.")
    return {node.type: node for node in (import_module(each.name).NODE for each in modules)}


@cache
def _installed() -> Mapping[str, NodeType]:
    """A built-in type keeps its name. Of plug-ins that share one none is used, since a flow could mean either."""
    found = built_in_types()
    for name, offers in sorted(_plug_ins().items()):
        if name in found or len(offers) > 1:
            rivals = " and ".join(["Flow Studio"] * (name in found) + sorted(offers))
            logger.error("The node type “%s” is declared by %s. No plug-in's is used.", name, rivals)
        else:
            [found[name]] = offers.values()
    return found


def _plug_ins() -> dict[str, dict[str, NodeType]]:
    """By the type's name, then by who offers it."""
    offers = defaultdict[str, dict[str, NodeType]](dict)
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        origin = f"{entry.dist and entry.dist.name} ({entry.value})"
        try:
            node_type = adopt(entry.load())
        except Exception as error:  # noqa: BLE001 - flows that do not use it must go on working
            logger.error("The plug-in %s is left out. %s: %s", origin, type(error).__name__, error)
        else:
            offers[node_type.type][origin] = node_type
    return offers
