"""Whether a call that failed is tried again."""

from flowstudio.sdk import Failure, OutsideFailure
from runs.engine.scope import Step

LONGEST_RETRY_AFTER = 86_400


def is_in_doubt(step: Step, failure: Failure) -> bool:
    """It may have happened, and must not happen twice."""
    return isinstance(failure, OutsideFailure) and failure.delivery == "unanswered" and not step.safe_to_repeat


def may_have_acted(step: Step, failure: Failure) -> bool:
    """A server that answers 500 may have done the work first."""
    return isinstance(failure, OutsideFailure) and failure.delivery != "not_done" and not step.safe_to_repeat


def seconds_to_next_attempt(step: Step, failure: Failure) -> float | None:
    retry = step.node.spec.retry
    if retry is None or step.doomed or not isinstance(failure, OutsideFailure) or not failure.passing:
        return None
    if may_have_acted(step, failure):
        return None
    waits = retry.waits or [retry.wait]
    attempts = retry.attempts or len(retry.waits or ()) + 1
    if step.failed_attempts + 1 >= attempts:
        return None
    planned = waits[min(step.failed_attempts, len(waits) - 1)]
    return max(planned, min(failure.retry_after or 0, LONGEST_RETRY_AFTER))
