"""The link by which an invited person enters a workspace. Opening it changes nothing; it is spent by a POST."""

import secrets

from django.contrib.auth import login
from django.contrib.auth.forms import SetPasswordForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from flowstudio.accounts import audit, sign_on
from flowstudio.accounts.authentication import CHOSEN_WORKSPACE
from flowstudio.accounts.letters import deliver_link
from flowstudio.accounts.members import is_unclaimed, let_in
from flowstudio.accounts.models import Installation, Invitation, Member, digest_of, in_days

DAYS = 7


def invite(request: HttpRequest, member: Member, by: Member) -> str | None:
    """Ends any earlier link. Gives the new one if it could not be mailed."""
    secret = secrets.token_urlsafe(32)
    Invitation.objects.filter(member=member).update(digest=digest_of(secret), expires_at=in_days(DAYS), made_by=by)
    audit.record(by, "member.invited", member.user.username)
    path = reverse("invitation", args=[secret])
    return deliver_link(request, path, member.user.email, "invitation.txt", by=by, member=member)


@require_http_methods(["GET", "POST"])
@never_cache
def accept(request: HttpRequest, secret: str) -> HttpResponse:
    if request.method == "GET":
        return _respond(request, secret)
    with transaction.atomic():
        Installation.lock()
        return _respond(request, secret)


def _respond(request: HttpRequest, secret: str) -> HttpResponse:
    invited = Member.objects.filter(invitation__digest=digest_of(secret), invitation__expires_at__gt=timezone.now())
    member = invited.filter(user__is_active=True).first()
    if member is None:
        return render(request, "account/link_spent.html", status=404)
    posted = request.POST if request.method == "POST" else None
    # A link never sets the password of an account in use: the admin who made the link may have read it.
    form = SetPasswordForm(member.user, posted) if is_unclaimed(member.user) else None
    is_claimed = form is not None and form.is_valid() and form.save()
    if not is_claimed and (posted is None or request.user != member.user):
        return render(request, "account/invitation.html", {"member": member, "form": form, **sign_on.offer()})
    let_in(member)
    if is_claimed:
        login(request, member.user)
    request.session[CHOSEN_WORKSPACE] = member.workspace_id
    return redirect("/")
