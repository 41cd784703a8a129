"""The server and the worker as real processes: starting, limits, outages and stopping."""

import http.client
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from flowstudio.sdk import from_json
from tests.support.processes import wait_until
from tests.support.studio import COMMAND, Studio

LIMIT = 16 * 2**20


def flow_of(kind, **config):
    nodes = [{"id": "start", "type": "start"}, {"id": "only", "type": kind, "config": config}]
    return {"name": "One step", "nodes": nodes, "edges": [{"from": "start", "to": "only"}]}


def test_runserver_serves_pages_runs_flows_and_stops_cleanly(tmp_path):
    with closing(Studio(tmp_path)) as studio:
        assert studio.command("migrate").returncode == 0
        server = studio.spawn("server", [*COMMAND, "runserver", str(studio.port)], BROWSER="true")
        [link] = server.wait_for(lambda: re.findall(r"first admin at (\S+)", server.log), "it printed the link")
        assert studio.anonymous.get(link).status == 200
        assert studio.anonymous.get("/static/card.css").status == 200
        api = studio.add_user("ada").api
        assert api.post(f"flows/{api.publish(flow_of('end'))}/runs/?wait=60").expect(201)["status"] == "succeeded"
        assert server.stop() == 0
        assert "Traceback" not in server.log


def test_a_stopping_server_answers_callers_but_does_not_wait_for_a_long_run(own_embedded, service):
    studio = own_embedded
    release = service.hold("/slow")
    flow = studio.api.publish(flow_of("http", url=f"{service.url}/slow"))
    long_flow = studio.api.publish(flow_of("wait", seconds=3600))
    with ThreadPoolExecutor() as pool:
        cut_off = pool.submit(studio.api.post, f"flows/{long_flow}/runs/?wait=300")
        wait_until(lambda: studio.api.get("runs/").json["results"], "the long run")
        reply = pool.submit(studio.api.post, f"flows/{flow}/runs/?wait=60")
        wait_until(lambda: service.calls, "the call")
        status = pool.submit(studio.server.stop)
        wait_until(lambda: not studio.is_healthy(), "the port to close")
        release()
    assert reply.result().expect(201)["status"] == "succeeded"
    assert isinstance(cut_off.exception(), ConnectionError)
    assert status.result() == 0
    assert "Traceback" not in studio.logs()


def test_a_second_server_on_the_same_data_is_refused(embedded):
    result = embedded.command("serve", "--port=0")
    assert result.returncode == 1
    assert "Another Flow Studio is serving" in result.stderr


def test_a_port_in_use_is_named(embedded, tmp_path):
    result = Studio(tmp_path).command("serve", f"--port={embedded.port}", "--no-browser")
    assert result.returncode == 1
    assert str(embedded.port) in result.stderr
    assert "Traceback" not in result.stderr


def test_a_declared_length_over_the_limit_is_refused_before_the_body_is_sent(embedded):
    with socket.create_connection(("127.0.0.1", embedded.port), timeout=60) as connection:
        connection.sendall(b"POST /x HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n" % (LIMIT + 1))
        assert connection.recv(4096).startswith(b"HTTP/1.1 413 ")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_too_much_can_read_why(embedded, chunked):
    body = b" " * (LIMIT + 1)
    with closing(http.client.HTTPConnection("127.0.0.1", embedded.port, timeout=60)) as connection:
        connection.request("POST", "/api/v1/flows/", iter([body]) if chunked else body)
        reply = connection.getresponse()
        assert reply.status == 413
        assert from_json(reply.read())["message"] == "This is too large to send. The limit is 16 MiB."


def test_a_body_at_the_limit_is_read(embedded):
    assert embedded.api.post("flows/", b'{"name": "Padded"}'.ljust(LIMIT)).status == 201


def test_behind_a_tls_proxy_cookies_are_secure_and_links_are_https(tmp_path):
    proxied = {"Host": "flows.example", "X-Forwarded-Proto": "https"}
    with Studio(tmp_path, FLOWSTUDIO_URL="https://flows.example") as studio:
        page = studio.anonymous.get("/accounts/login/", proxied)
        assert "Secure" in page.headers["Set-Cookie"]
        assert page.headers["Strict-Transport-Security"]
        studio.api.post("flows/", {"name": "Second"}).expect(201)
        assert studio.api.get("flows/?limit=1", proxied).expect(200)["next"].startswith("https://flows.example/api/")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows another process's limits")
def test_celerys_own_command_starts_a_worker_with_room_for_many_calls(scaled):
    celery = [sys.executable, "-m", "celery", "-A", "flowstudio", "worker", "--loglevel=info"]
    worker = scaled.spawn("celery", ["bash", "-c", 'ulimit -Sn 256 && exec "$@"', "bash", *celery])
    worker.wait_for(lambda: " ready." in worker.log, "it was ready")
    assert "(thread)" in worker.log
    assert psutil.Process(worker.pid).rlimit(psutil.RLIMIT_NOFILE)[0] > 4000
    assert worker.stop() == 0


def test_the_first_request_after_a_restart_of_postgresql_succeeds(own_scaled):
    with ThreadPoolExecutor(16) as pool:  # Fills the pool with connections that the restart kills.
        list(pool.map(own_scaled.api.get, ["flows/"] * 64))
    own_scaled.postgres.restart()
    own_scaled.api.get("me/").expect(200)


def test_processes_wait_for_their_servers_and_stop_cleanly_without_them(own_scaled):
    studio = own_scaled
    studio.postgres.kill()
    studio.redis.kill()
    late_worker = studio.start_worker()
    assert studio.anonymous.get("/healthz").expect(503) == {"status": "unavailable"}
    late_worker.wait_for(lambda: "Waiting for the database" in late_worker.log, "it found the database down")

    studio.postgres.start()
    wait_until(studio.is_healthy, "the server to find the database again")
    late_worker.wait_for(lambda: "Cannot connect to redis" in late_worker.log, "it found Redis down")
    assert [process.stop() for process in (studio.server, *studio.workers)] == [0, 0, 0]
