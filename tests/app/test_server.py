"""What a visitor can and can't do, against our own server on loopback."""

import json
import signal
import socket
import uuid

import psutil
import pytest

import oddice
from oddice.app import network
from oddice.app.cli import main
from oddice.rooms.client import request
from oddice.rooms.limits import Refused
from tests import serving
from tests.light_client import LightClient, run
from tests.serving import fetch


def test_a_visitor_can_read_no_file_and_list_no_kernel(server):
    routes = [
        "api/kernels",
        "api/sessions",
        "api/contents",
        "voila/tree",
        "voila/api/contents",
        "voila/files/home.ipynb",
        "voila/render/home.ipynb",
        "home.ipynb",
        "lessons/2.ipynb",
        "assets/x/..%2Fcli.py",
        "assets/x/../../cli.py",
        "static/style/bootstrap.min.css",
        f"api/kernels/{uuid.uuid4()}",
        f"api/kernels/{uuid.uuid4()}/channels",
    ]
    assert {route: fetch(server.url + route)[0] for route in routes} == dict.fromkeys(routes, 404)
    assert fetch(f"{server.url}api/kernels", "POST", b"{}")[0] == 404


def test_a_page_shows_no_code_and_its_kernel_runs_none(server, tmp_path):
    async def visit():
        client = await LightClient(server.url).open("lessons/2")
        assert "import" not in client.document
        code = f"open({str(tmp_path / 'ran')!r}, 'w')"
        client.send_raw("execute_request", {"code": code, "silent": False})
        client.send_raw(
            "comm_msg",
            {"comm_id": client.widget, "data": {"method": "update", "state": {"_esm": __file__}}},
        )
        await client.click("Show me")
        assert "What a visitor can" not in "".join(client.heard)
        await client.leave()

    run(visit())
    assert not (tmp_path / "ran").exists()


def test_guessing_is_limited_without_locking_out_the_class():
    with serving.serve("--max-kernels=0") as server:
        code = request("POST", f"{server.url}api/rooms", {})["code"]
        statuses = []
        for guess in range(40):
            body = json.dumps({"nickname": "X", "token": "t" * 32}).encode()
            headers = {"Content-Type": "application/json", "X-Forwarded-For": f"192.0.2.{guess}"}
            statuses.append(
                fetch(f"{server.url}api/rooms/AAA{guess}/students", "POST", body, headers)[0]
            )
        assert statuses[:30] == [404] * 30 and statuses[30:].count(429) >= 8
        pupils = [oddice.join_room(f"{server.url}join/{code}", f"Pupil {n}") for n in range(35)]
        with pytest.raises(Refused, match="Only the teacher"):
            pupils[0].call("DELETE")


def test_the_cap_turns_visitors_away_politely_and_ctrl_c_leaves_no_kernel():
    with serving.serve("--max-kernels=1") as server:

        async def visit():
            first = await LightClient(server.url).open("explain")
            status, page = fetch(f"{server.url}explain")
            assert (status, "The table is full" in page, fetch(server.url)[0]) == (503, True, 200)
            first.socket.close()

        run(visit())
        serving.wait_until(lambda: fetch(f"{server.url}explain")[0] == 200)
        kernels = server.children()
        assert kernels and server.stop(signal.SIGINT) == 0
        assert psutil.wait_procs(kernels, timeout=10)[1] == []
        assert "Traceback" not in server.log


def test_it_listens_on_this_computer_only_and_moves_on_from_a_taken_port(server, monkeypatch):
    listening = [
        c.laddr.ip
        for c in psutil.Process(server.process.pid).net_connections()
        if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(network, "DEFAULT_PORT", port)
        with network.listen("127.0.0.1", None) as found:
            assert found.getsockname()[1] > port
        with pytest.raises(oddice.OddiceError, match=f"port {port}"):
            network.listen("127.0.0.1", port)


def test_the_site_refuses_a_folder_with_other_files(tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "thesis.txt" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]
