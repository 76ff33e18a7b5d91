"""Where the server listens, and its limit on guessing."""

import json
import os
import socket

import psutil
import pytest

import oddice
from oddice.app.cli import main
from oddice.app.server import network
from oddice.rooms.client import request
from oddice.rooms.limits import Refused
from tests.helpers import serving
from tests.helpers.serving import fetch


def test_guessing_is_limited_without_locking_out_the_class():
    with serving.serve("--max-pages=0") as server:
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
        with network.claim("127.0.0.1", None) as found:
            assert found.getsockname()[1] > port
        with pytest.raises(oddice.OddiceError, match=f"port {port}"):
            network.claim("127.0.0.1", port)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This computer has no IPv6")
def test_a_server_on_every_ipv6_address_also_answers_at_the_ipv4_one_that_it_gives_out():
    with network.claim("::", 0) as listener:
        assert not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)


@pytest.mark.linux
def test_a_worker_leaves_standard_input_free_for_libraries_that_load_late(server):
    workers = [one for one in server.children() if "oddice.app.workers.worker" in one.cmdline()]
    assert {os.readlink(f"/proc/{one.pid}/fd/0") for one in workers} == {os.devnull}


def test_the_site_refuses_a_folder_with_other_files(tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "thesis.txt" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]
