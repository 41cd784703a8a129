"""A callback's address lets its holder steer a run, so it is kept from those who may only read runs."""

import re

from flowstudio.accounts.models import Member
from flowstudio.accounts.roles import Ability

_CALLBACK_SECRET = re.compile(r"(/callbacks/|%2Fcallbacks%2F)[\w-]{32}", re.ASCII)


def only_reads_runs(member: Member) -> bool:
    return member.can(Ability.READ) and not member.can(Ability.RUN)


def redacted_for(member: Member, text: str) -> str:
    return _CALLBACK_SECRET.sub(r"\1…", text) if only_reads_runs(member) else text
