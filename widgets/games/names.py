"""The names that we give to players, which follow the page's language. A save holds the English."""

from collections.abc import Callable, Sequence

from oddice.base.messages import local, tr, trc
from oddice.games.game import AnyGame, G, renamed

LEVEL_NAMES = {
    "random": trc("computer player", "random"),
    "careful": trc("computer player", "careful"),
    "expert": trc("computer player", "expert"),
    "greedy": trc("computer player", "greedy"),
    "optimal": trc("computer player", "optimal"),
    "rival": trc("computer player", "rival"),
    "thumb": trc("computer player", "rules of thumb"),
}


def usual_names(game: AnyGame, seat: int) -> Sequence[str]:
    numbered = tr("Player {number}", number=seat + 1)
    if game.options[seat].get("computer"):
        return [numbered, tr("Rival")]
    return [numbered, tr("Player")] if len(game.players) == 1 else [numbered]


def with_our_names(game: G, offered: Callable[[G, int], Sequence[str]], from_form: bool) -> G:
    """Whoever has kept the name that was `offered` for their own seat gets it as a message.

    A form showed that name in the page's language, and sends it back so.
    """

    def ours(seat: int, name: str) -> str:
        for own in offered(game, seat):
            if name == own or (from_form and name == local(own) and own not in game.players):
                return own
        return name

    names = [ours(seat, name) for seat, name in enumerate(game.players)]
    is_unchanged = all(new is old for new, old in zip(names, game.players, strict=True))
    return game if is_unchanged else renamed(game, names)
