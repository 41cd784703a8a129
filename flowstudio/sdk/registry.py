"""Finds the node types: the built-in ones, then those of installed plug-ins."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points

from flowstudio.sdk.declaration import NodeType

BUILT_IN = "runs.nodes"
ENTRY_POINT_GROUP = "flowstudio.nodes"


@cache
def node_types() -> Mapping[str, NodeType]:
    modules = pkgutil.iter_modules(import_module(BUILT_IN).__path__, prefix=f"{BUILT_IN}.")
    found: list[NodeType] = [import_module(module.name).NODE for module in modules]
    found += [entry.load() for entry in entry_points(group=ENTRY_POINT_GROUP)]
    return {node_type.type: node_type for node_type in found}
