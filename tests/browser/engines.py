"""Debian's WebKit and Firefox, which Playwright can't drive, behind a few shared calls."""

import base64
import json
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import psutil
from websockets.sync.client import connect

from tests.helpers import serving

WIDTH, HEIGHT = 1280, 720
ENTER = "\ue007"


class Engine:
    def __init__(self, folder, stack):
        self.folder, self.downloads, self._stack = folder, folder / "Downloads", stack
        self.downloads.mkdir()
        homes = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
        self._env = os.environ | dict.fromkeys(homes, str(folder))

    def _launch(self, *command, **options):
        log = self._stack.enter_context((self.folder / "log").open("a"))
        program = shutil.which(command[0])
        serving.needs(program, command[0])
        options = {"env": self._env, "stdout": log, "stderr": log} | options
        process = self._stack.enter_context(subprocess.Popen([program, *command[1:]], **options))
        self._stack.callback(_end, process)
        return process

    def point(self, *places):
        """Presses the mouse at the first place, and lets go at the last."""
        first, *rest = ({"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in places)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._perform({"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]})

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keys", "actions": keys})


class WebKit(Engine):
    """WebDriver, on a screen of its own."""

    def start(self):
        screen = self._launch(
            "Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", stdout=subprocess.PIPE
        )
        self._env |= {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "no_proxy": "127.0.0.1",
        }
        (self.folder / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{self.downloads}"\n')
        port = serving.free_port()
        self._launch("WebKitWebDriver", f"--port={port}")
        self._url = f"http://127.0.0.1:{port}"
        serving.wait_until(lambda: serving.fetch(f"{self._url}/status")[0])
        self._url += f"/session/{self._call('session', capabilities={})['sessionId']}"
        self._call("window/rect", width=WIDTH, height=HEIGHT + 40)

    def _call(self, route, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        status, text = serving.fetch(f"{self._url}/{route}", method, data)
        assert status == 200, text
        return json.loads(text)["value"]

    def _perform(self, source):
        self._call("actions", actions=[source])

    def goto(self, url):
        self._call("url", url=url)

    def reload(self):
        self._call("refresh")

    def evaluate(self, expression):
        return self._call("execute/sync", script=f"return {expression}", args=[])

    def screenshot(self):
        return base64.b64decode(self._call("screenshot", "GET"))


class Firefox(Engine):
    """WebDriver BiDi, headless. It can look up no name."""

    def start(self):
        preferences = {
            "browser.download.dir": str(self.downloads),
            "browser.download.folderList": 2,
            "browser.download.alwaysOpenPanel": False,
            "network.dns.disabled": True,
            "network.proxy.type": 0,
        }
        profile = self.folder / "profile"
        profile.mkdir()
        lines = (f'user_pref("{k}", {json.dumps(v)});' for k, v in preferences.items())
        (profile / "user.js").write_text("\n".join(lines))
        port = serving.free_port()
        options = ("--headless", "--no-remote", "--profile", str(profile))
        self._launch("firefox-esr", *options, f"--remote-debugging-port={port}")
        serving.wait_until(lambda: "BiDi listening" in (self.folder / "log").read_text(), 120)
        address = f"ws://127.0.0.1:{port}/session"
        self._socket = self._stack.enter_context(
            connect(address, proxy=None, max_size=None, ping_interval=None, open_timeout=60)
        )
        self._call("session.new", capabilities={})
        self._tab = {"context": self._call("browsingContext.create", type="tab")["context"]}
        size = {"width": WIDTH, "height": HEIGHT}
        self._call("browsingContext.setViewport", **self._tab, viewport=size)

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def _perform(self, source):
        self._call("input.performActions", **self._tab, actions=[source])

    def goto(self, url):
        self._call("browsingContext.navigate", **self._tab, url=url, wait="complete")

    def reload(self):
        self._call("browsingContext.reload", **self._tab, wait="complete")

    def evaluate(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        reply = self._call(
            "script.evaluate", expression=script, target=self._tab, awaitPromise=False
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def screenshot(self):
        reply = self._call("browsingContext.captureScreenshot", **self._tab)
        return base64.b64decode(reply["data"])


def _end(process):
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
    process.terminate()


@contextmanager
def running(kind, folder):
    with ExitStack() as stack:
        engine = kind(folder, stack)
        engine.start()
        yield engine
