"""What the processes that run pages, workers and kernels alike, inherit from the server."""

import os

from oddice.base import catalogues

_SECRET_PREFIXES = ("ODDICE_DATABASE_URL", "PG", "JUPYTERHUB_API_TOKEN", "JPY_API_TOKEN")


def environment() -> dict[str, str]:
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(_SECRET_PREFIXES)
    }
    return kept | catalogues.inherited() | {"OPENBLAS_NUM_THREADS": "1"}
