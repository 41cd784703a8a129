"""Which flows a member may know of, and which a flow may run. A member's role says what they may do with them."""

from django.db.models import QuerySet

from designer.models import Flow
from flowstudio.accounts.models import Member
from flowstudio.accounts.reach import only_for_its_groups, out_of_reach, within_reach
from flowstudio.sdk import Failure, Json, say


def flows_for(member: Member) -> QuerySet[Flow]:
    """Those in the bin too."""
    return within_reach(Flow.objects.filter(workspace=member.workspace_id), member)


def flows_hidden_from(member: Member) -> QuerySet[Flow]:
    return out_of_reach(Flow.objects.filter(workspace=member.workspace_id), member)


def check_call(caller: Flow, called: Flow, config: Json) -> None:
    """Raises `Failure` unless a node with this `config` may run the other flow. Data passes both ways."""
    if not caller.may_use(called):
        raise Failure("limited", only_for_its_groups(called.key))
    if not (config.get("trusted") or called.may_use(caller)):
        phrase = say(
            "People who cannot see this flow can edit “{name}”. Limit it to the same groups, or switch on “Trust "
            "whoever can edit it”.",
            name=called.name,
        )
        raise Failure("wider_flow", phrase)
