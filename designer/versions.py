"""Freezes drafts into versions: for a test run, to publish, and to roll back."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max

from designer import drafts
from designer.models import Flow, FlowVersion
from flowstudio.sdk import Phrase, from_json, say


def freeze_draft(flow: Flow) -> FlowVersion:
    """An unnumbered version of the draft, shared by the test runs of an unchanged draft."""
    text = _checked_text(flow, say("The flow has errors. Mend them, then run it."))
    return flow.versions.get_or_create(number=None, digest=drafts.digest(text), defaults={"document": text})[0]


def publish(flow: Flow, author: User | None, note: str = "") -> FlowVersion:
    return _make_current(
        flow, _checked_text(flow, say("The flow has errors. Mend them, then publish it.")), author, note
    )


def roll_back(version: FlowVersion, author: User, note: str = "") -> FlowVersion:
    """Publish an old version again under a new number, so that the history says who did it and when."""
    return _make_current(version.flow, version.document, author, note, copy_of=version.number)


def _checked_text(flow: Flow, otherwise: Phrase) -> str:
    draft = drafts.load(flow)
    if draft.checked is None:
        raise drafts.refusal("invalid_flow", otherwise, draft.problems)
    return drafts.frozen_text(flow, draft.checked)


@transaction.atomic
def _make_current(flow: Flow, text: str, author: User | None, note: str, copy_of: int | None = None) -> FlowVersion:
    """What is published already gets no second number, so a repeated request does no harm."""
    flow.refresh_from_db(from_queryset=Flow.objects.select_for_update(no_key=True))
    digest = drafts.digest(text)
    if flow.published and flow.published.digest == digest:
        return flow.published
    newest = flow.versions.aggregate(newest=Max("number", default=0))["newest"]
    version = flow.versions.create(
        number=newest + 1, document=text, digest=digest, note=drafts.column(note), author=author, copy_of=copy_of
    )
    flow.published = version
    flow.concurrency = from_json(text).get("settings", {}).get("concurrency")
    flow.save(update_fields=["published", "concurrency"])
    return version
