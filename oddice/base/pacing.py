"""Lets a long computation give way to other work, where its host has any."""

from collections.abc import Callable

hosts: list[Callable[[], None]] = []


def give_way() -> None:
    for wait in hosts:
        wait()
