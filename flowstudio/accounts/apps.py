from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "flowstudio.accounts"

    def ready(self) -> None:
        import_module("flowstudio.accounts.sessions")
        import_module("flowstudio.accounts.logins")
