"""The games of Inverted Dice that start in one tap."""

from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr, trn
from oddice.inverted.game import Game
from oddice.inverted.rules import BOXES, Rules

from ..games.starter import QuickStart
from .rules_form import NAMED

_OURS = tr("The quick game and the sprint are ours, not the inventor’s.")


def quick_starts(last: Game | None) -> list[QuickStart[Game]]:
    """For the players of the `last` game, and by its rules too. At first, against the rival."""
    names = [tr("Player {number}", number=1), tr("Rival")]
    seated = last or Game(names).with_options(1, computer="rival")
    offered = dict.fromkeys([*NAMED.values(), seated.rules])
    return [
        QuickStart(
            rules.name,
            trn("{n} round", "{n} rounds", len(rules.boxes)),
            rematch(seated, rules),
            _emblem(rules),
        )
        for rules in offered
    ]


def quick_note(is_rematch: bool) -> str:
    who = (
        tr("The players below play again.")
        if is_rematch
        else tr("You play the computer, or whoever you name below.")
    )
    return sentences(who, _OURS)


def _emblem(rules: Rules) -> Child:
    """The twenty boxes, with those of this card filled in."""
    boxes = (h("i", class_=number in rules.boxes and "od-scored") for number in BOXES)
    return h("div", boxes, class_="od-card-emblem", aria_hidden="true")


def rematch(last: Game, rules: Rules) -> Game:
    game = Game(last.players, rules=rules)
    for seat, options in enumerate(last.options):
        game = game.with_options(seat, computer=options.get("computer"))
    return game
