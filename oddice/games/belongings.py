"""What a user's strategy carries with it: its own code, and its random generators."""

from __future__ import annotations

import dis
import gc
import random
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeAlias

import numpy as np

Source: TypeAlias = "random.Random | np.random.RandomState | np.random.BitGenerator"
CachedFunction = type(cache(len))

_BESIDE_NUMPY = str(Path(np.__file__).parents[1])
_HOLDERS = ("builtins", "collections", "functools", "oddice", "types")


def is_users(names: Mapping[str, Any]) -> bool:
    """Whether a module's `names` come from a notebook or the user's own file, not a library."""
    package, file = _package(names.get("__name__")), str(names.get("__file__"))
    is_installed = "-packages" in file or file.startswith(_BESIDE_NUMPY)
    is_library = is_installed or package == "oddice" or package in sys.stdlib_module_names
    return package == "__main__" or not is_library


def shared_sources() -> tuple[Source, Source]:
    """The generators behind the functions of `random` and of `np.random`."""
    return random.random.__self__, np.random.random.__self__  # type: ignore[attr-defined]


def sources(strategies: object) -> list[Source]:
    """The shared generators, and then all that the `strategies` can reach, in a steady order."""
    found = list(shared_sources())
    seen: dict[int, object] = {id(source): source for source in found}
    waiting = [strategies]
    while waiting:
        one = waiting.pop()
        if id(one) in seen or isinstance(one, random.SystemRandom):
            continue
        seen[id(one)] = one
        if isinstance(one, random.Random | np.random.RandomState | np.random.BitGenerator):
            found.append(one)
        else:
            waiting += filter(gc.is_tracked, _parts(one))
    return found


def reseed(source: Source, seed: np.random.SeedSequence) -> None:
    if isinstance(source, random.Random):
        source.seed(seed.generate_state(4).tobytes())
    elif isinstance(source, np.random.RandomState):
        source.set_state(("MT19937", seed.generate_state(624).astype(np.uint32), 624, 0, 0.0))
    else:
        source.state = type(source)(seed).state


@contextmanager
def borrowed(generators: Sequence[Source]) -> Iterator[None]:
    """Afterwards each of the `generators` carries on from where it was."""
    states = list(map(_state, generators))
    try:
        yield
    finally:
        for source, state in zip(generators, states, strict=True):
            if isinstance(source, random.Random):
                source.setstate(state)
            elif isinstance(source, np.random.RandomState):
                source.set_state(state)
            else:
                source.state = state


def _state(source: Source) -> Any:
    if isinstance(source, random.Random):
        return source.getstate()
    return source.get_state() if isinstance(source, np.random.RandomState) else source.state


def _parts(one: Any) -> list[object]:
    """What it holds. A library's insides are left alone, or one widget would lead to everything."""
    if isinstance(one, np.random.Generator):
        return [one.bit_generator]
    if isinstance(one, FunctionType):
        names = one.__globals__
        used = map(names.get, _globals_in(one.__code__)) if is_users(names) else ()
        return [one.__closure__, one.__defaults__, one.__kwdefaults__, vars(one), *used]
    if isinstance(one, ModuleType):
        held = vars(one).items() if is_users(vars(one)) else ()
        return [value for name, value in held if not name.startswith("__")]
    if isinstance(one, type):
        return [*vars(one).values(), *one.__bases__] if _is_users_class(one) else []
    if isinstance(one, CachedFunction):
        return [one.__wrapped__]
    if _package(type(one).__module__) in _HOLDERS or _is_users_class(type(one)):
        return [*gc.get_referents(one), getattr(one, "__dict__", None)]
    return []


def _globals_in(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _globals_in(step.argval)


def _is_users_class(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    return module is None or is_users(vars(module))


def _package(module: object) -> str:
    return str(module).partition(".")[0]
