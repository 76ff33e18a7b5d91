"""What a room has stored about a game, in English, as messages again."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from oddice.errors import InvalidInput
from oddice.inverted.game import Game
from oddice.inverted.rules import Rules
from oddice.registry import GAMES, title_of
from oddice.text.messages import local, tr
from oddice.text.words import listed

_HOUSE = re.compile(r".*\((\d) dice, (\d) rolls? a turn, box(.+), (?:no bonus|a bonus of (.+))\)")
_WINS = {str(words): words for words in (tr("Red won"), tr("Blue won"))}


def title_in(summary: Mapping[str, Any]) -> str:
    return read_game_title(summary.get("title") or title_of(summary["game"]))


def read_game_title(stored: str) -> str:
    titles = [title for game in GAMES.values() for title in (game.title, *game.variants.values())]
    if stored not in titles and (found := _HOUSE.fullmatch(stored)):
        with suppress(InvalidInput, ValueError):
            ends = [int(box) for box in re.findall(r"\d\d?", found[3])]
            boxes = range(min(ends), max(ends) + 1) if " to " in found[3] else ends
            bonus = int((found[4] or "0").replace(",", ""))
            titles.append(Game(rules=Rules(int(found[1]), int(found[2]), bonus, boxes)).full_title)
    return next((title for title in titles if title == stored), stored)


def read_game_result(stored: str) -> str:
    totals = listed(re.findall(r"\d+", stored))
    return totals if totals == stored else _WINS.get(stored, stored)


def numbered_players(count: int) -> list[str]:
    return [tr("Player {n}", n=n) for n in range(1, count + 1)]


def renamed(save: str, names: Sequence[str]) -> str:
    """A game's names are plain text, so messages among these take the current language."""
    game = json.loads(save)
    for seat, name in zip(game["seats"], names, strict=True):
        seat["name"] = local(name)
    return json.dumps(game)
