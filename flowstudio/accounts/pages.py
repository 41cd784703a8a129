"""The pages for getting in and out. allauth's others, such as sign-up, have no route."""

from typing import Any

from allauth.account import forms, views
from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.urls import path

from flowstudio import mail
from flowstudio.accounts import first_admin, invitations, passwords, sign_on
from flowstudio.accounts.names import LONGEST_ADDRESS
from flowstudio.accounts.sockets import recheck_sockets
from flowstudio.sdk.written import tidy_text


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    def clean_login(self) -> str:
        name = tidy_text(self.cleaned_data["login"])
        if len(name) > LONGEST_ADDRESS or not name:
            raise ValidationError("This is not a username or an email address.")
        return name


class LoginView(views.LoginView):  # type: ignore[misc]
    form_class = LoginForm

    def get_context_data(self, **given: Any) -> Any:
        ours = {"awaits_first_admin": not User.objects.exists(), "offers_reset": mail.is_set_up(), **sign_on.offer()}
        return super().get_context_data(**given) | ours


class LogoutView(views.LogoutView):  # type: ignore[misc]
    def post(self, *arguments: Any, **options: Any) -> Any:
        user = User.objects.filter(pk=self.request.user.pk).first()
        response = super().post(*arguments, **options)
        if user:
            recheck_sockets(user)
        return response


provider = {"provider_id": settings.SIGN_ON.issuer if settings.SIGN_ON else "none"}

urlpatterns = [
    path("accounts/login/", LoginView.as_view(), name="account_login"),
    path("accounts/logout/", LogoutView.as_view(), name="account_logout"),
    path("accounts/password/", passwords.ChangeView.as_view(), name="account_change_password"),
    path("accounts/forgot/", passwords.forgot, name="forgot_password"),
    path("accounts/reset/<uidb64>/<token>/", passwords.ResetView.as_view(), name="new_password"),
    path("accounts/invitation/<secret>/", invitations.accept, name="invitation"),
    path("accounts/sso/", sign_on.start, name="sign_on"),
    path("accounts/sso/callback/", sign_on.finish, provider, name="openid_connect_callback"),
    path("accounts/inactive/", views.account_inactive, name="account_inactive"),
    path("setup/<str:code>/", first_admin.create, name="setup"),
]
