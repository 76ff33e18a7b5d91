import os
import webbrowser

import pytest

from oddice.app import start
from oddice.app.host import commands, password
from oddice.base.errors import OddiceError
from oddice.inverted.solver import storage


@pytest.fixture(autouse=True)
def opened(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {**os.environ, "ODDICE_HOME": str(tmp_path / "new")})
    monkeypatch.setattr(start, "_PATIENCE", 0)
    addresses = []
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    return addresses


def test_a_second_start_opens_the_first_unless_that_has_stopped(opened):
    def serve():
        start.started("http://127.0.0.1:9000/")
        start.start(lambda: pytest.fail("A second server was started."))

    start.start(serve)
    start.start(serve)
    assert opened == ["http://127.0.0.1:9000/"] * 2


def test_a_newer_version_says_to_close_the_running_one(monkeypatch):
    def serve():
        start.started("http://127.0.0.1:9000/")
        monkeypatch.setattr("oddice.__version__", "99")
        start.start(pytest.fail)

    with pytest.raises(OddiceError, match="Close that"):
        start.start(serve)


def test_after_a_double_click_no_page_asks_for_a_command():
    assert "oddice tables" in str(storage.no_room("points"))
    start.start(lambda: None)
    assert "oddice tables" not in str(storage.no_room("points"))


def test_a_double_clicks_window_keeps_the_teachers_password_off_the_projector():
    secret = password.to_show()
    assert secret in "".join(commands.keys_for_a_class())
    start.start(lambda: None)
    assert secret not in "".join(commands.keys_for_a_class())
