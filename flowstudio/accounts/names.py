"""The names and addresses of people, groups, workspaces and tokens."""

import itertools
import re
from collections.abc import Container

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from flowstudio.sdk import Failure, say
from flowstudio.sdk.written import tidy_text

LONGEST_NAME = 100
LONGEST_ADDRESS = 254
LONGEST_MADE_NAME = 40


def checked_name(text: str, longest: int = LONGEST_NAME) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= longest or re.search(r"[\x00-\x1f]", name):
        raise Failure("bad_name", say("Enter a name of up to {most} characters.", most=longest), field="name")
    return name


def checked_address(text: str) -> str:
    address = tidy_text(text).replace("。", ".").lower()  # As a Chinese keyboard types it.
    if not address:
        raise Failure("bad_address", say("Enter an email address."), field="email")
    try:
        validate_email(address if len(address) <= LONGEST_ADDRESS else "")
    except ValidationError:
        problem = say("“{text}” is not an email address.", text=text[:LONGEST_NAME])
        raise Failure("bad_address", problem, field="email") from None
    return address


def username_for(address: str, taken: Container[str]) -> str:
    """`taken` is in lower case."""
    return unused(re.sub(r"[^\w.+-]", "", address.lower().partition("@")[0]) or "user", taken)


def unused(wanted: str, taken: Container[str]) -> str:
    stem = wanted[:LONGEST_MADE_NAME]
    return next(
        name for name in itertools.chain([stem], (f"{stem}{n}" for n in itertools.count(2))) if name not in taken
    )
