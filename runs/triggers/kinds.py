"""The settings of each kind of trigger, as the API takes them and as they are stored."""

from functools import lru_cache
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, convert

from flowstudio.sdk import from_json

PerMinute = Annotated[int, Meta(ge=1, le=100_000_000)]
Header = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,100}\Z")]
Line = Annotated[str, Meta(max_length=200)]
Paragraphs = Annotated[str, Meta(max_length=5000)]
Scheme = Literal["github", "shopify", "stripe", "slack", "standard", "hmac"]


class Kind(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True, tag_field="type", tag=str.lower):
    enabled: bool = True


class Webhook(Kind, frozen=True):
    reply: Literal["output", "accepted"] = "accepted"
    allow_get: bool = False
    """Off by default: a chat program that previews the address would start a run."""
    signature: Scheme | None = None
    signature_header: Header = "X-Signature"
    """For the scheme `hmac`."""
    signing_secret: Annotated[str, Meta(min_length=1, max_length=500)] | None = None
    """Only ever sent, never shown. Left out, the earlier one stays."""
    same_by: Literal["field", "header", "body"] | None = None
    """What shows that two calls are one."""
    same_field: Line = "id"
    same_header: Header = "X-Request-Id"
    per_minute: PerMinute = 1_200_000


class Form(Kind, frozen=True):
    audience: Literal["members", "groups", "public"] = "members"
    groups: Annotated[list[Annotated[int, Meta(ge=1, le=2**53)]], Meta(max_length=100)] = []
    title: Line = ""
    introduction: Paragraphs = ""
    thanks: Paragraphs = ""
    per_minute: PerMinute = 600
    per_visitor: PerMinute = 20


class Timing(Struct, forbid_unknown_fields=True):
    cron: str
    zone: str = ""
    """Left out, it is the workspace's."""


class Schedule(Kind, kw_only=True, frozen=True):
    cron: str
    zone: str = ""
    """Left out, it is the workspace's."""
    input: dict[str, Any] = {}
    overlap: bool = False
    """Whether a run starts while the last one is still going."""
    catch_up: bool = True
    """Whether times that passed while no worker was up are made good, by one run."""


TriggerSettings: TypeAlias = Webhook | Form | Schedule


def read_settings(stored: str) -> TriggerSettings:
    settings: TriggerSettings = convert(from_json(stored), TriggerSettings)
    return settings


@lru_cache(maxsize=1024)
def read_webhook(stored: str) -> Webhook:
    return convert(from_json(stored), Webhook)
