"""The link that creates the first admin. It works for a day, and only while there is no user at all."""

from datetime import timedelta

from django import forms
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm, UsernameField
from django.contrib.auth.models import User
from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from flowstudio.accounts.members import DEFAULT_WORKSPACE, enrol
from flowstudio.accounts.models import Installation
from flowstudio.accounts.names import LONGEST_NAME
from flowstudio.accounts.roles import Role
from flowstudio.template_tags import t

LIFETIME = timedelta(days=1)
SALT = "flowstudio.first_admin"


class FirstAdminForm(UserCreationForm):  # type: ignore[type-arg]
    first_name = forms.CharField(max_length=LONGEST_NAME, required=False)

    class Meta:
        model = User
        fields = ["first_name", "email", "username"]
        field_classes = {"username": UsernameField}

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


def link_path() -> str | None:
    if User.objects.exists():
        return None
    return reverse("setup", args=[TimestampSigner(salt=SALT, sep=".").sign("admin")])


@require_http_methods(["GET", "POST"])
@never_cache
def create(request: HttpRequest, code: str) -> HttpResponse:
    if not _is_signed(code):
        return _spent(request)
    form = FirstAdminForm(request.POST if request.method == "POST" else None)
    with transaction.atomic():
        # The lock lets only one of two submissions find that there is no user yet.
        Installation.lock()
        if User.objects.exists():
            return _spent(request)
        if not form.is_valid():
            return render(request, "account/setup.html", {"form": form})
        form.instance.is_superuser = True
        member = enrol(form.save(), DEFAULT_WORKSPACE, Role.ADMIN, t("Default"))
    login(request, member.user)
    return redirect("/")


def _is_signed(code: str) -> bool:
    try:
        TimestampSigner(salt=SALT, sep=".").unsign(code, max_age=LIFETIME)
    except BadSignature:
        return False
    return True


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "account/setup_spent.html", status=404)
