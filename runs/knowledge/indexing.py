"""A document's way into the index. Its row is the truth: a task that is lost, or dies, is sent again."""

from collections import Counter, defaultdict
from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from flowstudio.apart import MOST_SECONDS, BrokeDownError, run_apart
from flowstudio.duties import duty
from flowstudio.sdk import Failure, Json, say, to_json_text
from flowstudio.slices import slices
from runs import tasks
from runs.knowledge.models import Document, KnowledgeBase, Passage, Posting, Upload
from runs.knowledge.passages import Cut, passages_of
from runs.knowledge.terms import terms_of

QUEUED_PATIENCE = timedelta(seconds=10)
WORKING_PATIENCE = timedelta(seconds=3 * MOST_SECONDS)
"""A file may have to wait for others to be read, and then be as slow itself."""
MOST_ATTEMPTS = 3
BATCH = 200
KEPT_DELETED = timedelta(hours=1)

Status = Document.Status


class ReplacedError(Exception):
    """Another task has the document now, or it is gone."""


def add(base: KnowledgeBase, name: str, content: bytes) -> Document:
    with transaction.atomic():
        document = base.documents.create(name=name, size=len(content), due_at=timezone.now() + QUEUED_PATIENCE)
        Upload.objects.create(document=document, content=content)
        transaction.on_commit(lambda: tasks.send(index, document.pk, 0))
    return document


@duty(every=2)
def send_again() -> None:
    overdue = Document.objects.filter(due_at__lte=timezone.now())
    for document_id, attempt in list(overdue.values_list("pk", "attempt")):
        if overdue.filter(pk=document_id).update(due_at=timezone.now() + QUEUED_PATIENCE):
            tasks.send(index, document_id, attempt)


@duty(every=600)
def forget_deleted() -> None:
    long_ago = timezone.now() - KEPT_DELETED
    Document.objects.filter(deleted_at__lt=long_ago).delete()
    KnowledgeBase.objects.filter(deleted_at__lt=long_ago).delete()


@shared_task(name="runs.index")
def index(document_id: int, attempts_made: int) -> None:
    with suppress(ReplacedError):
        _Attempt(document_id, attempts_made).make()


class _Attempt:
    def __init__(self, document_id: int, attempts_made: int) -> None:
        self._id, self._number = document_id, attempts_made
        self._note(attempt=attempts_made + 1, status=Status.INDEXING, percent=0, passage_count=0, term_count=0)
        self._number += 1

    def make(self) -> None:
        document = Document.objects.get(pk=self._id)
        document.postings.all().delete()
        document.passages.all().delete()
        passages, problem = self._read(document)
        for number, some in enumerate(slices(passages, BATCH)):
            self._store(some, number * BATCH, len(passages))
        with transaction.atomic():
            status = Status.READY if passages else Status.FAILED
            KnowledgeBase.objects.select_for_update(no_key=True).get(pk=document.base_id)  # Namesakes end in turn.
            self._note(status=status, problem=to_json_text(problem), due_at=None)
            Upload.objects.filter(document=document).delete()
            _retire_older(document)

    def _read(self, document: Document) -> tuple[list[Cut], Json | None]:
        if self._number > MOST_ATTEMPTS:
            return [], Failure("gave_up", say("Indexing was cut off several times. Upload the file again.")).as_json()
        try:
            return run_apart(passages_of, document.name, bytes(document.upload.content))
        except BrokeDownError:
            phrase = say("The file is damaged, or takes too long to read. Save it again, or split it up.")
            return [], Failure("damaged_file", phrase).as_json()

    def _store(self, batch: list[Cut], first: int, total: int) -> None:
        passages, hits, term_count = [], defaultdict(list), 0
        for number, (text, heading, page) in enumerate(batch, first):
            passages.append(Passage(document_id=self._id, number=number, page=page, heading=heading, text=text))
            terms = terms_of(f"{heading}\n{text}")
            term_count += len(terms)
            for term, count in Counter(terms).items():
                hits[term].append((number, count, len(terms)))
        postings = [Posting(document_id=self._id, term=term, hits=to_json_text(hits[term])) for term in hits]
        done = first + len(batch)
        with transaction.atomic():
            self._note(percent=100 * done // total, passage_count=done, term_count=F("term_count") + term_count)
            Passage.objects.bulk_create(passages)
            Posting.objects.bulk_create(postings)

    def _note(self, **changes: object) -> None:
        mine = Document.objects.filter(pk=self._id, attempt=self._number, due_at__isnull=False)
        if not mine.update(**{"due_at": timezone.now() + WORKING_PATIENCE} | changes):
            raise ReplacedError


def _retire_older(document: Document) -> None:
    """A document gives way to a newer one of its name only once that is ready, so a search always finds one."""
    namesakes = Document.objects.filter(base=document.base_id, name=document.name, deleted_at=None)
    if newest := namesakes.filter(status=Status.READY).order_by("pk").last():
        namesakes.filter(pk__lt=newest.pk).update(deleted_at=timezone.now())
