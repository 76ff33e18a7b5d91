"""What the host may do, and that nobody else may. 127.0.0.2 stands in for the school's network."""

import asyncio
import http.client
import re
import socket
import time
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import psutil
import pytest
from bs4 import BeautifulSoup
from tornado.httputil import HTTPHeaders, HTTPServerRequest, RequestStartLine
from tornado.web import create_signed_value

import oddice
from oddice.app.cli import main
from oddice.app.host import commands, page, password
from oddice.app.host.presence import is_at_this_computer
from oddice.app.host.reach import Reach
from oddice.app.pages import layout, notebooks, papers
from oddice.app.server import network
from oddice.course import LESSONS
from oddice.rooms.client import Room, request
from oddice.rooms.database.store import Store
from oddice.rooms.limits import Refused
from tests.helpers import serving
from tests.helpers.light_client import LightClient, run
from tests.helpers.paths import FIXTURES

FOR_TEACHERS = [f"lessons/{n}/{kind}" for n in LESSONS for kind in ("notes", "key")]
STUDENT = {"Host": "classroom.test"}


def ask(server, route, form=None, method=None, **headers):
    """As a browser on our own page would, unless a header says otherwise."""
    address = urlsplit(server.url)
    sent = {}
    if form is not None:
        sent["Origin"] = f"http://{headers.get('Host', address.netloc)}"
        sent["Content-Type"] = "application/x-www-form-urlencoded"
    sent |= {name.replace("_", "-"): value for name, value in headers.items()}
    with closing(http.client.HTTPConnection(address.netloc)) as connection:
        connection.request(
            method or ("GET" if form is None else "POST"),
            address.path + route,
            form and urlencode(form),
            {name: value for name, value in sent.items() if value is not None},
        )
        reply = connection.getresponse()
        text = reply.read().decode()
    cookie = reply.headers.get("Set-Cookie", "").partition(";")[0]
    return SimpleNamespace(status=reply.status, text=text, headers=reply.headers, cookie=cookie)


def listening(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return [one.laddr.ip for one in connections if one.status == "LISTEN"]


def new_room(server):
    opened = request("POST", f"{server.url}api/rooms", {})
    return Room(server.url, opened["code"], opened["key"])


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    home = tmp_path_factory.mktemp("laptop")
    with serving.serve(env={"ODDICE_HOME": str(home)}, tables=False) as server:
        server.home = home
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def host(laptop, monkeypatch):
    """Commands that a test runs share the server's folder."""
    monkeypatch.setenv("ODDICE_HOME", str(laptop.home))
    yield laptop
    ask(laptop, "host", {"do": "alone"})
    password.require()
    password.path().unlink(missing_ok=True)


@pytest.mark.parametrize(
    ("peer", "name", "version", "expected"),
    [
        ("127.0.0.1", "127.0.0.1:8866", "HTTP/1.1", True),
        ("127.0.0.1", "localhost:8866", "HTTP/1.1", True),
        ("::1", "[::1]:8866", "HTTP/1.1", True),
        ("10.1.0.23", "127.0.0.1:8866", "HTTP/1.1", False),
        ("127.0.0.1", "localhost.elsewhere.test:8866", "HTTP/1.1", False),
        ("127.0.0.1", "127.0.0.1.elsewhere.test", "HTTP/1.1", False),
        ("127.0.0.1", "127.0.0.1:8866", "HTTP/1.0", False),
    ],
)
def test_who_is_at_this_computer(peer, name, version, expected):
    asked = HTTPServerRequest(
        start_line=RequestStartLine("GET", "/host", version), headers=HTTPHeaders({"Host": name})
    )
    asked.remote_ip = peer
    assert is_at_this_computer(asked) is expected


VISITORS = [
    {"Host": "elsewhere.test"},
    {"X_Forwarded_For": "127.0.0.1"},
    {"X_Forwarded_Host": "school.test"},
    {"Forwarded": "for=127.0.0.1"},
    {"X_Real_IP": "127.0.0.1"},
    {"Via": "1.1 filter"},
]
OTHER_PAGES = [
    {"Origin": "http://elsewhere.test"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
    {"Origin": None},
    {"Sec_Fetch_Site": "same-site"},
    {"Sec_Fetch_Site": "cross-site"},
]


@pytest.mark.parametrize("headers", VISITORS + OTHER_PAGES, ids=str)
def test_no_visitor_and_no_other_page_changes_anything(host, headers):
    room, secret = new_room(host), password.to_show()
    for action in ("class", "open", "renew", "close", "recover"):
        reply = ask(host, "host", {"do": action, "code": room.code}, **headers)
        assert (reply.status, reply.cookie) == (403, "")
        assert room.code not in reply.text and secret not in reply.text
    assert listening(host) == ["127.0.0.1"] and password.current() == secret
    assert not password.is_waived()
    assert room.call("GET", "desk")


def test_only_the_host_sees_the_page_and_no_site_can_frame_it(host):
    room, secret = new_room(host), password.to_show()
    own = ask(host, "host?do=class")
    assert room.code in own.text and secret in own.text and listening(host) == ["127.0.0.1"]
    assert "frame-ancestors 'none'" in own.headers.get_all("Content-Security-Policy")
    assert own.headers["Cache-Control"] == "no-store" and "For a class" in ask(host, "").text
    for headers in VISITORS:
        reply = ask(host, "host", **headers)
        assert reply.status == 403 and f"{host.url}host" in reply.text
        assert room.code not in reply.text and secret not in reply.text
        assert "For a class" not in ask(host, "", **headers).text


@pytest.mark.linux
def test_for_a_class_lets_devices_in_and_switching_back_puts_them_out(host):
    room, port = new_room(host), urlsplit(host.url).port
    public = f"http://{network.network_host('0.0.0.0')}:{port}/"

    async def lesson():
        own = await LightClient(host.url).open("explain")
        for _ in range(2):
            assert ask(host, "host", {"do": "class"}).status == 303
        assert listening(host) == ["0.0.0.0"]
        assert room.call("GET", "desk")["link"] == f"{public}join/{room.code}"
        assert f"{public}check/device" in ask(host, "check/it-note").text
        student = await LightClient(f"http://127.0.0.2:{port}/").open("explain")
        for _ in range(2):
            assert ask(host, "host", {"do": "alone"}).status == 303
        with pytest.raises(ConnectionError):
            await student.drawing()
        await own.ask({"kind": "show"})
        await own.leave()

    run(lesson())
    assert listening(host) == ["127.0.0.1"]
    assert room.call("GET", "desk")["link"] == f"{host.url}join/{room.code}"
    assert f"Give your class this address: {public}" in host.log


@pytest.mark.linux
def test_a_port_that_is_taken_on_the_network_is_named_and_the_server_carries_on(host):
    port = urlsplit(host.url).port
    with socket.create_server(("127.0.0.2", port)):
        reply = ask(host, "host", {"do": "class"})
    assert reply.status == 400 and f"port {port} on the network" in reply.text
    assert listening(host) == ["127.0.0.1"] and "Only this computer" in ask(host, "host").text


def test_the_address_follows_a_laptop_that_joins_the_network_later(monkeypatch):
    adapter, heard = {"0.0.0.0": "127.0.0.1"}, []
    monkeypatch.setattr(network, "network_host", lambda host: adapter.get(host, host))

    async def morning():
        with closing(Reach("127.0.0.1", 0)) as reach:
            reach.start(lambda stream, _: stream.close())
            reach.on_change = lambda: heard.append(urlsplit(reach.public).hostname)
            await reach.choose(for_a_class=True)
            assert "on no network" in page.controls("/", reach, None, [])
            adapter["0.0.0.0"] = "10.1.0.23"
            await asyncio.gather(reach.follow_the_network(), reach.follow_the_network())
            assert f"A QR code for {reach.public}" in page.controls("/", reach, None, [])

    run(morning())
    assert heard == ["127.0.0.1", "10.1.0.23"]


def test_the_note_for_it_has_the_class_address_before_the_class_is_let_in(host):
    """The firewall's notice leads to it then."""
    public = f"http://{network.network_host('0.0.0.0')}:{urlsplit(host.url).port}/"
    note = ask(host, "check/it-note").text
    assert f"{public}check/device" in note and "Only this computer can reach" in note


def test_only_a_server_that_its_page_can_open_looks_ahead_to_another_address(monkeypatch):
    monkeypatch.setattr(network, "network_host", lambda host: host.replace("0.0.0.0", "10.1.0.23"))
    for root, expected in (("/", "10.1.0.23"), ("/dice/", "127.0.0.1")):
        with closing(Reach("127.0.0.1", 0, root)) as reach:
            assert urlsplit(reach.address_once_open()).hostname == expected


def test_a_choice_made_by_the_command_is_not_the_pages_to_undo():
    with closing(Reach("0.0.0.0", 0)) as reach:
        assert "For this computer only" not in page.controls("/", reach, None, [])
        with pytest.raises(oddice.OddiceError, match="command that started"):
            run(reach.choose(for_a_class=False))


def test_a_recovered_link_replaces_the_lost_one_and_students_keep_their_seats(host):
    room, other = new_room(host), new_room(host)
    ada = oddice.join_room(f"{host.url}join/{room.code}", "Ada")
    room.call("PATCH", "", {"link_kept": True})
    shown = Room(host.url, room.code, room.call("GET", "desk")["projector_key"])
    assert f"Code {room.code}, 1 student," in ask(host, "host").text
    link = ask(host, "host", {"do": "recover", "code": room.code}).headers["Location"]
    found = oddice.join_room(host.url + link[1:])
    assert [name for _, name in found.call("GET", "desk")["students"]] == ["Ada"]
    assert ada.call("GET")["nickname"] == "Ada" and other.call("GET", "desk")
    assert found.call("GET")["settings"]["link_kept"] is False
    for old in (room, shown):
        with pytest.raises(Refused, match="not in it"):
            old.call("GET", "projector")
    for code in ("AAAAAA", "", "<i>\x00"):
        reply = ask(host, "host", {"do": "recover", "code": code})
        assert reply.status == 404 and "No room has" in reply.text and "<i>" not in reply.text


def test_a_rooms_name_stays_text_on_the_page_and_in_a_terminal(host, capsys):
    code, name = new_room(host).code, "<img src=x>\x1b[2J"
    store = Store(f"sqlite:///{host.home}/rooms.sqlite")
    with closing(store), store.transaction() as db:
        db.exec_driver_sql("UPDATE rooms SET name = ? WHERE code = ?", (name, code))
    assert BeautifulSoup(ask(host, "host").text, "html.parser").bdi.text == name
    assert main(["recover"]) == 0
    assert re.search(f"{code} .* 0 students  <img src=x>\\?", capsys.readouterr().out)


def test_the_command_recovers_a_link_under_a_running_server(host, capsys, monkeypatch, tmp_path):
    room = new_room(host)
    assert main(["recover", room.code.lower(), f"--public-url={host.url[:-1]}"]) == 0
    found = oddice.join_room(capsys.readouterr().out.split()[-1])
    assert main(["recover", room.code, "--public-url=school"]) == main(["recover", "AAAAAA"]) == 1
    assert found.call("GET", "desk") and "AAAAAA" in capsys.readouterr().err
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("ODDICE_HOME", str(tmp_path))
        assert main(["recover"]) == 1 and str(tmp_path) in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_hosts_own_browser_reads_notes_and_keys_with_no_password(host):
    for choice in ("alone", "class"):
        ask(host, "host", {"do": choice})
        for route in FOR_TEACHERS:
            reply = ask(host, route)
            assert reply.status == 200 and "Lock notes" not in reply.text
            assert reply.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("headers", VISITORS, ids=str)
def test_keys_are_closed_to_a_visitor_even_where_no_class_was_chosen(host, headers):
    assert ask(host, "lessons/2/key", **headers).status == 403
    assert ask(host, "lessons/2/key", {"password": ""}, **headers).cookie == ""


def test_by_default_keys_are_at_no_address_even_with_a_rooms_key(host):
    lines = {"Likely wrong answers", "Working: ", "Worked answers"}
    assert all(any(line in ask(host, route).text for line in lines) for route in FOR_TEACHERS)
    key = request("POST", f"{host.url}api/rooms", {})["key"]
    ask(host, "host", {"do": "class"})
    routes = [
        *("", "room", "check", "lessons/2/KEY", "lessons/02/key", "lessons/2/%6Bey"),
        *papers.pages(),
        *(f"{route}/?password=" for route in FOR_TEACHERS),
        *(one.route for one in notebooks.built_in()),
        *(layout.asset_folder() + name for name in layout.assets()),
    ]
    replies = {one: ask(host, one, Authorization=f"Bearer {key}", **STUDENT) for one in routes}
    assert [r for r, reply in replies.items() if any(line in reply.text for line in lines)] == []
    assert {replies[route].status for route in FOR_TEACHERS} == {403}
    assert replies["lessons/2/worksheet"].status == 200
    assert ask(host, "lessons/2/key", method="HEAD", **STUDENT).status == 403
    assert ask(host, "lessons/2/key", Accept_Language="fr", **STUDENT).status == 403


def test_keys_are_open_only_from_open_until_close_and_keep_their_password(host, capsys):
    def status():
        return ask(host, "lessons/2/key", **STUDENT).status

    secret = password.to_show()
    assert (main(["keys", "open"]), status()) == (0, 200)
    assert "Students can read" in ask(host, "host").text
    assert (main(["keys", "close"]), status()) == (0, 403) and secret in capsys.readouterr().out
    assert (ask(host, "host", {"do": "open"}).status, status()) == (303, 200)
    assert (ask(host, "host", {"do": "close"}).status, status()) == (303, 403)
    password.path().unlink()
    assert status() == 403


def test_the_password_admits_a_browser_until_it_is_replaced_or_half_a_day_passes(host, capsys):
    assert main(["keys"]) == 0
    secret = password.current()
    assert main(["keys", "close"]) == 0 and capsys.readouterr().out.count(secret) == 2
    for wrong in ("", "-", secret[:-1], "é"):
        reply = ask(host, "lessons/2/key", {"password": wrong}, **STUDENT)
        assert (reply.status, reply.cookie) == (403, "") and "not the teachers" in reply.text
    given = ask(host, "lessons/2/key", {"password": secret.lower().replace("-", " ")}, **STUDENT)
    assert "HttpOnly" in given.headers["Set-Cookie"] and secret not in given.cookie
    notes = ask(host, "lessons/7/notes", Cookie=given.cookie, **STUDENT)
    assert (notes.status, notes.headers["Cache-Control"]) == (200, "no-store")

    def status_after(hours):
        then = time.time() - hours * 3600
        signed = create_signed_value(secret, "oddice-teacher", "keys", clock=lambda: then)
        cookie = f'oddice-teacher="{signed.decode()}"'
        return ask(host, "lessons/2/key", Cookie=cookie, **STUDENT).status

    assert (status_after(11), status_after(13)) == (200, 403)
    assert main(["keys", "new-password"]) == 0
    assert ask(host, "lessons/2/key", Cookie=given.cookie, **STUDENT).status == 403


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"dice\n"])
def test_a_damaged_password_keeps_the_keys_closed(host, content, capsys):
    password.path().write_bytes(content)
    cookie = f'oddice-teacher="{create_signed_value("", "oddice-teacher", "keys").decode()}"'
    assert ask(host, "lessons/2/key", Cookie=cookie, **STUDENT).status == 403
    reply = ask(host, "lessons/2/key", {"password": content.decode("latin-1")}, **STUDENT)
    assert reply.status == 403 and "damaged" in reply.text and "damaged" in ask(host, "host").text
    assert main(["keys"]) == 1 and "new-password" in capsys.readouterr().err
    ask(host, "host", {"do": "renew"})
    assert ask(host, "lessons/2/key", {"password": password.current()}, **STUDENT).cookie


def test_a_folder_that_cant_be_written_is_named(monkeypatch, tmp_path, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ODDICE_HOME", str(tmp_path / "file/home"))
    for action in ("close", "open", "new-password"):
        assert main(["keys", action]) == 1 and "can’t be written" in capsys.readouterr().err
    closed, *_, cause = commands.keys_for_a_class()
    assert "closed to students" in closed and "can’t be written" in cause


def test_behind_a_proxy_nobody_is_the_host_and_a_stored_password_holds(tmp_path):
    secret = (FIXTURES / "teachers-password.txt").read_text()
    (tmp_path / "teachers-password.txt").write_text(secret)
    options = {"prefix": "dice/", "env": {"ODDICE_HOME": str(tmp_path)}, "tables": False}
    public = "--public-url=http://school.test/dice/"
    with serving.serve(public, "--max-pages=0", **options) as server:
        for reply in (ask(server, "host"), ask(server, "host", {"do": "open"})):
            assert reply.status == 403 and "oddice recover" in reply.text
        assert ask(server, "lessons/2/key").status == 403
        given = ask(server, "lessons/2/key", {"password": secret})
        assert "Path=/dice/lessons/" in given.headers["Set-Cookie"]
        assert ask(server, "lessons/2/key", Cookie=given.cookie).status == 200


def test_a_room_that_has_ended_is_listed_as_such(host, capsys):
    code = new_room(host).code
    store = Store(f"sqlite:///{host.home}/rooms.sqlite")
    with closing(store), store.transaction() as db:
        db.exec_driver_sql("UPDATE rooms SET expires = ? WHERE code = ?", (time.time() - 9, code))
    assert f"Code {code}, 0 students, ended on" in ask(host, "host").text
    assert main(["recover"]) == 0 and f"{code}  ended 20" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("option", "prefix"), [("--host=127.0.0.1", ""), ("--base-url=/dice/", "dice/")]
)
def test_the_terminal_shows_the_password_once_others_can_come(tmp_path, option, prefix):
    options = {"prefix": prefix, "env": {"ODDICE_HOME": str(tmp_path)}, "tables": False}
    with serving.serve(option, "--max-pages=0", **options) as server:
        if not prefix:
            assert "password" not in server.log
            ask(server, "host", {"do": "class"})
        secret = serving.wait_until(lambda: re.search(r"password is (\S+)", server.log))[1]
        assert ask(server, "lessons/2/key", **STUDENT).status == 403
        assert ask(server, "lessons/2/key", {"password": secret}, **STUDENT).cookie
