"""Runs the server until it is told to stop."""

import signal
import threading
import webbrowser
from contextlib import nullcontext

from django.conf import settings
from django.db import connection

from flowstudio.accounts import first_admin
from flowstudio.asgi import application
from flowstudio.serving.embedded import embedded_worker
from flowstudio.serving.startup import allow_many_open_files, prepare_database, tune_interpreter, warn_of_weak_spots
from flowstudio.serving.web import WebServer

EVERY_INTERFACE = {"0.0.0.0", "::"}  # noqa: S104 - only compared with


def serve(host: str, port: int, *, open_browser: bool, handle_signals: bool = True) -> None:
    allow_many_open_files()
    prepare_database(wait=True)
    warn_of_weak_spots()
    setup_path = first_admin.link_path()
    connection.close()

    name = "127.0.0.1" if host in EVERY_INTERFACE else f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append(name)
    settings.LOCAL_URL = f"http://{name}:{port}"

    def announce(bound_port: int) -> None:
        settings.LOCAL_URL = f"http://{name}:{bound_port}"
        url = settings.PUBLIC_URL or settings.LOCAL_URL
        place = settings.DATA_DIR if connection.vendor == "sqlite" else "PostgreSQL"
        _tell(f"Flow Studio is at {url}/ (data in {place})")
        if host in EVERY_INTERFACE and not settings.PUBLIC_URL:
            _tell("To reach it from other machines, set FLOWSTUDIO_URL to the address that they will use.")
        if not settings.EMBEDDED:
            _tell("Runs wait until a `flowstudio worker` is running.")
        if setup_path:
            _tell(f"Create the first admin at {url}{setup_path}")
            if open_browser:
                threading.Thread(target=webbrowser.open, args=[url + setup_path], daemon=True).start()

    server = WebServer(application, host, port, announce, handle_signals=handle_signals)
    with embedded_worker() if settings.EMBEDDED else nullcontext():
        tune_interpreter()
        server.run()
        if handle_signals:  # The worker may wait for calls under way; a second signal ends that wait.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if server.listen_failure:
        raise SystemExit(f"{server.listen_failure} Choose another address with --host or --port.")


def _tell(line: str) -> None:
    print(line, flush=True)  # noqa: T201
