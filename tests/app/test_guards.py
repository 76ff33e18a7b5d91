"""What a visitor can't do, on a page in a worker and on one with a kernel."""

import asyncio
import signal
import socket
import struct
import uuid
from contextlib import asynccontextmanager, suppress
from copy import copy

import psutil
import pytest
from tornado.httpclient import HTTPClientError

from tests.helpers import serving
from tests.helpers.light_client import LightClient, Refused, VoilaClient, run
from tests.helpers.notebook_files import code, save
from tests.helpers.serving import fetch

PASSWORD = "tellnobody"
both_kinds = pytest.mark.parametrize("kind", [LightClient, VoilaClient])


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    cell = code("from oddice.widgets import Explainer\nwidget = Explainer()\nwidget")
    save(folder / "explain.ipynb", cell)
    secrets = {
        "ODDICE_DATABASE_URL": f"sqlite:///{folder}/{PASSWORD}.sqlite",
        "PGPASSWORD": PASSWORD,
        "JUPYTERHUB_API_TOKEN": PASSWORD,
    }
    options = f"--pages={folder}", "--max-kernels=1", "--max-pages=1"
    with serving.serve(*options, env=secrets) as server:
        yield server


@asynccontextmanager
async def visiting(server, kind):
    client = await kind(server.url).open("explain" if kind is LightClient else "own/explain")
    try:
        yield client
    finally:
        await client.leave()


def test_a_visitor_can_read_no_file_and_list_no_page(server, school):
    routes = [
        "api/kernels",
        "api/pages",
        "api/pages/home",
        "api/pages/explore/1-tour",
        "api/sessions",
        "api/contents",
        "voila/tree",
        "voila/api/contents",
        "voila/files/home.ipynb",
        "voila/render/home.ipynb",
        "home.ipynb",
        "lessons/2.ipynb",
        "own/explain.ipynb",
        "assets/x/..%2Fcli.py",
        "assets/x/../../cli.py",
        "static/style/bootstrap.min.css",
        f"api/kernels/{uuid.uuid4()}",
        f"api/kernels/{uuid.uuid4()}/channels",
    ]
    for url in (server.url, school.url):
        assert {route: fetch(url + route)[0] for route in routes} == dict.fromkeys(routes, 404)
        assert fetch(f"{url}api/kernels", "POST", b"{}")[0] == 404


@both_kinds
def test_a_page_shows_no_code_runs_none_and_holds_no_password(school, kind, tmp_path):
    program = f"open({str(tmp_path / 'ran')!r}, 'w')"

    async def visit():
        async with visiting(school, kind) as client:
            if kind is VoilaClient:
                client.send_raw("execute_request", {"code": program, "silent": False})
                update = {"method": "update", "state": {"_esm": __file__}}
                client.send_raw("comm_msg", {"comm_id": client.widget, "data": update})
            await client.act(program)
            await client.ask({"kind": "show"})
            sent = client.document + "".join(client.heard)
            assert "Explainer()" not in sent and __doc__[:20] not in sent
            given = []
            for child in school.children():
                # An earlier visitor's kernel may be ending just now.
                with suppress(psutil.NoSuchProcess):
                    given.append(f"{child.environ()} {child.cmdline()}")
            assert len(given) >= 2 + (kind is VoilaClient)
            assert not any(PASSWORD in one for one in given)

    run(visit())
    assert not (tmp_path / "ran").exists()


@both_kinds
def test_a_page_is_private_and_the_cap_turns_others_away_politely(school, kind):
    async def visit():
        async with visiting(school, kind) as client:
            with pytest.raises(HTTPClientError, match="403"):
                await copy(client).connect(Origin="http://elsewhere.test")
            if kind is LightClient:
                with pytest.raises(Refused, match="Every seat"):
                    await LightClient(school.url).open("explain")
                reply = await client.fetch("explain")
            else:
                reply = await client.fetch("own/explain", raise_error=False)
                assert reply.code == 503 and b"The table is full" in reply.body
            assert reply.headers["Content-Security-Policy"].startswith("default-src 'self'")
            assert "Set-Cookie" not in reply.headers and fetch(school.url)[0] == 200

    run(visit())


@both_kinds
def test_a_visitor_who_vanishes_leaves_no_traceback_and_gives_way_at_the_cap(school, kind):
    async def visit():
        client = await kind(school.url).open("explain" if kind is LightClient else "own/explain")
        for attempt in range(6):
            if attempt:
                await client.connect()
            for _ in range(25):
                client.send({"kind": "show"})
            if attempt % 3 != 1:  # Every third time it goes before any reply.
                await client.hear()
            stream = client.socket.protocol.stream
            stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            stream.close()
            client.socket.close()
        await asyncio.sleep(0.3)
        async with visiting(school, kind) as successor:
            assert successor.state["_html"].count("od-die") >= 5

    run(visit())
    assert "Traceback" not in school.log, school.log


@pytest.mark.posix
def test_ctrl_c_leaves_no_worker_and_no_kernel(school):
    assert fetch(f"{school.url}own/explain")[0] == 200
    children = school.children()
    assert len(children) >= 3 and school.stop(signal.SIGINT) == 0
    assert psutil.wait_procs(children, timeout=10)[1] == []
    assert "Traceback" not in school.log
