"""Turns a batch of webhook calls into runs, in one transaction."""

from collections.abc import Iterable
from hashlib import sha256

from django.db import transaction
from msgspec import Struct

from designer.expressions import as_text
from designer.graph.inputs import fit_input
from flowstudio.accounts.errors import ApiError
from flowstudio.sdk import Failure, Json, Value, say
from runs.files import store as files
from runs.files.models import File
from runs.store.admission import Applicant, admit, checked_key, not_published
from runs.store.new_runs import NewRun, with_input
from runs.store.plans import plan_of
from runs.store.sql import query, table
from runs.triggers import rates, signatures
from runs.triggers.kinds import Webhook, read_webhook
from runs.triggers.payloads import read_payload
from runs.wakeups import wake_workers

# Asked anew for each batch, so that an address that was changed or deleted stops working at once.
_HOOKS = f"""
    SELECT hook.secret, hook.settings, hook.id, hook.signing_key,
        flow.id, flow.published_id, workspace.id, workspace.queue_limit
    FROM {table(name="text")}
    JOIN triggers_trigger AS hook ON hook.secret = given.name AND hook.type = 'webhook'
    JOIN designer_flow AS flow ON flow.id = hook.flow_id AND flow.deleted_at IS NULL
    JOIN accounts_workspace AS workspace ON workspace.id = flow.workspace_id
"""


class Call(Struct):
    secret: str
    method: str
    headers: dict[bytes, bytes]
    query: bytes
    body: bytes


class Hook(Struct):
    settings: Webhook
    id: int
    signing_key: bytes
    flow_id: int
    version_id: int | None
    workspace_id: int
    queue_limit: int
    file_keys: list[str] = []
    """Of the files that its calls in this batch brought."""

    def keep(self, name: str, media_type: str, data: bytes) -> Json:
        file = files.save(self.workspace_id, name, media_type, data)
        self.file_keys.append(file["file"])
        return file


class Accepted(Struct):
    run_id: int
    waits: bool
    keyed: bool


def accept(calls: list[Call]) -> list[Accepted | Failure]:
    secrets = [{"name": secret} for secret in {call.secret for call in calls}]
    hooks = {secret: Hook(read_webhook(stored), *rest) for secret, stored, *rest in query(_HOOKS, secrets)}
    applicants = [_applicant_or_refusal(call, hooks.get(call.secret)) for call in calls]
    verdicts = iter(_admit([applicant for applicant in applicants if isinstance(applicant, Applicant)], hooks.values()))
    wake_workers()
    results: list[Accepted | Failure] = []
    for applicant in applicants:
        if isinstance(applicant, Failure):
            results.append(applicant)
        elif isinstance(verdict := next(verdicts), Failure):
            results.append(verdict)
        else:
            results.append(Accepted(verdict, applicant.waits, bool(applicant.run.idempotency_key)))
    return results


def no_such_webhook() -> ApiError:
    return ApiError(404, "not_found", say("There is no webhook at this address."))


def _admit(applicants: list[Applicant], hooks: Iterable[Hook]) -> list[int | ApiError]:
    """The files of calls that start no run go at once, or a sender's retries would fill the room for uploads."""
    if not (keys := [key for hook in hooks for key in hook.file_keys]):
        return admit(applicants)
    with transaction.atomic():
        verdicts = admit(applicants)
        File.objects.filter(key__in=keys, uses=None).only("pk").delete()
    return verdicts


def _applicant_or_refusal(call: Call, hook: Hook | None) -> Applicant | Failure:
    try:
        return _applicant(call, hook) if hook else no_such_webhook()
    except Failure as failure:
        return failure


def _applicant(call: Call, hook: Hook) -> Applicant:
    settings = hook.settings
    _let_in(call, hook)
    if hook.version_id is None:
        raise not_published()
    # No scheme signs the query, so with a signature it is not to be trusted.
    trusted_query = b"" if settings.signature else call.query
    given = read_payload(call.headers.get(b"content-type", b""), call.body, trusted_query, hook.keep)
    key = _key(call, settings, given)
    run = NewRun(
        workspace_id=hook.workspace_id,
        flow_id=hook.flow_id,
        version_id=hook.version_id,
        trigger="webhook",
        # A key must not reach a run that someone else started.
        idempotency_key=key and f"webhook {hook.id} {key}",
        **with_input(fit_input(plan_of(hook.version_id).inputs, given)),
    )
    return Applicant(run, hook.queue_limit, waits=settings.reply == "output")


def _let_in(call: Call, hook: Hook) -> None:
    settings = hook.settings
    if not settings.enabled:
        raise ApiError(403, "switched_off", say("This webhook is switched off."))
    if call.method != "POST" and not (call.method == "GET" and settings.allow_get):
        allowed = "GET, POST" if settings.allow_get else "POST"
        raise ApiError(405, "method_not_allowed", say("Call a webhook with POST."), {"Allow": allowed})
    if settings.signature:  # First, so that forged calls cannot use up the allowance of real ones.
        signatures.verify(settings, bytes(hook.signing_key), call.headers, call.body)
    rates.spend(hook.id, settings.per_minute)


def _key(call: Call, settings: Webhook, given: Value) -> str:
    """Calls with the same key are one. Empty if the call has none."""
    match settings.same_by:
        case None:
            return checked_key(call.headers.get(b"idempotency-key", b"").decode("latin-1"))
        case "body":
            return sha256(call.body or call.query).hexdigest()
        case "header":
            name, mark = settings.same_header, call.headers.get(settings.same_header.lower().encode(), b"")
        case "field":
            name, mark = settings.same_field, as_text(_field(given, settings.same_field)).encode()
    if not mark:
        raise ApiError(400, "bad_request", say("The call has no “{name}”, which tells repeats apart.", name=name))
    return sha256(mark).hexdigest()


def _field(value: Value, path: str) -> Value:
    for name in path.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    return value
