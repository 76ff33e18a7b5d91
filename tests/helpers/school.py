import asyncio
import glob
import os
import shutil
import subprocess
import tempfile
import threading
from contextlib import closing, contextmanager

import pytest
import sqlalchemy as sa
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

import oddice
from oddice.app.serve import room_routes
from oddice.app.server.room_service import RoomService
from oddice.rooms.client import Room, request
from oddice.rooms.database import opening
from tests.helpers import serving


@pytest.fixture(scope="session")
def postgresql():
    """A server of our own, on loopback. PostgreSQL won't run as root."""
    found = shutil.which("initdb") or max(
        glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None
    )
    programs = os.path.dirname(serving.needs(found, "PostgreSQL"))
    user, port = "postgres" if os.geteuid() == 0 else None, serving.free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *words):
            command = [f"{programs}/{program}", "-D", f"{folder}/data", *words]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run(
            "initdb",
            "--auth=trust",
            "--username=test",
            "--no-sync",
            "--encoding=UTF8",
            "--locale=C",
        )
        run("pg_ctl", "start", "-o", f"-p {port} -F -h 127.0.0.1 -k {folder}")
        yield f"postgresql+psycopg://test@127.0.0.1:{port}/postgres"
        run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.linux)])
def database(request, tmp_path):
    """The address of an empty one."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/rooms.sqlite"
    url = request.getfixturevalue("postgresql")
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as db:
        db.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return url.replace("+psycopg", "")


class School:
    def __init__(self, url, service, home):
        self.url, self.service, self.home = url, service, home
        self.teacher = self.open()

    def open(self):
        return Room(self.url, *request("POST", f"{self.url}api/rooms", {}).values())

    def join(self, name, room=None):
        return oddice.join_room(f"{self.url}join/{(room or self.teacher).code}", name)

    def on_loop(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.service.loop).result(10)

    def set(self, **settings):
        self.teacher.call("PATCH", "", settings)

    @property
    def rolls(self):
        return len(self.teacher.rolls().records)

    @property
    def files(self):
        return b"".join(path.read_bytes() for path in self.home.iterdir())

    @contextmanager
    def unopenable(self):
        self.service.database._store.close()
        self.service.database._store, path = None, self.home / "rooms.sqlite"
        kept = path.read_bytes()
        path.write_bytes(b"not a database" * 99)
        yield
        path.write_bytes(kept)

    def limit_pages(self, pages):
        """SQLite then fails just as it does on a full disk."""
        with closing(self.service.database._store._engine.raw_connection()) as connection:
            connection.execute(f"PRAGMA max_page_count={pages}")


def _tune_without_waiting(connection, record, tune=opening._tune_sqlite):
    """Waiting for the disk matters only in a power cut."""
    tune(connection, record)
    connection.execute("PRAGMA synchronous=OFF")


@pytest.fixture
def school(tmp_path, monkeypatch):
    # A name that would be misread in a URL. Windows allows no question mark.
    home = tmp_path / ("what# 100%41" if os.name == "nt" else "what? 100%41")
    sockets = bind_sockets(0, "127.0.0.1")
    url = f"http://127.0.0.1:{sockets[0].getsockname()[1]}/"
    monkeypatch.setattr("oddice.app.server.database.data_dir", lambda: home)
    monkeypatch.setattr(opening, "_tune_sqlite", _tune_without_waiting)
    monkeypatch.setenv("ODDICE_SERVER", url)
    monkeypatch.delenv("ODDICE_DATABASE_URL", raising=False)
    service, done = RoomService(url, behind_proxy=False), threading.Event()

    async def serve():
        service.loop = asyncio.get_running_loop()
        routes = [("/" + path, *rest) for path, *rest in room_routes(service)]
        server = HTTPServer(Application(routes, base_url="/"))
        server.add_sockets(sockets)
        await asyncio.to_thread(done.wait)
        server.stop()
        await server.close_all_connections()

    thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    try:
        yield School(url, service, home)
    finally:
        done.set()
        thread.join()
        service.database.close()
