"""Knowledge bases, and trying a question on one."""

from typing import Annotated

from django.db import IntegrityError, transaction
from django.db.models import Count, QuerySet, prefetch_related_objects
from django.shortcuts import get_object_or_404
from django.utils import timezone
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from flowstudio.accounts import audit
from flowstudio.accounts.api import WorkspaceView
from flowstudio.accounts.described import Page, replies
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Failure, say
from flowstudio.sdk.language import Found
from runs.knowledge.models import Document, FormerName, KnowledgeBase
from runs.knowledge.search import search

LONGEST_NAME = 100


class Naming(Struct, forbid_unknown_fields=True):
    name: str


class Question(Struct, forbid_unknown_fields=True):
    question: str
    most: Annotated[int, Meta(ge=1, le=50)] = 4


class BaseSummary(Struct):
    id: int
    name: str
    documents: int
    former_names: list[str]


class KnowledgeView(WorkspaceView):
    def bases(self) -> QuerySet[KnowledgeBase]:
        return self.workspace.knowledge_bases.filter(deleted_at=None)

    def base(self, base_id: int) -> KnowledgeBase:
        return get_object_or_404(self.bases(), pk=base_id)

    def given_name(self) -> str:
        name = " ".join(self.body(Naming).name.split())
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise Failure(
                "bad_name", say("Give it a name of up to {most} characters.", most=LONGEST_NAME), field="name"
            )
        return name

    def save(self, base: KnowledgeBase, action: str, *, was: str | None = None) -> None:
        try:
            with transaction.atomic():
                base.save()
                if was:
                    base.former_names.create(name=was)
                if not base.deleted_at:
                    FormerName.objects.filter(base__workspace=self.workspace, name=base.name).delete()
                audit.record(self.member, action, base.name, old=was, new=was and base.name)
        except IntegrityError:
            phrase = say("There is already a knowledge base called “{name}”.", name=base.name)
            raise Failure("name_taken", phrase, field="name") from None


class BasesView(KnowledgeView):
    needs = {"GET": Ability.READ, "POST": Ability.EDIT}

    @replies(Page[BaseSummary])
    def get(self, _request: Request) -> Response:
        """List the knowledge bases."""
        return self.page(self.bases(), _summaries)

    @replies(BaseSummary)
    def post(self, _request: Request) -> Response:
        """Add a knowledge base."""
        base = KnowledgeBase(workspace=self.workspace, name=self.given_name())
        self.save(base, "knowledge.created")
        return Response(BaseSummary(base.pk, base.name, 0, []), status=201)


class BaseView(KnowledgeView):
    needs = {"GET": Ability.READ, "PATCH": Ability.EDIT, "DELETE": Ability.EDIT}

    @replies(BaseSummary)
    def get(self, _request: Request, base_id: int) -> Response:
        """Read a knowledge base."""
        return Response(_summaries([self.base(base_id)])[0])

    @replies(BaseSummary)
    def patch(self, _request: Request, base_id: int) -> Response:
        """Rename a knowledge base. Flows that have its old name still find it."""
        base = self.base(base_id)
        was, base.name = base.name, self.given_name()
        self.save(base, "knowledge.renamed", was=was)
        return Response(_summaries([base])[0])

    def delete(self, _request: Request, base_id: int) -> Response:
        """Delete a knowledge base with its documents."""
        base = get_object_or_404(self.workspace.knowledge_bases, pk=base_id)
        base.deleted_at = timezone.now()
        self.save(base, "knowledge.deleted")
        return Response(status=204)


class UndeleteBaseView(KnowledgeView):
    needs = {"POST": Ability.EDIT}

    def post(self, _request: Request, base_id: int) -> Response:
        """Bring back a knowledge base that was deleted in the last hour."""
        base = get_object_or_404(self.workspace.knowledge_bases, pk=base_id)
        base.deleted_at = None
        self.save(base, "knowledge.restored")
        return Response(status=204)


class SearchView(KnowledgeView):
    needs = {"POST": Ability.READ}

    @replies(Page[Found])
    def post(self, _request: Request, base_id: int) -> Response:
        """Find the passages that a `knowledge` node would."""
        base, asked = self.base(base_id), self.body(Question)
        return Response(Page(search(base, asked.question, asked.most), None))


def _summaries(bases: list[KnowledgeBase]) -> list[BaseSummary]:
    documents = Document.objects.filter(base__in=bases, deleted_at=None)
    counts = dict(documents.values_list("base").annotate(Count("pk")))
    prefetch_related_objects(bases, "former_names")
    return [
        BaseSummary(base.pk, base.name, counts.get(base.pk, 0), [former.name for former in base.former_names.all()])
        for base in bases
    ]
