from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from flowstudio.accounts.models import Token
from flowstudio.management.membership import add_member_arguments, find_member


class Command(BaseCommand):
    help = "Prints a new API token, which acts with the user's role in one workspace."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_member_arguments(parser)
        parser.add_argument("--revoke", action="store_true", help="Instead, end all their tokens in that workspace.")

    def handle(self, *, name: str, workspace: str | None, revoke: bool, **_options: Any) -> None:
        member = find_member(name, workspace)
        if revoke:
            count, _ = member.tokens.all().delete()
            self.stdout.write(f"Tokens revoked: {count}.")
        else:
            self.stdout.write(Token.issue(member))
