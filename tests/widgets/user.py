"""Uses a widget as a browser would, without one."""

from functools import lru_cache

from bs4 import BeautifulSoup


@lru_cache(maxsize=8)
def parsed(html):
    return BeautifulSoup(html, "html.parser")


def drawn_fields(form):
    def chosen(menu):
        return (menu.select_one("[selected]") or menu.option)["value"]

    texts = {entry["name"]: entry.get("value", "") for entry in form.select("input[name]")}
    return texts | {menu["name"]: chosen(menu) for menu in form.select("select[name]")}


class User:
    def __init__(self, widget, **hello):
        self.widget, self._seq = widget, 0
        self._view = f"view{id(self)}"
        self.stored = None
        self.deliver({"kind": "hello", **hello})

    def deliver(self, message):
        self.widget._receive(message)
        self.stored = self.widget._signal.get("store", self.stored)
        assert "went wrong on our side" not in self.widget._html
        return self

    @property
    def page(self):
        return parsed(self.widget._html)

    @property
    def text(self):
        return self.page.get_text(" ")

    def action(self, label):
        buttons = self.page.select("[data-click]")
        return next(
            (
                b["data-click"]
                for b in buttons
                if b.get("aria-label", b.get_text()).startswith(label)
            ),
            None,
        )

    def send(self, action, value=None):
        self._seq += 1
        sends_a_form = value is None and "data-with" in self.widget._html
        for button in self.page.select("[data-with]") if sends_a_form else ():
            if button["data-click"] == action:
                value = drawn_fields(self.page.select_one(button["data-with"]))
        self.last = {"view": self._view, "seq": self._seq, "action": action, "value": value}
        return self.deliver(self.last)

    def click(self, *labels):
        for label in labels:
            assert self.action(label), f"{label} is not offered in: {self.text}"
            self.send(self.action(label))
        return self

    def submit(self, **fields):
        entry = self.page.select_one(f"[name={next(iter(fields))}]")
        return self.send(entry.find_parent("form")["data-submit"], fields)

    def wait(self):
        return self.deliver({"kind": "tick", "count": self.widget._signal["count"]})
