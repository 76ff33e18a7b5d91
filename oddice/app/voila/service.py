"""Voilà's settings and routes, for a server that has pages for it."""

# mypy: allow-untyped-calls

import logging
import os
from pathlib import Path
from typing import Any

from jupyter_server.auth.identity import IdentityProvider, User
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration

from oddice.app.pages.notebooks import Page
from oddice.app.voila import channels, dashboard
from oddice.app.voila.folder import Folder
from oddice.app.voila.kernels import Kernels, OwnKernel
from oddice.rooms.own_lessons import OwnLesson

_IDLE = 2 * 60 * 60


class Anonymous(IdentityProvider):
    """Jupyter would give each visitor a lasting cookie, which nothing here needs."""

    def get_user(self, handler: RequestHandler) -> User:
        return User("visitor")


class Publisher:
    """Serves `pages` and the notebooks in `own_pages`, each visit with a kernel of its own."""

    def __init__(self, pages: list[Page], own_pages: Path | None, root: str, scratch: str) -> None:
        self._folder = Folder(own_pages) if own_pages else None
        voila = _voila(root, scratch)
        self.settings: dict[str, Any] = voila.init_settings()
        self.kernels: Kernels = voila.kernel_manager
        self.routes = [*channels.routes(), *dashboard.routes(pages, self._folder)]

    def own_pages(self) -> list[Page]:
        return self._folder.pages() if self._folder else []

    def own_lessons(self) -> dict[str, OwnLesson]:
        return self._folder.lessons() if self._folder else {}

    async def tend(self) -> None:
        """Until it is cancelled, which ends the kernels."""
        try:
            await self.kernels.tend()
        finally:
            await self.kernels.shutdown_all(now=True)


def _voila(root: str, scratch: str) -> Any:
    config = Config()
    config.VoilaConfiguration.update(
        multi_kernel_manager_class=Kernels,
        kernel_spec_manager_class=OwnKernel,
        allow_template_override="NO",
        allow_theme_override="NO",
        http_keep_alive_timeout=120,
    )
    config.MappingKernelManager.update(cull_idle_timeout=_IDLE, cull_connected=True)
    # Sockets in a private folder are safer than ports, but their paths must be short.
    if os.name == "posix" and len(scratch) < 45:
        config.KernelManager.transport = "ipc"
    voila = Voila(config=config, base_url=root, root_dir=scratch, log_level=logging.ERROR)
    voila.identity_provider_class = Anonymous
    voila.connection_dir = scratch
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.template_paths = [str(Path(__file__).parent / "template")]
    return voila
