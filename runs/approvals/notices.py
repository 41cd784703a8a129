"""Mail about approvals. It carries a title and a link to a page, so opening a link can decide nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from django.utils import timezone

from designer.models import Flow
from flowstudio import mail
from flowstudio.accounts.models import Member
from runs.approvals.assignees import present_members
from runs.approvals.letters import Letters, keepers_of
from runs.approvals.models import Approval, Assignment
from runs.approvals.requests import requests_of
from runs.approvals.stages import corrections_of

MOST_LISTED = 20


def ask(assignments: Iterable[Assignment]) -> None:
    for letters, member, parts in _by_person(assignments):
        subject = letters.write("Waiting for you: {title}", title=_title(letters, parts))
        letters.send(member, subject, _paragraphs(letters, parts))


def remind(assignments: Iterable[Assignment]) -> None:
    for letters, member, parts in _by_person(assignments):
        subject = letters.write("Overdue: {title}", title=_title(letters, parts))
        letters.send(member, subject, _paragraphs(letters, parts))


def tell_requester(approval: Approval, last: Assignment) -> None:
    """Of the step by its node's name, since its title may hold what is not the requester's to see."""
    if not mail.is_set_up() or approval.test or approval.kind != "approval" or approval.confidential:
        return
    requester = present_members(approval.workspace_id).filter(user__username=approval.requester).first()
    if requester is None or requester == last.member:
        return
    if not requests_of(requester).filter(pk=approval.origin_id).exists():
        return
    letters = Letters(approval.workspace_id)
    stock = {"approved": letters.write("Approved"), "rejected": letters.write("Rejected")}
    decision = stock.get(last.decision) or approval.terms.decisions[last.decision]
    step = approval.name or letters.write("Approval")
    subject = letters.write("Your request, {step}: {decision}", step=step, decision=decision)
    fields = ", ".join(each.label for each in corrections_of(approval))
    changed = fields and letters.write("Changed from what you sent: {fields}", fields=fields)
    paragraphs = [f"{last.name}: {decision}", last.comment, changed, letters.link("/inbox/requests")]
    letters.send(requester, subject, paragraphs)


def report_stuck(approvals: list[Approval]) -> None:
    if not (approvals and mail.is_set_up()):
        return
    counts = Counter(approval.run.flow_id for approval in approvals)
    for flow in Flow.objects.filter(pk__in=counts):
        letters = Letters(flow.workspace_id)
        subject = letters.write("Tasks of “{flow}” need someone new", flow=flow.name)
        text = letters.write("They wait for a person who has left. To reassign: {count}.", count=counts[flow.pk])
        for keeper in keepers_of(flow):
            letters.send(keeper, subject, [text, letters.link("/inbox/everyone")])


def _by_person(assignments: Iterable[Assignment]) -> Iterator[tuple[Letters, Member, list[Assignment]]]:
    """What comes at once, as from a loop, makes one mail for each person."""
    if not mail.is_set_up():
        return
    parts = defaultdict(list)
    for assignment in assignments:
        if assignment.member and assignment.member.user.email and not assignment.approval.test:
            parts[assignment.member].append(assignment)
    letters = cache(Letters)
    for member, theirs in parts.items():
        yield letters(member.workspace_id), member, theirs


def _title(letters: Letters, parts: list[Assignment]) -> str:
    title = parts[0].approval.title
    return letters.write("{title}, and {count} more", title=title, count=len(parts) - 1) if parts[1:] else title


def _paragraphs(letters: Letters, parts: list[Assignment]) -> Iterator[str]:
    for part in parts[:MOST_LISTED]:
        approval = part.approval
        lines = [
            approval.title,
            part.handed_by and letters.write("Passed to you by {name}.", name=part.handed_by),
            part.handed_note,
            *_dates(letters, approval),
            letters.link(f"/inbox/{approval.pk}"),
        ]
        yield "\n".join(line for line in lines if line)
    if parts[MOST_LISTED:]:
        yield letters.write("The rest are in your inbox: {link}", link=letters.link("/inbox"))


def _dates(letters: Letters, approval: Approval) -> Iterator[str]:
    """In the inbox's words."""
    due, expiry = approval.overdue_at, approval.expires_at
    if due and timezone.now() < due and not approval.has_run_out(due):
        yield letters.write("Answer by {time}.", time=letters.time(due))
    if expiry:
        yield letters.write("It expires at {time}.", time=letters.time(expiry))
