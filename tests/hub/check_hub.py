"""A real JupyterHub on loopback, with two users in one room. See docs/host/server.md."""

import json
import os
import secrets
import sys
from pathlib import Path

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from oddice.rooms.client import Room, request
from tests.helpers import serving
from tests.helpers.light_client import LightClient, run
from tests.helpers.paths import ROOT
from tests.helpers.school import postgresql  # noqa: F401

CONFIG = ROOT / "docs/deploy/jupyterhub_config.py"
ON_LOOPBACK = """
c.JupyterHub.bind_url = "{url}"
c.JupyterHub.hub_port = {hub}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy}"
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{home}/{{username}}"
c.Spawner.cmd[-1] += " --allow-root"
c.Spawner.env_keep = ["PATH"]
c.JupyterHub.services.append({{"name": "check", "api_token": "{token}"}})
scopes = ["admin:users", "admin:servers", "access:servers"]
c.JupyterHub.load_roles = [{{"name": "check", "services": ["check"], "scopes": scopes}}]
"""


async def execute(url, headers, code):
    socket = await websocket_connect(HTTPRequest(url, headers=headers, request_timeout=60))
    header = {"msg_id": "1", "msg_type": "execute_request", "session": "check", "version": "5.3"}
    message = {"channel": "shell", "header": header, "parent_header": {}, "metadata": {}}
    socket.write_message(json.dumps(message | {"content": {"code": code, "silent": False}}))
    while (reply := json.loads(await socket.read_message()))["msg_type"] != "execute_reply":
        pass
    socket.close()
    while await socket.read_message():
        pass
    return reply["content"]


async def open_a_lesson(service):
    student = await LightClient(service).open("lessons/2")
    await student.leave()
    return student.state["_html"]


def test_two_hub_users_share_a_room(postgresql, tmp_path):  # noqa: F811
    url, token = f"http://127.0.0.1:{serving.free_port()}/", secrets.token_hex(16)
    ports = {"hub": serving.free_port(), "proxy": serving.free_port()}
    (tmp_path / "jupyterhub_config.py").write_text(
        CONFIG.read_text() + ON_LOOPBACK.format(url=url, home=tmp_path, token=token, **ports)
    )
    env = {
        "ODDICE_PUBLIC_HUB": url,
        "ODDICE_DATABASE_URL": postgresql,
        "ODDICE_PORT": str(serving.free_port()),
    }
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    headers, service = {"Authorization": f"token {token}"}, f"{url}services/oddice/"
    with serving.Process([sys.executable, "-m", "jupyterhub"], url, env, tmp_path) as hub:
        serving.wait_until(lambda: serving.fetch(service)[0] == 200)
        assert "Warm up" in run(open_a_lesson(service))
        code, key = request("POST", f"{service}api/rooms", {}).values()
        for user in ("ada", "ben"):
            for path in ("", "/server"):
                assert (
                    serving.fetch(f"{url}hub/api/users/{user}{path}", "POST", b"", headers)[0] < 300
                ), hub.log
            kernels = f"{url}user/{user}/api/kernels"
            serving.wait_until(lambda: serving.fetch(kernels, headers=headers) == (200, "[]"))
            kernel = json.loads(serving.fetch(kernels, "POST", b"{}", headers)[1])["id"]
            cell = (
                "import os, oddice; assert 'ODDICE_DATABASE_URL' not in"
                f" os.environ\noddice.join_room('{service}join/{code}',"
                f" '{user}').add_rolls([oddice.roll()] * 20)"
            )
            reply = run(execute(f"ws{kernels[4:]}/{kernel}/channels", headers, cell))
            assert reply["status"] == "ok", reply
            assert (tmp_path / user / "notebooks/home.ipynb").exists()
        rolls = Room(service, code, key).to_frame()
    assert rolls["student"].value_counts().to_dict() == {"ada": 20, "ben": 20}
