"""Takes a person's answer, and ends the step once the answers settle it."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from designer.graph.inputs import fit_input
from flowstudio.accounts import audit
from flowstudio.accounts.errors import ApiError, not_found
from flowstudio.accounts.models import Member
from flowstudio.sdk import Failure, Json, Leave, Phrase, from_json, say, to_json_text
from runs.access import about_run
from runs.approvals import events, notices
from runs.approvals.assignees import Directory
from runs.approvals.leaving import take_from_outsiders
from runs.approvals.models import Approval, Assignment
from runs.approvals.stages import Correction
from runs.engine.journal import encode_value
from runs.files.access import is_hidden_from
from runs.files.uses import keys_in
from runs.store import desks

EXPIRED = "expired"


def lock_open(approval_id: int) -> Approval:
    """Whoever comes second waits here for the first, and is then told what became of it."""
    approval = Approval.objects.select_for_update().get(pk=approval_id)
    if approval.status == Approval.Status.DECIDED:
        last = approval.assignments.exclude(decided_at=None).latest("decided_at")
        decision = approval.terms.decisions[approval.decision]
        raise conflict(
            "already_decided", say("{name} has already answered: {decision}.", name=last.name, decision=decision)
        )
    if approval.status == Approval.Status.WITHDRAWN:
        raise conflict("withdrawn", say("An answer is no longer needed."))
    if approval.status == Approval.Status.EXPIRED or approval.has_run_out(timezone.now()):
        raise conflict("expired", say("The time to answer has run out."))
    return approval


def conflict(code: str, phrase: Phrase) -> ApiError:
    return ApiError(409, code, phrase)


def waiting_part(approval: Approval, username: str, **whose: Member) -> Assignment:
    assignment = approval.assignments.filter(username=username, waiting=True, **whose).first()
    if assignment is None:
        raise conflict("not_waiting", say("This is not waiting for {name}.", name=username))
    return assignment


@transaction.atomic
def decide(approval_id: int, member: Member, decision: str, comment: str, given: Json, revision: int) -> None:
    approval = lock_open(approval_id)
    terms = approval.terms
    assignment = waiting_part(approval, member.user.username, member=member)
    if decision == EXPIRED and approval.test and approval.expires_at:
        return expire(approval)
    if decision not in terms.decisions:
        choices = ", ".join(terms.decisions)
        raise Failure("bad_decision", say("{name} must be one of: {choices}.", name="decision", choices=choices))
    if revision != approval.revision:
        raise conflict("changed", say("Someone has changed the fields meanwhile. Look at them again."))
    if terms.needs_comment(decision) and not comment:
        raise Failure("comment_required", say("Say why in a comment."))

    if any(is_hidden_from(member, key) for key in set(keys_in(encode_value(given).decode()))):
        raise not_found()

    # A rejection that may yet be outvoted must not change what the others approve.
    news = [] if decision == "rejected" else _correct(approval, assignment, _fitted(approval, given, decision))
    assignment.waiting, assignment.decided_at = False, timezone.now()
    assignment.decision, assignment.comment = decision, comment
    assignment.save()
    news.append(events.decided(approval, assignment))
    if not approval.test:
        facts = {"decision": decision, "comment": comment}
        audit.record(member, "approval.decided", approval.title, **about_run(approval.run_id), new=facts)
    if _is_settled(approval, decision):
        _close(approval, Approval.Status.DECIDED, decision, assignment, news)
        notices.tell_requester(approval, assignment)
    else:
        desks.note(approval.run_id, approval.seq, news)
    return None


def expire(approval: Approval) -> None:
    """The approval is locked and open."""
    silent = events.listed(list(approval.assignments.filter(waiting=True)))
    news = events.event("expired", say("Expired with no answer from {people}", people=silent))
    _close(approval, Approval.Status.EXPIRED, EXPIRED, None, [news])


def _fitted(approval: Approval, given: Json, decision: str) -> Json:
    """Required fields are needed only to go ahead: nobody has to fill in a form in order to send it back."""
    terms, values = approval.terms, approval.current_values
    if unknown := given.keys() - values.keys():
        raise Failure("invalid_input", say("There is no field called “{name}”.", name=min(unknown)))
    leniency = {} if decision == terms.yes else {"required": False}
    fitted = fit_input([field | leniency | {"default": None} for field in terms.fields], values | given)
    encode_value(fitted)  # Refuses what is nested too deeply for the run to read back.
    directory = Directory(approval.workspace_id)
    for name in (field["name"] for field in terms.fields if field.get("type") == "person" and fitted[field["name"]]):
        if isinstance(fault := directory.find(str(fitted[name])), Phrase):
            raise Failure("invalid_input", fault, field=name)
    return fitted


def _correct(approval: Approval, by: Assignment, values: Json) -> list[Json]:
    """An approval is of the values that were shown, so a change asks those who have already approved again."""
    before = approval.current_values
    changes = {name: {"from": before[name], "to": value} for name, value in values.items() if value != before[name]}
    if not changes:
        return []
    approval.values, approval.revision = to_json_text(values), approval.revision + 1
    labels = {field["name"]: field.get("label") or field["name"] for field in approval.terms.fields}
    corrections = {
        name: Correction(by.name, labels[name], None if isinstance(values[name], dict | list) else values[name])
        for name in _sent_by_requester(approval)
        if name in changes
    }
    approval.corrections = to_json_text(from_json(approval.corrections) | corrections)
    approval.save(update_fields=["values", "revision", "corrections"])
    sentence = say(
        "{person} filled in or changed: {fields}",
        person=str(by),
        fields=events.listed([labels[name] for name in changes]),
    )
    news = [events.event("changed", sentence, by=by.username, changes=changes)]
    approved = list(approval.assignments.filter(decision=approval.terms.yes).values_list("pk", flat=True))
    outdated = approval.assignments.filter(pk__in=approved)
    if outdated.update(waiting=True, decision="", comment="", decided_at=None):
        take_from_outsiders(outdated)
        asked_again = list(outdated)
        notices.ask(asked_again)
        news.append(events.asked(asked_again))
    return news


def _sent_by_requester(approval: Approval) -> list[str]:
    """They hear of changes to these alone: the other fields are the approvers' own business."""
    if approval.kind != "approval" or approval.run.parent_id:
        return []
    sent = from_json(approval.run.input) or {}
    return [name for name, value in sent.items() if value not in (None, "")]


def _is_settled(approval: Approval, decision: str) -> bool:
    terms, assignments = approval.terms, approval.assignments
    approvals = assignments.filter(decision=terms.yes).count()
    if decision == terms.yes:
        return approvals >= approval.needed
    if decision == "rejected" and terms.needs == "some":
        return approvals + assignments.filter(waiting=True).count() < approval.needed
    return True


def _close(approval: Approval, status: str, decision: str, by: Assignment | None, news: Sequence[Json]) -> None:
    approval.status, approval.decision, approval.closed_at = status, decision, timezone.now()
    approval.save(update_fields=["status", "decision", "closed_at"])
    approval.assignments.update(waiting=False)
    answers = [
        {"by": each.username, "name": each.name, "decision": each.decision, "comment": each.comment}
        for each in approval.assignments.exclude(decided_at=None).order_by("decided_at")
    ]
    output: Json = {
        "decision": decision,
        "by": by.username if by else None,
        "comment": by.comment if by else "",
        "answers": answers,
        "values": approval.current_values,
    }
    desks.answer(approval.run_id, approval.seq, Leave(decision, output), news)
