"""What a room stores about a game, and that in words."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.messages import local, tr
from oddice.games.game import AnyGame, BaseGame
from oddice.games.registry import GAMES, title_of


def facts_of(game: AnyGame) -> dict[str, Any]:
    """What a room's summary of a game shares with a "result" record."""
    facts = {
        "game": game.kind,
        "totals": list(game.totals),
        "winners": [game.players.index(winner) for winner in game.winners],
    }
    return facts | {"rules": game.house_rules} if game.house_rules else facts


def title_in(facts: Mapping[str, Any]) -> str:
    if game := GAMES.get(facts["game"]):
        with suppress(InvalidInput):
            return game.title_under(facts.get("rules", {}))
    return title_of(facts["game"])


def result_in(result: Mapping[str, Any]) -> str:
    """A "result" record in a few words. It may have no names."""
    names = dict(enumerate(result["players"]))
    winners = {seat: names.get(seat, "?") for seat in result["winners"]}
    game = GAMES.get(result["game"], BaseGame)
    return game.result_in_words(result["totals"], winners)


def numbered_players(count: int) -> list[str]:
    return [tr("Player {n}", n=n) for n in range(1, count + 1)]


def renamed(save: str, names: Sequence[str]) -> str:
    """A game's names are plain text, so messages among these take the current language."""
    game = json.loads(save)
    for seat, name in zip(game["seats"], names, strict=True):
        seat["name"] = local(name)
    return json.dumps(game)
