from importlib import import_module

from django.apps import AppConfig


class DebuggerConfig(AppConfig):
    name = "runs.debugger"

    def ready(self) -> None:
        import_module("runs.debugger.flow_tests")
