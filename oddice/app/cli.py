"""The `oddice` command."""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import oddice
from oddice.app import lab
from oddice.app.start import start, started
from oddice.base import catalogues, po
from oddice.base.errors import InvalidInput, OddiceError, quote, whole
from oddice.base.terminal import progress_bar, say
from oddice.base.words import counted, listed
from oddice.inverted.card import Card
from oddice.inverted.rules import Rules
from oddice.inverted.solver import builders, precompute, solutions, storage
from oddice.sheets.choices import Choices, Role
from oddice.sheets.reading import read_file
from oddice.sheets.selection import VALUES

_LEFT_OUT = (
    "The zip for Windows leaves out JupyterLab, Voilà, PostgreSQL, more languages and building"
    " the site. For those, install oddice as its README says."
)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    options = _parser().parse_args(words)
    try:
        options.run(options)
    except (OddiceError, OSError) as error:
        print(f"oddice: {error}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        print(f"oddice: That needs {error.name}, which is not here. {_LEFT_OUT}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="oddice",
        description="Probability through two dice games. With no command, serves the dashboards.",
    )
    parser.add_argument("--version", action="version", version=oddice.__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, words: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=words, description=words)
        added.set_defaults(run=run)
        return added

    languages: dict[str, Any] = {
        "action": "append",
        "default": [],
        "type": Path,
        "metavar": "FILE.po",
        "help": "also offer this language; repeat it to add more",
    }
    add = command("serve", _serve, "serve the dashboards").add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 serves a class from the start")
    add("--port", type=int, help="default: 8866, or the next that is free")
    add("--no-browser", action="store_true")
    add("--base-url", metavar="PATH", help="a path prefix, such as /dice/")
    add(
        "--public-url", metavar="URL", default="", help="what students type, if a proxy is in front"
    )
    add("--max-pages", type=int, default=1000, metavar="N", help="open at once (default: 1000)")
    add("--max-kernels", type=int, default=60, metavar="N", help="Voilà's pages (default: 60)")
    add("--class-size", type=int, metavar="N", help="kernels to warm for Voilà (default: 32)")
    add("--pages", type=Path, metavar="FOLDER", help="also serve the notebooks in this folder")
    add("--voila", action="store_true", help="give the built-in pages Voilà's own front end too")
    add("--language", **languages)

    add = command("start", _start, "open the home page, and serve it if need be").add_argument
    add("--port", type=int, help="default: 8866, or the next that is free")

    add = command("recover", _recover, "list the rooms, or replace one's private link").add_argument
    add("code", nargs="?", metavar="CODE", help="the room whose private link is lost")
    add("--public-url", metavar="URL", default="", help="the server's address, for the link")

    add = command("keys", _keys, "show the teachers' password for notes and keys").add_argument
    add(
        "action",
        nargs="?",
        choices=["close", "open", "new-password"],
        help="open lets everyone read them without it, until close",
    )

    add = command("lab", _lab, "copy the notebooks to a folder and open JupyterLab").add_argument
    add("folder", type=Path, nargs="?", default=Path(lab.DEFAULT_FOLDER))
    add("--port", type=int)
    add("--no-browser", action="store_true")
    add("--copy-only", action="store_true", help="don't start JupyterLab")
    add("--solutions", action="store_true", help="add the labs' solutions and hidden tests")

    add = command("site", _site, "build the static site").add_argument
    add("folder", type=Path)
    add("--keys", action="store_true", help="add the notes and answer keys, for anyone to read")
    add("--language", **languages)

    add = command("language", _language, "write a .po file to translate").add_argument
    add("code", metavar="CODE", help="such as de or pt-BR; fr and es give ours to correct")

    add = command("rolls", _rolls, "summarise a class's recorded rolls").add_argument
    add("file", type=Path)
    add("--json", action="store_true")
    add(
        "--role",
        action="append",
        default=[],
        metavar="COLUMN=ROLE",
        help=f"what a column holds, as in B=count: {', '.join(Role)}",
    )
    add("--turned", action=argparse.BooleanOptionalAction, help="swap rows and columns")
    add("--sheet", action="append", metavar="NAME", help="a sheet to read; repeat it to add more")
    add("--table", action="append", type=int, metavar="N", help="a table to read, counting from 1")
    add("--dice", type=int, metavar="N", help="how many dice make a roll")
    add("--sides", type=int, metavar="N", help="how many sides each die has")
    add("--values", choices=VALUES, help="what a cell holds: a face, a sum or an inverted result")

    add = command("tables", _tables, "build the solver's tables ahead of time").add_argument
    add(
        "names", nargs="*", metavar="NAME", help=f"any of {', '.join(storage.NAMES)} (default: all)"
    )
    add("--dice", type=int, help="build the table for house rules with so many dice")
    add("--rolls", type=int, help="or with so many rolls in a turn")
    add("--bonus", type=int, help="or with this bonus")
    add("--boxes", type=int, nargs="+", metavar="BOX", help="or with only these boxes")
    return parser


def _serve(options: argparse.Namespace, **more: Any) -> None:
    from oddice.app.serve import serve
    from oddice.app.server.network import is_loopback

    builders.belong_to_this_process()
    _add_languages(options.language)
    public_url = _public_url(options.public_url)
    prefix = (options.base_url or urlsplit(public_url).path).strip("/")
    if not re.fullmatch(r"[\w./~-]*", prefix, re.ASCII):
        raise InvalidInput(f"A path prefix is plain letters, as in /dice/, not {quote(prefix)}.")
    alone = is_loopback(options.host) and not options.no_browser and not options.public_url
    class_size = 32 if options.class_size is None else options.class_size
    class_size = whole(class_size, "--class-size", 0, 2000)
    serve(
        host=options.host,
        port=None if options.port is None else whole(options.port, "The port", 0, 65535),
        root=f"/{prefix}/" if prefix else "/",
        public_url=public_url,
        max_kernels=whole(options.max_kernels, "--max-kernels", 0, 2000),
        class_size=0 if alone and options.class_size is None else class_size,
        browser=not options.no_browser,
        own_pages=options.pages,
        real_voila=options.voila,
        max_pages=whole(options.max_pages, "--max-pages", 0, 5000),
        later_class_size=class_size,
        **more,
    )


def _start(options: argparse.Namespace) -> None:
    usual = _parser().parse_args(["serve"])
    usual.port = options.port
    start(lambda: _serve(usual, last_lines=started))


def _public_url(given: str) -> str:
    public = urlsplit(given)
    if given and (public.scheme not in ("http", "https") or not public.netloc):
        raise InvalidInput("--public-url is a whole address, such as https://school.example/dice/.")
    return given and given.rstrip("/") + "/"


def _recover(options: argparse.Namespace) -> None:
    from oddice.app.host.commands import recover
    from oddice.app.server.network import DEFAULT_PORT

    server = _public_url(options.public_url)
    say(*recover(options.code, server or f"http://127.0.0.1:{DEFAULT_PORT}/"))
    if options.code and not server:
        say("If oddice is at another address, put that in place of the part before room/.")


def _keys(options: argparse.Namespace) -> None:
    from oddice.app.host.commands import keys

    say(*keys(options.action))


def _lab(options: argparse.Namespace) -> None:
    copied = lab.copy_notebooks(options.folder, options.solutions)
    say(f"Copied {counted(len(copied), 'new file')} to {options.folder.absolute()}.")
    if solved := lab.solutions_in(options.folder):
        say(f"Keep these from students, as they hold the labs' solutions: {listed(solved)}.")
    else:
        say(f"The labs are in {lab.ASSIGNMENTS}/. To add their solutions, give --solutions.")
    sys.stdout.flush()
    if not options.copy_only:
        port = [] if options.port is None else [f"--port={options.port}"]
        lab.open_lab(options.folder, port + ["--no-browser"] * options.no_browser)


def _site(options: argparse.Namespace) -> None:
    from oddice.app.site.build import build

    _add_languages(options.language)
    build(options.folder, options.keys)
    if options.keys:
        say("Anyone who can open this site can read its notes and answer keys.")
    else:
        say("The notes and answer keys are left out. To add them, give --keys.")
    say(f"The site is in {options.folder}. Try it: python -m http.server -d {options.folder}")


def _add_languages(files: list[Path]) -> None:
    for file in files:
        language = catalogues.add(file)
        translated = counted(language.size, "translated message")
        say(f"{file} adds {language.name} ({language.code}), with {translated}.")


def _language(options: argparse.Namespace) -> None:
    from oddice.base.extraction import to_translate

    code = options.code.lower().replace("_", "-")
    if not po.CODE.fullmatch(code):
        raise InvalidInput(f"A language's code is such as de or pt-BR, not {quote(options.code)}.")
    if (file := Path(f"{code}.po")).exists():
        raise InvalidInput(f"{file} is here already. Move it away to start again.")
    file.write_bytes(to_translate(code))
    say(f"Translate {file} in Poedit or any text editor. Then: oddice serve --language {file}")


def _rolls(options: argparse.Namespace) -> None:
    roles = {}
    for given in options.role:
        column, equals, role = given.rpartition("=")
        if not equals:
            raise InvalidInput(f"Give a role as in --role B=count, not {quote(given)}.")
        roles[column] = role
    rolled = {"dice": options.dice, "sides": options.sides, "values": options.values}
    choices = Choices.of(roles, options.turned, options.sheet, tables=options.table, **rolled)
    rolls = read_file(options.file, choices)
    say(json.dumps(rolls.summary()) if options.json else rolls.report())


def _tables(options: argparse.Namespace) -> None:
    for name in options.names:
        if name not in storage.NAMES:
            raise InvalidInput(f"The tables are {', '.join(storage.NAMES)}, not {quote(name)}.")
    given = {key: getattr(options, key) for key in ("dice", "rolls", "bonus", "boxes")}
    rules = Rules(**{key: value for key, value in given.items() if value is not None})
    if not rules.is_published and set(options.names) - {"points"}:
        raise InvalidInput('House rules have only one table, which is "points".')
    if not solutions.needs_table(Card(rules=rules)):
        say("These rules need no table: so short a card is solved on the spot.")
        return
    every = storage.NAMES if rules.is_published else ["points"]
    for name in (storage.name_of(goal, rules) for goal in options.names or every):
        with progress_bar(name) as show:
            precompute.build(name, show)
        say(f"{name}: {storage.kept_at(name)}")
