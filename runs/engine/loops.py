"""Opening and closing the passes of a loop."""

from flowstudio.sdk import Failure, Json
from runs.engine import errors
from runs.engine.branch import merge
from runs.engine.scope import Loop, Scope, Step
from runs.engine.scribe import Scribe, error_at


def turn(scribe: Scribe, step: Step, loop: Loop) -> bool:
    """Open the next pass, or end the loop's step. False if it has to wait."""
    if step.doomed or step.failure or len(loop.passes) >= loop.concurrency:
        return False
    if loop.opened < loop.most_passes and not loop.satisfied:
        # Nested loops could otherwise open far more passes than the run has steps left for.
        if loop.passes and scribe.state.spent + len(scribe.state.scopes) > scribe.max_steps:
            return False
        fields: Json = {
            "scope": scribe.state.last_scope + 1,
            "status": "running",
            "loop": step.seq,
            "index": loop.opened,
        }
        if loop.items is not None:
            fields["item"] = loop.items[loop.opened]
        scribe.write("pass", fields)
    elif loop.passes:
        return False
    elif loop.items is None and not loop.satisfied:
        scribe.fail(step, error_at(step.node, errors.too_many_passes(loop.most_passes)), {})
    else:
        failed = {"failed": sorted(loop.failed, key=lambda item: item["index"])} if loop.failed else {}
        scribe.succeed(step, [loop.collected[index] for index in sorted(loop.collected)], failed)
    return True


def close_pass(scribe: Scribe, scope: Scope, owner: Step) -> None:
    head = {"scope": scope.number, "loop": owner.seq}
    if scope.failure:
        scribe.write("pass", head | {"status": "failed", "error": scope.failure})
    elif scope.doomed:
        scribe.write("pass", head | {"status": "cancelled"})
    else:
        try:
            scribe.write("pass", head | {"status": "succeeded"} | _harvest(scribe, scope, owner))
        except Failure as failure:
            scribe.write("pass", head | {"status": "failed", "error": error_at(owner.node, failure)})


def _harvest(scribe: Scribe, scope: Scope, owner: Step) -> Json:
    reader = scribe.reader(scope, merge(scope.ended or [owner.branch]), scope.key if scribe.terms.recording else "")
    getters = owner.node.settings.per_pass
    harvest: Json = {}
    if "collect" in getters and not scope.dead_ends:
        harvest["collected"] = getters["collect"](reader)
    if "until" in getters:
        harvest["satisfied"] = getters["until"](reader)
        harvest["checks"] = reader.checks
    return harvest
