"""Commands that hosts have scripted, and addresses that teachers have printed, keep working."""

import argparse
import json
from unittest import mock

from oddice.app import cli
from oddice.app.pages import notebooks
from tests.helpers.paths import FIXTURES
from tests.helpers.serving import fetch

RELEASED = json.loads((FIXTURES / "commands-and-addresses.json").read_text("utf-8"))


def commands():
    """Each command's arguments, with how many words each takes."""
    with mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True) as parse:
        cli.main(["serve"])
    parser = parse.call_args.args[0]
    (listed,) = (one for one in parser._actions if isinstance(one.choices, dict))
    return {
        f"{command} {word}".strip(): action.nargs
        for command, one in {"": parser, **listed.choices}.items()
        for action in one._actions
        for word in action.option_strings or [action.dest]
        if action is not listed
    }


def test_every_released_command_keeps_its_flags():
    assert RELEASED["commands"].items() - commands().items() == set()


def test_every_released_address_opens(server):
    routes = {page.route: page.path.name for page in notebooks.built_in()}
    assert RELEASED["pages"].items() - routes.items() == set()
    addresses = [*RELEASED["pages"], *RELEASED["addresses"]]
    assert [one for one in addresses if fetch(server.url + one)[0] != 200] == []
