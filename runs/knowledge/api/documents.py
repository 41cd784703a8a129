"""A knowledge base's documents."""

from datetime import datetime

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from msgspec import Struct
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from flowstudio.accounts import audit
from flowstudio.accounts.described import Page, replies, takes
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Failure, Json, from_json, say
from runs.files.api import Upload, uploaded
from runs.knowledge import indexing
from runs.knowledge.api.bases import KnowledgeView
from runs.knowledge.models import Document
from runs.knowledge.reading import reader_for

MOST_DOCUMENTS = 1000


class DocumentSummary(Struct):
    id: int
    name: str
    size: int
    status: str
    percent: int
    passages: int
    problem: Json | None
    created_at: datetime


class DocumentsView(KnowledgeView):
    needs = {"GET": Ability.READ, "POST": Ability.EDIT}
    parser_classes = [MultiPartParser]

    @replies(Page[DocumentSummary])
    def get(self, _request: Request, base_id: int) -> Response:
        """List a knowledge base's documents, with how far each has been indexed."""
        return self.page(self.base(base_id).documents.filter(deleted_at=None), lambda rows: map(_document, rows))

    @takes(Upload, "multipart/form-data")
    @replies(DocumentSummary)
    def post(self, request: Request, base_id: int) -> Response:
        """Upload a document. Once indexed, it replaces any of the same name."""
        base, upload = self.base(base_id), uploaded(request)
        name = upload.name or ""
        reader_for(name)
        if base.documents.filter(deleted_at=None).exclude(name=name).count() >= MOST_DOCUMENTS:
            raise Failure(
                "too_large", say("A knowledge base holds up to {most} documents.", most=f"{MOST_DOCUMENTS:,}")
            )
        with transaction.atomic():
            document = indexing.add(base, name, upload.read())
            audit.record(self.member, "document.added", f"{base} / {document}")
        return Response(_document(document), status=201)


class DeletingView(KnowledgeView):
    @transaction.atomic
    def set_deleted(self, base_id: int, document_id: int, deleted_at: datetime | None) -> Response:
        base = self.base(base_id)
        document = get_object_or_404(base.documents, pk=document_id)
        base.documents.filter(pk=document_id).update(deleted_at=deleted_at)
        audit.record(self.member, "document.deleted" if deleted_at else "document.restored", f"{base} / {document}")
        return Response(status=204)


class DocumentView(DeletingView):
    needs = {"DELETE": Ability.EDIT}

    def delete(self, _request: Request, base_id: int, document_id: int) -> Response:
        """Delete a document."""
        return self.set_deleted(base_id, document_id, timezone.now())


class UndeleteDocumentView(DeletingView):
    needs = {"POST": Ability.EDIT}

    def post(self, _request: Request, base_id: int, document_id: int) -> Response:
        """Bring back a document that was deleted in the last hour."""
        return self.set_deleted(base_id, document_id, None)


def _document(row: Document) -> DocumentSummary:
    progress = row.status, row.percent, row.passage_count, from_json(row.problem)
    return DocumentSummary(row.pk, row.name, row.size, *progress, row.created_at)
