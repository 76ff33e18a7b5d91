"""The kinds of record, and the shape of their data. docs/developer/formats.md explains them.

A shape is a type, a list of one shape, a tuple of alternatives, or a dict. In a dict, a name that
ends in "?" may be missing, and "*" stands for any names.
"""

import math
import re
from typing import Any

MAX_TEXT = 2000
MAX_LONG_TEXT = 150_000
_MAX_ITEMS = 500
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class Long(str):
    """Text that may be as long as a saved game."""


_ASKED = {"variant": int, "among?": int, "kind?": str, "wording?": str}
"""Only a question that the course doesn't have brings its author's words."""
_VERDICT = {"right?": bool, "reply?": str, "slip?": str, "kept?": bool, "unchecked?": bool}
_STEP = {
    "id": str,
    "title?": str,
    "check?": int,
    "extra?": bool,
    "marked?": bool,
    "slots?": [{"key": str, "kind": str}],
}
_COUNTS = {"*": int}
_ROLLED = {"dice": int, "sides": int, "values": str, "scored": str}

KINDS: dict[str, dict[str, Any]] = {
    # A lesson as a whole
    "name": {"name": str},
    "link": {"tailoring": Long},
    "outline": {"title?": str, "steps": [_STEP]},
    "place": {"task?": bool},
    "followed": {"times": int},
    # Questions and predictions
    "asked": _ASKED,
    "hint": _ASKED,
    "solution": _ASKED,
    "try": _ASKED | {"text?": str, "option?": int} | _VERDICT,
    "grade": {"mark?": int, "comment": str, "read": [str]},
    "prediction": {
        "wording?": str,
        "options?": [str],
        "option?": int,
        "hands?": [int],
        "number?": float,
        "bars?": _COUNTS,
        "text?": str,
    },
    # Experiments
    "batch": {"size": int, "seed": [int], "pool?": str, "kept_out?": bool},
    "typed": {"faces": [int], "pool?": str},
    "tapped": {"value": int, "cell?": int, "pool?": str, "kept_out?": bool},
    "taken_back": {"id": str},
    "pooled": {"name": str, "results": [(bool, float, str)], "counts": [int], "exact": [float]},
    "sample": {"*": [(int, [int])]},
    # A lesson's other tasks
    "done": {"count": int},
    "dice": {"faces": [int]},
    "cells": {"cells": [int], "checked": bool},
    "row": {"row": int},
    "colours": {"red": [bool]},
    "design": {"tool": int, "marked": [int], "goes": int, "least": int, "tested": bool},
    "switch": {"kept_out": bool},
    "call": {"red": bool},
    "again": {},
    "moves": {"moves": [str], "shown?": bool},
    "file": {"name?": str, "data": Long},
    "choices": {"file": str, "choices": Long},
    "selection": {"file": str, "selection": Long, "unsure?": bool},
    "counts": {
        "name?": str,
        "results": _COUNTS,
        "faces": _COUNTS,
        "rolled?": _ROLLED,
        "room?": bool,
        "other?": bool,
    },
    "rolled": _ROLLED,
    "tally": _COUNTS,
    # Practice
    "round": {"skills": [str], "seed": int, "level?": int},
    "question": {"round": str, "kind": str, "wording": str, "key": str, "digest": str},
    "retired": {},
    # A test
    "answer": {"text?": str, "option?": int},
    # A question that was sent to a room
    "guess": {"chance": float},
    "trials": {"way": str, "results": [int]},
    # The dice lab
    "run": {"dice": int, "weights": [str], "plain": bool},
    "results": {"packed": [Long], "last": [int]},
    "cleared": {},
    # Games
    "game": {"save": Long, "options": {"*": (bool, str)}, "by": str, "n": int, "after": _COUNTS},
    "result": {
        "game": str,
        "rules?": {"*": (int, [int])},
        "players": [str],
        "totals": [int],
        "winners": [int],
    },
}


def fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, dict):
        return type(value) is dict and len(value) <= _MAX_ITEMS and _fields_fit(value, shape)
    if isinstance(shape, list):
        is_a_list = type(value) is list and len(value) <= _MAX_ITEMS
        return is_a_list and all(fits(item, shape[0]) for item in value)
    if isinstance(shape, tuple):
        return any(fits(value, one) for one in shape)
    if shape in (str, Long):
        most = MAX_LONG_TEXT if shape is Long else MAX_TEXT
        return type(value) is str and len(value) <= most and not _NOT_TEXT.search(value)
    if shape is bool:
        return type(value) is bool
    if type(value) is float:
        return shape is float and math.isfinite(value)
    # A browser rounds any larger number.
    return type(value) is int and abs(value) <= 2**53


def _fields_fit(fields: dict[str, Any], shape: dict[str, Any]) -> bool:
    if "*" in shape:
        return all(fits(name, str) and fits(value, shape["*"]) for name, value in fields.items())
    shapes = {name.removesuffix("?"): one for name, one in shape.items()}
    needed = {name for name in shape if not name.endswith("?")}
    is_whole = needed <= fields.keys() <= shapes.keys()
    return is_whole and all(fits(value, shapes[name]) for name, value in fields.items())
