"""Sharing a series of games among new processes, which loky starts alike on every system."""

from __future__ import annotations

import hashlib
import io
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from types import ModuleType
from typing import Any, TypeVar

import cloudpickle
import loky

from oddice.base.errors import InvalidInput, OddiceError
from oddice.base.terminal import end_with, progress_bar
from oddice.games.belongings import CachedFunction, is_users, shared_sources

R = TypeVar("R")

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_parcel = b""
"""In a worker, the pickle of what it plays."""


class Remembers(Exception):
    """Playing changed the strategies, so their copies in the workers would grow apart."""


class _Failed(Exception):
    """Its arguments are the game's number and the worker's traceback."""


def share_out(play: Callable[[range], list[R]], games: int, workers: int) -> list[R]:
    """What `play` makes of the games' numbers, in order. No worker outlives the call."""
    try:
        return _gather(_pack(play), games, min(workers, loky.cpu_count()))
    except _Failed as failure:
        number, report = failure.args
    except loky.BrokenProcessPool as error:
        raise OddiceError(
            "A worker ended in the middle of its games, perhaps for want of memory."
            " Try fewer workers."
        ) from error
    # Playing that game again here raises its error with live frames, and the notebook's own lines.
    play(range(number, number + 1))
    raise OddiceError(f"Game {number + 1} fails only in a worker, so try workers=1.\n\n{report}")


def _gather(parcel: bytes, games: int, workers: int) -> list[Any]:
    pool = loky.ProcessPoolExecutor(
        workers, initializer=_start, initargs=(parcel, os.getpid()), env=_ONE_THREAD
    )
    results = []
    try:
        with progress_bar("Playing") as show:
            for batch in [pool.submit(_play, numbers) for numbers in _batches(games, workers)]:
                results += batch.result()
                show(len(results) / games)
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()
    return results


def _batches(games: int, workers: int) -> Iterator[range]:
    """They shrink towards the end, so that the workers finish together."""
    done = 0
    while done < games:
        size = 1 + min(games // 20, (games - done) // 3) // workers
        yield range(done, done + size)
        done += size


def _start(parcel: bytes, parent: int) -> None:
    global _parcel
    _parcel = parcel
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(parent)


@cache
def _unpacked() -> tuple[Callable[[range], list[Any]], bytes]:
    play = pickle.loads(_parcel)
    # A class gains an attribute when its first instance is pickled.
    _fingerprint(play)
    return play, _fingerprint(play)


def _play(numbers: range) -> list[Any]:
    results: list[Any] = []
    try:
        play, before = _unpacked()
    except Exception:
        raise _Failed(numbers.start, traceback.format_exc()) from None
    try:
        for number in numbers:
            results += play(range(number, number + 1))
    except BaseException:
        raise _Failed(number, traceback.format_exc()) from None
    finally:
        if _fingerprint(play) != before:
            raise Remembers
    return results


def _fingerprint(play: object) -> bytes:
    try:
        return hashlib.sha256(_pack(play)).digest()
    except InvalidInput:
        raise Remembers from None


def _pack(play: object) -> bytes:
    """The user's own modules go as they are now, whatever their files have come to say."""
    own = {
        module
        for module in list(sys.modules.values())
        if type(module) is ModuleType
        and str(vars(module).get("__file__")).endswith(".py")
        and is_users(vars(module))
        and module.__name__ in sys.modules.keys() - cloudpickle.list_registry_pickle_by_value()
    }
    file = io.BytesIO()
    for module in own:
        cloudpickle.register_pickle_by_value(module)
    try:
        _Pickler(file).dump(play)
    except Exception as error:
        raise InvalidInput(
            f"A strategy uses something that can't be copied to a worker: {error}."
            " Do without it, or play with workers=1."
        ) from error
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """It leaves caches behind, and takes a shared generator to mean the worker's own."""

    def reducer_override(self, one: Any) -> Any:
        kind = type(one)
        for index, source in enumerate(shared_sources()):
            if one is source:
                return _shared_source, (index,)
        if kind is CachedFunction and not _is_a_librarys(one):
            return _cached, (one.__wrapped__, one.cache_parameters())
        if kind.__module__.startswith("oddice.") and (worked_out := _cached_properties(kind)):
            make, arguments, state, *rest = one.__reduce_ex__(pickle.HIGHEST_PROTOCOL)
            return make, arguments, {k: state[k] for k in state if k not in worked_out}, *rest
        return super().reducer_override(one)


def _is_a_librarys(function: Any) -> bool:
    names = getattr(sys.modules.get(function.__module__), "__dict__", {})
    return names.get(getattr(function, "__name__", "")) is function and not is_users(names)


def _cached_properties(kind: type) -> set[str]:
    return {name for name in dir(kind) if isinstance(getattr(kind, name, None), cached_property)}


def _cached(function: Callable[..., R], parameters: dict[str, Any]) -> Callable[..., R]:
    return lru_cache(**parameters)(function)  # type: ignore[no-any-return]


def _shared_source(index: int) -> object:
    return shared_sources()[index]
