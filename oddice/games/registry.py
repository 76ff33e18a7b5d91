"""The games that can be saved and played in a room. Each game registers itself."""

from typing import Any, TypeVar

from oddice.base.errors import InvalidInput, InvalidSave, quote
from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.games.game import AnyGame
from oddice.games.saves import read_save

GameClass = TypeVar("GameClass", bound=type[AnyGame])

GAMES: dict[str, type[AnyGame]] = {}
"""By `kind`, the id that saves and rooms keep."""


def register(game: GameClass) -> GameClass:
    """A decorator for a game's class."""
    GAMES[game.kind] = game
    return game


def title_of(kind: str) -> str:
    """A room may hold a game that this process doesn't know, which then goes by its id."""
    return GAMES[kind].title if kind in GAMES else kind


def new_game(kind: object, players: list[str], variant: object = None) -> AnyGame:
    """A game of this kind from its usual start, or that of one of its variants."""
    game = GAMES.get(kind) if isinstance(kind, str) else None
    if game is None:
        kinds = listed(map(quote, GAMES))
        raise InvalidInput(
            tr(
                "There is no game called {name}. The games are {games}.",
                name=quote(kind),
                games=kinds,
            )
        )
    counts = game.player_counts
    if len(players) not in counts:
        raise InvalidInput(
            tr(
                "{game} is for {least} to {most} players, not {given}.",
                game=game.title,
                least=counts[0],
                most=counts[-1],
                given=len(players),
            )
        )
    return game.for_players(players) if variant is None else game.for_variant(players, variant)


def load_game(text: str | bytes) -> Any:
    """The game, of any kind, from the `text` that `game.to_json()` gave.

    >>> import oddice
    >>> from oddice import inverted
    >>> game = inverted.Game(["Ada"]).play("roll 2 3 5 5 6")
    >>> oddice.load_game(game.to_json()) == game
    True
    """
    save = read_save(text)
    if save.kind not in GAMES:
        raise InvalidSave(
            tr("This save is of a game that oddice doesn't know: {name}.", name=quote(save.kind))
        )
    return GAMES[save.kind].from_save(save)
