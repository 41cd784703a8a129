"""Opens an approval for each step that asks people, and withdraws it if the step ends first."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cache

from django.utils import timezone
from django.utils.text import Truncator

from designer.expressions.workdays import Workdays
from designer.graph.inputs import fit_input
from flowstudio.accounts.models import Member
from flowstudio.sdk import Failure, Json, Phrase, say, to_json_text
from runs.approvals import events, notices
from runs.approvals.assignees import Directory
from runs.approvals.models import Approval, Assignment, Calendar, name_of
from runs.approvals.stages import origin_of
from runs.approvals.terms import Terms, read_terms
from runs.engine.journal import encode_value
from runs.store import desks
from runs.store.plans import plan_of

LONGEST_TITLE = 200


def open_approvals(questions: list[desks.Question]) -> None:
    directory, calendar, origin = cache(Directory), cache(Calendar.of), cache(origin_of)
    now = timezone.now()
    approvals, assignments = [], []
    for question in questions:
        run = question.run
        approval = _approval(question, now, calendar(run.workspace_id).workdays, origin)
        try:
            people, gaps = _people(approval, directory(run.workspace_id))
        except Failure as failure:
            desks.answer(run.id, question.seq, failure)
            continue
        approval.needed = 1 if run.test else approval.terms.needed_of(len(people))
        grounds = {} if run.test else directory(run.workspace_id).grounds(approval.terms)
        asked = [Assignment(approval=approval).give_to(member, grounds.get(member, "")) for member in people]
        desks.note(run.id, question.seq, [*(events.event("not_found", gap) for gap in gaps), events.asked(asked)])
        approvals.append(approval)
        assignments += asked
    Approval.objects.bulk_create(approvals)
    Assignment.objects.bulk_create(assignments)
    notices.ask(assignments)


def withdraw(steps: desks.Steps) -> None:
    for rows in desks.rows_of(Approval.objects.filter(status=Approval.Status.OPEN), steps):
        ids = list(rows.select_for_update().order_by("pk").values_list("pk", flat=True))
        Approval.objects.filter(pk__in=ids).update(status=Approval.Status.WITHDRAWN, closed_at=timezone.now())
        Assignment.objects.filter(approval__in=ids).update(waiting=False)


def _approval(question: desks.Question, now: datetime, days: Workdays, origin: Callable[[int], int]) -> Approval:
    run, node = question.run, plan_of(question.run.version_id).nodes[question.node]
    terms = read_terms(node.type.type, question.request)
    name = _one_line(node.spec.name)
    overdue_at = terms.next_reminder(now, days)
    return Approval(
        workspace_id=run.workspace_id,
        run_id=run.id,
        seq=question.seq,
        origin_id=origin(run.root_id or run.id) if run.root_id or run.retry_of_id else run.id,
        requester=run.requester,
        test=run.test,
        kind=terms.kind,
        name=name,
        title=_one_line(terms.title) or name or node.type.title,
        request=to_json_text(question.request),
        values=to_json_text(_prefilled(terms)),
        confidential=terms.confidential,
        in_loop=node.spec.parent is not None,
        created_at=now,
        overdue_at=overdue_at,
        remind_at=None if run.test else overdue_at,
        expires_at=terms.expiry(now, days),
    )


def _prefilled(terms: Terms) -> Json:
    """Fitted as an answer will be, or the first to approve would seem to have changed them."""
    values = {field["name"]: field.get("default") for field in terms.fields}
    for field in terms.fields:
        with suppress(Failure):  # Whoever answers is asked to mend it.
            fitted = fit_input([field], {})
            encode_value(fitted)
            values |= fitted
    return values


def _one_line(text: str) -> str:
    return Truncator(" ".join(text.replace("\0", "").split())).chars(LONGEST_TITLE)


def _people(approval: Approval, directory: Directory) -> tuple[list[Member], list[Phrase]]:
    """A test run asks the tester alone, and tells them what a real run would have done."""
    if not approval.test:
        return directory.assignees(approval.terms, approval.requester)
    try:
        people, gaps = directory.assignees(approval.terms, approval.requester)
        rehearsal = say("A real run would ask {people}.", people=events.listed([name_of(each) for each in people]))
        if gaps:
            rehearsal = say("{sentence} {reason}", sentence=rehearsal, reason=gaps[0])
    except Failure as failure:
        rehearsal = say("A real run would find nobody to ask. {reason}", reason=failure.phrase)
    approval.rehearsal = to_json_text(rehearsal.as_json())
    tester = directory.find(approval.requester)
    if isinstance(tester, Phrase):
        raise Failure("nobody_to_ask", tester)
    return tester, []
