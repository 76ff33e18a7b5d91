"""JupyterHub runs the students' kernels. oddice is a service that holds the rooms.

Set ODDICE_PUBLIC_HUB to the hub's address and ODDICE_DATABASE_URL to the rooms' PostgreSQL
database. Add your school's own authenticator and spawner.
"""

import os
import sys

c = get_config()  # noqa: F821

public = os.environ["ODDICE_PUBLIC_HUB"].rstrip("/") + "/services/oddice/"
port = os.environ.get("ODDICE_PORT", "8866")
oddice = [sys.executable, "-m", "oddice"]

c.JupyterHub.services = [
    {
        "name": "oddice",
        "url": f"http://127.0.0.1:{port}",
        "command": [*oddice, "serve", "--no-browser", f"--port={port}", f"--public-url={public}"],
        # Only the service gets the database's password. No student's server does.
        "environment": {"ODDICE_DATABASE_URL": os.environ["ODDICE_DATABASE_URL"]},
    }
]

# Each student gets their own copy of the notebooks, which is never written over.
c.Spawner.cmd = [
    "sh",
    "-c",
    'oddice lab --copy-only "$HOME/notebooks" && exec jupyterhub-singleuser',
]
c.Spawner.default_url = "/lab/tree/notebooks/home.ipynb"
