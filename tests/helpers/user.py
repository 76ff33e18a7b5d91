"""Uses a widget as a browser would, without one."""

import csv
import io
import json
from base64 import b64decode, b64encode
from functools import lru_cache

from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser


@lru_cache(maxsize=8)
def parsed(html):
    return BeautifulSoup(html, "html.parser")


@lru_cache(maxsize=8)
def skimmed(html):
    """Many times quicker than `parsed`, for what nearly every test does."""
    return LexborHTMLParser(str(html))


def copied(value):
    return json.loads(json.dumps(value))


def drawn_fields(form):
    def chosen(menu):
        return (menu.select_one("[selected]") or menu.option)["value"]

    texts = {entry["name"]: entry.get("value", "") for entry in form.select("input[name]")}
    return texts | {menu["name"]: chosen(menu) for menu in form.select("select[name]")}


class User:
    """Tabs of one device share a `shelf`. Each hears of the others' changes only when told to."""

    def __init__(self, widget, shelf=None, **hello):
        self.widget, self._seq = widget, 0
        self._view = f"view{id(self)}"
        self.stored, self.shelf = None, {} if shelf is None else shelf
        self._known, self._hello = copied(self.shelf), hello
        publish = widget._publish

        def published(html, signal, whole=False):
            self.stored = signal.get("store", self.stored)
            for name, value in copied(signal.get("shelf", {})).items():
                for items in (self.shelf, self._known):
                    items.pop(name, None) if value is None else items.update({name: value})
            publish(html, signal, whole)

        widget._publish = published
        self.deliver({"kind": "hello", "shelf": copied(self.shelf), **hello})

    def reopened(self, widget, **hello):
        """Another page on this device, as after a reload or in a new tab."""
        return User(widget, self.shelf, **self._hello | {"saved": self.stored} | hello)

    def hear_other_tabs(self):
        names = sorted(self.shelf.keys() | self._known.keys())
        news = {n: self.shelf.get(n) for n in names if self.shelf.get(n) != self._known.get(n)}
        self._known = copied(self.shelf)
        return self.deliver({"kind": "shelf", "items": copied(news)})

    def deliver(self, message):
        self.widget._receive(message)
        assert "went wrong on our side" not in self.widget._html
        return self

    @property
    def page(self):
        return parsed(self.widget._html)

    @property
    def text(self):
        return self.page.get_text(" ")

    def action(self, label):
        for button in skimmed(self.widget._html).css("[data-click]"):
            if (button.attrs.get("aria-label") or button.text()).startswith(label):
                return button.attrs["data-click"]
        return None

    def send(self, action, value=None):
        self._seq += 1
        sends_a_form = value is None and "data-with" in self.widget._html
        for button in skimmed(self.widget._html).css("[data-with]") if sends_a_form else ():
            if button.attrs["data-click"] == action:
                value = drawn_fields(self.page.select_one(button.attrs["data-with"]))
        self.last = {"view": self._view, "seq": self._seq, "action": action, "value": value}
        return self.deliver(self.last)

    def click(self, *labels):
        for label in labels:
            assert self.action(label), f"{label} is not offered in: {self.text}"
            self.send(self.action(label))
        return self

    def submit(self, **fields):
        form = skimmed(self.widget._html).css_first(f"[name={next(iter(fields))}]")
        while form.tag != "form":
            form = form.parent
        return self.send(form.attrs["data-submit"], fields)

    def wait(self):
        return self.deliver({"kind": "tick", "count": self.widget._signal["count"]})


def upload(user, data, name="rolls.csv"):
    action = user.page.select_one("[data-files]")["data-files"]
    return user.send(action, {"files": [[name, b64encode(data).decode()]]})


def lines(teacher):
    return [row.get_text("|", strip=True) for row in teacher.page.select("tbody tr")]


def drop(teacher, *files):
    sent = {"files": [[f"file{n}", b64encode(f).decode()] for n, f in enumerate(files)]}
    return teacher.send(teacher.page.select_one("[data-files]")["data-files"], sent)


def downloaded(teacher, label):
    return b64decode(teacher.click(label).widget._signal["download"]["data"])


def table(teacher, label):
    return list(csv.DictReader(io.StringIO(downloaded(teacher, label).decode("utf-8-sig"))))


def chooser(user, label):
    return user.page.find("span", string=label).find_next("select")


def choose(user, label, value):
    return user.send(chooser(user, label)["data-change"], str(value))


def switch(user, language):
    return user.deliver({"kind": "language", "languages": [language]})
