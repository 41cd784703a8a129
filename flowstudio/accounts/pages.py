"""The pages for signing in and out. allauth's other pages, sign-up among them, are not routed."""

from allauth.account import views
from django.contrib.auth.models import User
from django.urls import path

from flowstudio.accounts import first_admin

login = views.LoginView.as_view(extra_context={"awaits_first_admin": lambda: not User.objects.exists()})

urlpatterns = [
    path("accounts/login/", login, name="account_login"),
    path("accounts/logout/", views.logout, name="account_logout"),
    path("accounts/inactive/", views.account_inactive, name="account_inactive"),
    path("setup/<str:code>/", first_admin.create, name="setup"),
]
