"""The failures that the engine itself raises, in the user's words."""

from designer.expressions import explain
from flowstudio.sdk import Failure, Json, Phrase, say


def variable_conflict(name: str, first: str, second: str) -> Failure:
    return Failure(
        "variable_conflict",
        say(
            "“{name}” was set by both “{first}” and “{second}”, on branches that ran side by side. "
            "Give the two values different names.",
            name=name,
            first=first,
            second=second,
        ),
    )


def endless_cycle(names: list[str], most: int) -> Failure:
    return Failure(
        "endless_cycle",
        say(
            "The run passed {nodes} more than {most} times. Check the condition that should lead out of the cycle.",
            nodes=" → ".join(names),
            most=most,
        ),
    )


def too_many_steps(most: int) -> Failure:
    return Failure(
        "too_many_steps",
        say("The run used up its {most} steps. Raise the limit in the flow's settings, or use batches.", most=most),
    )


def too_many_passes(most: int) -> Failure:
    return Failure("too_many_passes", say("The loop's condition did not hold after {most} passes.", most=most))


def no_way_forward(name: str, dead_end: Json) -> Failure:
    if dead_end.get("join"):
        phrase = say("“{name}” needs all its branches, and one of them went another way.", name=name)
    elif checks := dead_end["checks"]:
        phrase = say("No edge out of “{name}” applies: {why}. Add an “otherwise” edge.", name=name, why=explain(checks))
    else:
        phrase = say("No edge out of “{name}” applies. Add an “otherwise” edge.", name=name)
    return Failure("no_way_forward", phrase)


def outcome_unknown(cause: Phrase) -> Failure:
    return Failure(
        "outcome_unknown",
        say(
            "The request may have been carried out, but no answer came. Check with the service, then retry the run "
            "and say whether it happened. {cause}",
            cause=cause,
        ),
    )


def cut_off() -> Failure:
    return outcome_unknown(say("The step was cut off."))


def step_timeout(seconds: float) -> Failure:
    return Failure("timeout", say("The step took longer than its limit of {seconds} s.", seconds=f"{seconds:.10g}"))


def run_timeout(seconds: float) -> Failure:
    return Failure(
        "timeout", say("The run worked for longer than its limit of {seconds} s.", seconds=f"{seconds:.10g}")
    )


def items_changed() -> Failure:
    return Failure(
        "items_changed",
        say("The loop's items differ from those that the earlier run acted on, so a retry could act on them twice."),
    )


def flow_changed() -> Failure:
    return Failure(
        "flow_changed",
        say(
            "This step acted in the earlier run, and the loops or joins before it have changed, so it could act twice."
        ),
    )


def node_fault(error: Exception) -> Failure:
    # The exception's own text may quote a secret.
    return Failure("internal_error", say("The node broke down with {kind}.", kind=type(error).__name__))
