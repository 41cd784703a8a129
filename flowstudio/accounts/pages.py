"""The pages for signing in, signing out and changing a password. allauth's others, such as sign-up, have no route."""

from allauth.account import views
from django.contrib.auth.models import User
from django.urls import path

from flowstudio.accounts import first_admin

login = views.LoginView.as_view(extra_context={"awaits_first_admin": lambda: not User.objects.exists()})
change_password = views.PasswordChangeView.as_view(success_url="/")

urlpatterns = [
    path("accounts/login/", login, name="account_login"),
    path("accounts/logout/", views.logout, name="account_logout"),
    path("accounts/password/", change_password, name="account_change_password"),
    path("accounts/inactive/", views.account_inactive, name="account_inactive"),
    path("setup/<str:code>/", first_admin.create, name="setup"),
]
