"""A game of Inverted Dice."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from oddice.dice import Seed
from oddice.drawing.markup import Child, h
from oddice.game import Move
from oddice.inverted.game import DICE, MAX_PLAYERS, Game
from oddice.inverted.scoring import explain
from oddice.inverted.solver import solutions, strategies
from oddice.table import Table
from oddice.text.words import counted, listed

from ..common.controls import (
    Action,
    box,
    button,
    columns,
    fold,
    main_button,
    note,
    pressable,
    pressed,
    prompt,
    row,
    select,
    tray,
    tumbling,
    verdict,
    whole_number,
)
from ..common.game_panel import GamePanel
from ..common.game_view import GameView
from ..runtime.panel import Fields, on, say
from ..tools.explainer import check_result, methods, result_form
from .card import score_card, standings
from .coach import Coach, waiting
from .help import RULES
from .review import ReviewPanel


def _die_label(number: int, face: int | None) -> str:
    if face is None:
        return f"Die {number}: not rolled"
    return f"Die {number}: {face}. Reroll it"


class InvertedPanel(GamePanel[Game]):
    plays = Game
    hints = ("coach", "tutor")
    rolls_after = ("keep",)
    levels = strategies.LEVELS
    switches = {  # noqa: RUF012
        "typed": ("Type in real dice", False),
        "yourself": ("Work it out yourself", False),
        "coach": ("Coach: offer hints", False),
        "tutor": ("Tutor: warn before a costly move", False),
    }

    def __init__(
        self, table: Table[Game], embedded: bool = False, setting_up: bool = False
    ) -> None:
        super().__init__(table, embedded, setting_up)
        self._coach = Coach()
        self._lifted_at: dict[int, set[int]] = {}
        self.forget_choices()

    def forget_choices(self) -> None:
        self._seats: int | None = None
        self._lifted: set[int] = set()
        self._solved = self._hinted = False
        self._reply = ""
        self._doubt: tuple[Move, str] | None = None
        self._review: ReviewPanel | None = None

    @property
    def _hidden(self) -> bool:
        asked = self.options["yourself"] and self.table.may_move
        return asked and self.game.result is not None and not self._solved

    @property
    def _has_optimal_player(self) -> bool:
        return any(seat.get("computer") == "optimal" for seat in self.game.options)

    def settle(self) -> None:
        super().settle()
        game = self.game
        if self._review:
            self._review.settle()
        if game.is_over:
            return
        if self._has_optimal_player:
            solutions.prepare("points", game.card)
        if self.options["coach"] or self.options["tutor"]:
            self._coach.prepare(game.card, () if game.awaits_roll else game.dice, game.rerolls)

    def board(self) -> Child:
        game = self.game
        stage = "Game over" if game.is_over else f"Round {game.round} of 20"
        rolls = bool(game.rolls) and f"Roll {game.rolls} of 3"
        felt = box(
            h(
                "p",
                h("span", stage),
                h("span", rolls or self._last_turn()),
                class_="od-spread od-note",
            ),
            prompt(self._instruction()),
            self._dice(),
            h("p", self._result(), class_="od-result"),
            h("div", self._main(), self.undo_button(), class_="od-row od-actions", data_focus=True),
            look="felt",
        )
        shown = game.players.index(game.winners[0]) if game.is_over else game.seat
        card = score_card(game.cards[shown], game.players[shown], self._box_action)
        return columns(
            [felt, self._reply and verdict(False, self._reply), self._coaching()],
            [card, standings(game)],
        )

    def extras(self) -> Child:
        if self.game.is_over:
            opener = row(button("Review: luck or mistakes?", on("click", self._open_review)))
            return box(self._review.render()) if self._review else opener
        if self.game.result is None or self._hidden:
            return fold(
                "Why this result?", note("The working appears here once the result is known.")
            )
        return fold("Why this result?", methods(explain(self.game.dice)))

    def how_to_play(self) -> Child:
        return h("div", RULES, class_="od-prose")

    def situation(self) -> str:
        game = self.game
        if game.result is None:
            return f"{self._last_turn()} {self._instruction()}"
        if self._hidden:
            return f"Rolled {listed(game.dice)}. {self._instruction()}"
        return f"Rolled {listed(game.dice)}. The result is {game.result}. {self._instruction()}"

    def result(self) -> str:
        return listed(card.total for card in self.game.cards)

    def _instruction(self) -> str:
        game = self.game
        if game.is_over:
            return self._ending()
        who = game.player
        if not self.table.may_move:
            return f"{who} is playing…"
        if self._doubt:
            return self._doubt[1]
        if game.awaits_roll:
            return f"{who}, roll {counted(game.dice_to_roll, 'die', 'dice')}."
        if self._hidden:
            return f"{who}, add the faces that no die shows."
        if game.result in game.card.open:
            if game.rerolls:
                return f"{who}, score {game.result}, or tap dice to reroll."
            return f"{who}, score {game.result}."
        if game.rerolls:
            return f"{who}, {game.result} is gone. Tap the dice to reroll."
        return f"{who}, {game.result} is gone. Tap a box to cross it out."

    def _ending(self) -> str:
        game, winners = self.game, listed(self.game.winners)
        best = game.cards[game.players.index(game.winners[0])]
        total = f"{best.total}: {best.title}" if best.title else best.total
        if len(game.players) == 1:
            return f"{winners} finishes with {total}!"
        if len(game.winners) == 1:
            return f"{winners} wins with {total}!"
        return f"{winners} share the win with {total}!"

    def _last_turn(self) -> str:
        game = self.game
        if not game.moves or game.moves[-1].verb not in ("score", "cross"):
            return ""
        if game.moves[-1].verb == "cross":
            return f"{game.movers[-1]} crossed out {game.moves[-1].values[0]}."
        return f"{game.movers[-1]} scored {explain([f for f, _ in self._slots(1) if f]).result}."

    def _slots(self, back: int = 0) -> list[tuple[int | None, int]]:
        """Each die where it lies, with the number of the move that threw it."""
        moves = self.game.moves[: len(self.game.moves) - back]
        ends = (i for i in reversed(range(len(moves))) if moves[i].verb in ("score", "cross"))
        slots: list[tuple[int | None, int]] = [(None, 0)] * DICE
        for index in range(next(ends, -1) + 1, len(moves)):
            if moves[index].verb == "roll":
                thrown = iter(moves[index].values)
                slots = [slot if slot[0] else (next(thrown), index + 1) for slot in slots]
                continue
            kept, lifted = Counter[int | None](moves[index].values), self._lifted_at.get(index, ())
            for place in sorted(range(DICE), key=lambda place: place in lifted):
                kept[slots[place][0]] -= 1
                slots[place] = slots[place] if kept[slots[place][0]] >= 0 else (None, 0)
        return slots

    def _dice(self) -> Child:
        free = (
            self.game.result is not None
            and self.game.rerolls
            and not self._hidden
            and not self._doubt
        )
        dice = (
            pressable(
                [tumbling(face, throw), h("span", "reroll", class_="od-tag", aria_hidden="true")],
                self.move(self._lift, place) if free else None,
                class_="od-die-button",
                aria_label=_die_label(place + 1, face),
                aria_pressed=pressed(place in self._lifted),
            )
            for place, (face, throw) in enumerate(self._slots(back=1 if self.game.is_over else 0))
        )
        return tray(dice, "The dice")

    def _result(self) -> Child:
        result = self.game.result
        return result is not None and ["Result ", h("strong", "?" if self._hidden else result)]

    def _main(self) -> Child:
        game = self.game
        if game.is_over:
            return self.again_button()
        if not self.table.may_move:
            return main_button("Please wait", None)
        if self._doubt:
            anyway = button(
                "Play it anyway", self.move(self.play_and_roll, self._doubt[0]), data_once=True
            )
            return [main_button("Rethink", on("click", self._rethink)), anyway]
        if game.awaits_roll:
            if self.types_rolls:
                return self.typed_roll(f"Your {counted(game.dice_to_roll, 'die', 'dice')}")
            return main_button("Roll", self.move(self.table.roll))
        if self._hidden:
            return result_form(on("submit", self._answer), self.table.revision)
        if self._lifted:
            return main_button(
                f"Reroll {counted(len(self._lifted), 'die', 'dice')}", self.move(self._reroll)
            )
        if game.result in game.card.open:
            return main_button(f"Score {game.result}", self.move(self._decide, "score"))
        return main_button("Choose dice" if game.rerolls else "Choose a box", None)

    def _box_action(self, number: int) -> Action:
        moves = () if self._hidden or self._doubt else self.game.legal_moves()
        move = "score" if number == self.game.result else f"cross {number}"
        return self.move(self._decide, move) if move in moves else None

    def _coaching(self) -> Child:
        game = self.game
        if game.is_over:
            return None
        if not self.options["coach"] and not self.options["tutor"]:
            wait = self._has_optimal_player and waiting("points", game.card)
            return wait and [wait, note("Until then the optimal computer plays greedily.")]
        deciding = self.table.may_move and not game.awaits_roll and not self._hidden
        ask = button("Hint", deciding and on("click", self._hint))
        shown = (
            self._coach.hint(game.card, game.dice, game.rerolls)
            if self._hinted
            else waiting(self._coach.goal, game.card)
        )
        return box(row(ask, self._coach.chooser()), shown)

    def strategy(self, level: str) -> Callable[[Game], str]:
        if level == "optimal" and waiting("points", self.game.card):
            return strategies.bot("greedy")
        return strategies.bot(level)

    @property
    def _has_played(self) -> bool:
        return bool(self.game.moves) or self.game != self._blank or any(self.game.options)

    @property
    def _seat_count(self) -> int:
        return self._seats or (len(self.game.players) if self._has_played else 2)

    def snapshot(self) -> Any:
        saved, goal = super().snapshot(), self._coach.snapshot()
        return saved | {"coach": goal} if saved and goal else saved

    def restore(self, saved: Any) -> None:
        super().restore(saved)
        self._coach.restore(saved and saved.get("coach"))

    def setup_fields(self) -> Child:
        counts = {count: str(count) for count in range(1, MAX_PLAYERS + 1)}
        seats = zip(self.game.players, self.game.options, strict=True)
        last = [(name, options.get("computer", "")) for name, options in seats]
        last = last if self._has_played else []
        last += [(f"Player {seat + 1}", "") for seat in range(len(last), MAX_PLAYERS)]
        return [
            row(select("Players", counts, self._seat_count, **on("change", self._count))),
            (
                self.seat_fields(seat, f"Player {seat + 1}", *last[seat])
                for seat in range(self._seat_count)
            ),
            note("The optimal computer plays for its own best total. It doesn’t try to beat you."),
        ]

    def new_game(self, fields: Fields) -> Game:
        seats = range(self._seat_count)
        return self.seated(Game([fields.get(f"name{seat}", "") for seat in seats]), fields, seats)

    def _count(self, count: str) -> None:
        self._seats = whole_number(count, "The number of players", 1, MAX_PLAYERS)

    def _lift(self, place: int, revision: int) -> None:
        self._lifted ^= {place}

    def _reroll(self, revision: int) -> None:
        self._lifted_at[len(self.game.moves)] = set(self._lifted)
        kept = (face for i, (face, _) in enumerate(self._slots()) if face and i not in self._lifted)
        self._decide(Move.of("keep", *sorted(kept)), revision)

    def _decide(self, move: str, revision: int) -> None:
        game = self.game
        if self.options["tutor"] and (
            words := self._coach.warning(game.card, game.dice, game.rerolls, move)
        ):
            self._doubt = Move(move), words
            say(words)
        else:
            self.play_and_roll(move, revision)

    def _rethink(self) -> None:
        self._doubt = None

    def _hint(self) -> None:
        self._hinted = True

    def _answer(self, fields: Fields) -> None:
        self._reply = check_result(self.game.dice, fields) or ""
        self._solved = not self._reply

    def _open_review(self) -> None:
        self._review = ReviewPanel(self.game)


class InvertedDice(GameView[Game]):
    """A whole game of Inverted Dice.

    Without a `game`, it asks who is playing. `seed` makes the rolls repeatable. Other keywords
    are traits, such as `layout`.

    >>> table = InvertedDice(Game(["Ada", "Ben"]))
    >>> table.game = table.game.play("roll 2 3 5 5 6").play("score")
    >>> table.game.player
    'Ben'
    """

    def __init__(self, game: Game | None = None, seed: Seed = None, **kwargs: Any) -> None:
        super().__init__(InvertedPanel, game, Game(), seed, **kwargs)
