"""A plug-in node that takes its worker down, as running out of memory would."""

import signal

from flowstudio.sdk import Context, Json, NodeType


async def crash(_settings: Json, _context: Context) -> None:
    signal.raise_signal(signal.SIGKILL)


NODE = NodeType(
    type="crash",
    title="Crash",
    help="Kills the worker.",
    family="logic",
    icon="bomb",
    perform=crash,
    effect=lambda _settings: "reads",
)
