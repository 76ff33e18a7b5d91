import glob
import os
import shutil
import subprocess
import tempfile

import pytest
import sqlalchemy as sa

from tests import serving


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
        run("pg_ctl", "start", "-o", f"-p {port} -h 127.0.0.1 -k {folder}")
        yield f"postgresql+psycopg://test@127.0.0.1:{port}/postgres"
        run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The address of an empty one."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/rooms.sqlite"
    url = request.getfixturevalue("postgresql")
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as db:
        db.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return url.replace("+psycopg", "")
