"""Single sign-on by OpenID Connect. allauth speaks the protocol; this decides who gets in."""

import logging
from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from flowstudio.accounts import names
from flowstudio.accounts.members import DEFAULT_WORKSPACE, enrol, let_in, record_everywhere
from flowstudio.accounts.models import Installation, Workspace
from flowstudio.accounts.roles import Role
from flowstudio.accounts.sockets import recheck_sockets
from flowstudio.sdk import Failure, Json, Phrase, say

logger = logging.getLogger(__name__)


def offer() -> Json:
    """What a page needs to show the button."""
    return {"offers_sign_on": bool(settings.SIGN_ON), "provider": settings.SIGN_ON and settings.SIGN_ON.name}


@require_GET
def start(request: HttpRequest) -> Any:
    """A link and not a form, since the Content-Security-Policy lets no form lead to another site."""
    if not settings.SIGN_ON:
        raise Http404
    provider = get_adapter().get_provider(request, settings.SIGN_ON.issuer)
    return provider.redirect(request, "login", next_url=get_next_redirect_url(request))


@require_GET
def finish(request: HttpRequest, provider_id: str) -> Any:
    if not settings.SIGN_ON:
        raise Http404
    from allauth.socialaccount.providers.openid_connect import views  # noqa: PLC0415 - installed only with a provider

    return views.callback(request, provider_id)


class SignOnAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, login: SocialLogin) -> None:
        try:
            _admit(request, login)
        except Failure as refusal:
            raise ImmediateHttpResponse(_refused(request, refusal.phrase, 403)) from refusal

    def on_authentication_error(self, request: HttpRequest, _provider: object, **cause: Any) -> None:
        logger.warning("Single sign-on failed: %r", cause.get("exception") or request.GET.get("error") or "stale state")
        problem = say("Single sign-on did not finish. Try again; if it keeps failing, the server's log says why.")
        raise ImmediateHttpResponse(_refused(request, problem, 401))


@transaction.atomic
def _admit(request: HttpRequest, login: SocialLogin) -> None:
    Installation.lock()
    address = next((each.email.lower() for each in login.email_addresses if each.verified), None)
    is_new = not login.is_existing
    if is_new:
        if address is None:
            raise Failure("unverified", say("Your sign-on provider has not confirmed your email address."))
        user = User.objects.filter(email=address).first() or _newcomer(address, login.user.get_full_name())
        _link(request, login, user)
    # The provider vouches for the address, which is all that an invitation's link would show.
    if address == login.user.email:
        for member in login.user.memberships.filter(invitation__isnull=False):
            let_in(member)
    if is_new:
        record_everywhere(login.user, "member.sign_on_linked")


def _newcomer(address: str, name: str) -> User:
    assert settings.SIGN_ON
    is_expected = address.rpartition("@")[2] in settings.SIGN_ON.domains
    if not (is_expected and Workspace.objects.filter(slug=DEFAULT_WORKSPACE).exists()):
        raise Failure("not_invited", say("You have no account here yet. Ask an admin to invite you."))
    taken = set(User.objects.values_list(Lower("username"), flat=True))
    user = User.objects.create_user(names.username_for(address, taken), address, first_name=name[: names.LONGEST_NAME])
    let_in(enrol(user, DEFAULT_WORKSPACE, Role.MEMBER))
    return user


def _link(request: HttpRequest, login: SocialLogin, user: User) -> None:
    if SocialAccount.objects.filter(user=user, provider=login.account.provider).exists():
        # Providers give a leaver's address to someone new.
        raise Failure("address_taken", say("Your address belongs to someone else's account here. Ask an admin."))
    if not user.is_superuser:
        # Whoever set the password may not have been the address's owner. The first admin keeps a way in for outages.
        user.set_unusable_password()
        recheck_sockets(user)
    login.connect(request, user)


def _refused(request: HttpRequest, problem: Phrase, status: int) -> HttpResponse:
    return render(request, "error.html", {"message": str(problem)}, status=status)
