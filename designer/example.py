"""Gives a new workspace a flow to try."""

from django.dispatch import receiver
from django.utils.translation import get_language

from designer import drafts, versions
from designer.gallery import EXAMPLE, templates
from flowstudio.accounts.models import Workspace
from flowstudio.accounts.signals import workspace_created


@receiver(workspace_created)
def add_example(workspace: Workspace, **_signal: object) -> None:
    flow = drafts.create(workspace, drafts.accept(templates(get_language())[EXAMPLE]), author=None)
    versions.publish(flow, author=None)
