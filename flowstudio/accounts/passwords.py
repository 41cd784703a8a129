"""Changing a password, and getting a new one by a link. Either shuts out whoever else has got into the account."""

from typing import Any

from allauth.account import views as allauth_views
from allauth.core import ratelimit
from django import forms
from django.contrib.auth import views as django_views
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.http import require_http_methods

from flowstudio import mail
from flowstudio.accounts.letters import deliver_link
from flowstudio.accounts.members import record_everywhere
from flowstudio.accounts.models import JOINED, Member, Token
from flowstudio.accounts.roles import Role
from flowstudio.accounts.sockets import recheck_sockets
from flowstudio.accounts.team.tokens import revoke


class AddressForm(forms.Form):
    email = forms.EmailField()


class ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        """An admin may have read the link, and must not come back through it once they are no longer one."""
        admins = Member.objects.filter(JOINED, role=Role.ADMIN, workspace__in=user.memberships.values("workspace"))
        return super()._make_hash_value(user, timestamp) + str(sorted(admins.values_list("pk", flat=True)))


def send_reset_link(request: HttpRequest, user: User) -> str | None:
    """Gives the link if it could not be mailed. It ends with the next login, or change of password or of admins."""
    parts = urlsafe_base64_encode(str(user.pk).encode()), ResetTokens().make_token(user)
    return deliver_link(request, reverse("new_password", args=parts), user.email, "password_reset.txt", user=user)


@require_http_methods(["GET", "POST"])
def forgot(request: HttpRequest) -> HttpResponse:
    """The answer is the same for any address, so that it does not tell who has an account."""
    if not mail.is_set_up():
        raise Http404
    form = AddressForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        address = form.cleaned_data["email"].lower()
        if not ratelimit.consume(request, action="reset_password", key=address):
            return render(request, "429.html", status=429)
        for user in User.objects.filter(email=address, is_active=True):
            if user.has_usable_password():  # Single sign-on must stay the only way in for those who use it.
                send_reset_link(request, user)
    return render(request, "account/password_forgot.html", {"form": form, "sent": form.is_valid()})


class ResetView(django_views.PasswordResetConfirmView):
    template_name = "account/password_reset.html"
    token_generator = ResetTokens()
    post_reset_login = True
    success_url = "/"

    def get_context_data(self, **given: Any) -> Any:
        return super().get_context_data(**given) | {"tokens": self.user and _tokens_of(self.user)}

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        _note_change(form.user, keeps_tokens=False)
        return super().form_valid(form)


class ChangeView(allauth_views.PasswordChangeView):  # type: ignore[misc]
    success_url = "/"

    def dispatch(self, request: HttpRequest, *arguments: Any, **options: Any) -> Any:
        if request.user.is_authenticated and not request.user.has_usable_password():
            raise PermissionDenied
        return super().dispatch(request, *arguments, **options)

    def get_context_data(self, **given: Any) -> Any:
        return super().get_context_data(**given) | {"tokens": _tokens_of(self.request.user)}

    @transaction.atomic
    def form_valid(self, form: Any) -> Any:
        _note_change(form.user, keeps_tokens="keep_tokens" in self.request.POST)
        return super().form_valid(form)


def _tokens_of(user: User) -> QuerySet[Token]:
    return Token.objects.filter(member__user=user, expires_at__gt=timezone.now()).order_by("name")


def _note_change(user: User, *, keeps_tokens: bool) -> None:
    record_everywhere(user, "member.password_changed")
    if not keeps_tokens:
        for token in _tokens_of(user):
            revoke(token, by=token.member)
    recheck_sockets(user)
