"""The course, with other questions in it."""

import re
import sys
from contextlib import contextmanager
from dataclasses import replace

from oddice.course.lessons import lesson_2_fair_die as fair_die
from oddice.course.steps import Step


@contextmanager
def as_lesson_2(monkeypatch, title, question):
    """Whose questions a room marks by itself."""
    monkeypatch.setattr(fair_die, "steps", lambda: [Step("check-1", title, question)])
    monkeypatch.setattr(fair_die, "PLAN", replace(fair_die.PLAN, worksheet=[question]))
    _forget_the_course()
    try:
        yield
    finally:
        _forget_the_course()


def _forget_the_course():
    """Whatever has been worked out from its steps. A lesson's own numbers are slow, and stay."""
    for name, module in list(sys.modules.items()):
        if re.match(r"oddice\.(course(?!\.lessons\.)|rooms|widgets\.(lessons|projector))", name):
            for one in vars(module).values():
                if hasattr(one, "cache_clear") and one.__module__ == name:
                    one.cache_clear()
