"""Pages with a direct line to the server, as in a worker."""

import asyncio
import json
from contextlib import contextmanager

from oddice.widgets.runtime.context import Context, open_page
from tests.helpers.user import User


class Line:
    address = "127.0.0.1"

    def __init__(self, school=None):
        self.school, self.told = school, []

    def tell(self, message):
        self.told.append(message)

    def ask(self, request):
        answering = self.school.service.answer_page(self, json.loads(json.dumps(request)))
        return json.loads(json.dumps(self.school.on_loop(answering)))


class Page(User):
    def __init__(self, school, make, **hello):
        self.line = Line(school)
        self._context = Context(server=school.url, ask_server=self.line.ask)
        with self._open():
            widget = make()
        super().__init__(widget, **hello)

    @contextmanager
    def _open(self):
        token = open_page.set(self._context)
        yield
        open_page.reset(token)

    def deliver(self, message):
        with self._open():
            return super().deliver(message)

    @property
    def has_news(self):
        self.line.school.on_loop(asyncio.sleep(0.01))
        return bool(self.line.told)

    def hear(self):
        assert self.has_news
        while self.line.told:
            self.deliver(self.line.told.pop())
        return self

    @property
    def polls(self):
        return self.widget._signal["wait"] is not None
