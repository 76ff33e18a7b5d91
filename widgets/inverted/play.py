"""A game of Inverted Dice."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import local, sentences, tr, trc, trn
from oddice.base.numbers import read_whole_number
from oddice.base.words import listed
from oddice.chance.dice import Roll, Seed
from oddice.games.game import Move
from oddice.games.table import Table
from oddice.inverted import winning
from oddice.inverted.card import Card
from oddice.inverted.game import MAX_PLAYERS, Game
from oddice.inverted.players import bots
from oddice.inverted.rules import Rules
from oddice.inverted.scoring import explain, score
from oddice.inverted.solver import solutions
from oddice.inverted.turns import Ending, Slot, last_ending, slots

from ..controls.elements import (
    Action,
    box,
    button,
    columns,
    die_button,
    fold,
    main_button,
    moment,
    note,
    number_menu,
    pressed,
    prompt,
    row,
    tray,
    tumbling,
    verdict,
)
from ..games.bots import Strategies, as_python
from ..games.game_panel import GamePanel, GameView
from ..games.starter import QuickStart
from ..labs.explainer import check_result, methods, result_form
from ..runtime.panel import Fields, later, on, say
from . import words
from .card import all_cards, cards_in_play
from .chances import PAUSE, chances_bar
from .coach import waiting
from .game_coach import WIN, GameCoach
from .help import how_to_play
from .review import ReviewPanel
from .rules_form import NAMED, RulesChooser, emblem

_NEED_A_TABLE = ("optimal", "rival")


def _die_label(number: int, face: int | None) -> str:
    if face is None:
        return tr("Die {number}: not rolled", number=number)
    return tr("Die {number}: {face}. Reroll it", number=number, face=face)


def _code_for(cards: object) -> str:
    return repr(cards).replace("Card(", "inverted.Card(").replace("Rules(", "inverted.Rules(")


class InvertedPanel(GamePanel[Game]):
    plays = Game
    hints = ("coach", "tutor", "chances")
    rolls_after = ("keep",)
    levels = bots.LEVELS
    switches = {  # noqa: RUF012
        "typed": (tr("Type in real dice"), False),
        "yourself": (tr("Work it out yourself"), False),
        "coach": (tr("Coach"), False),
        "tutor": (tr("Tutor: warn before a costly move"), False),
        "chances": (tr("Chances of winning"), False),
    }
    opening_switches = ("typed", "coach")

    def __init__(
        self, table: Table[Game], embedded: bool = False, setting_up: bool = False
    ) -> None:
        super().__init__(table, embedded, setting_up)
        self._coach = GameCoach()
        self.forget_choices()

    def forget_choices(self) -> None:
        super().forget_choices()
        self._seats: int | None = None
        self._lifted: set[int] = set()
        self._next_rules = RulesChooser(self.game.rules)
        self._solved = False
        self._reply = ""
        self._doubt: tuple[Move, str] | None = None

    @property
    def _hidden(self) -> bool:
        asked = self.options["yourself"] and self.table.may_move
        return asked and self.game.result is not None and not self._solved

    @property
    def _computers(self) -> set[object]:
        return {seat.get("computer") for seat in self.game.options}

    @property
    def _is_coached(self) -> bool:
        return self.hinted or self.options["coach"] or self.options["tutor"]

    @property
    def _shows_chances(self) -> bool:
        return self.options["chances"] and len(self.game.players) > 1 and not self.game.is_over

    @property
    def _needs_points_table(self) -> bool:
        return self._shows_chances or not self._computers.isdisjoint(_NEED_A_TABLE)

    def settle(self) -> None:
        super().settle()
        if self.game.is_over:
            return
        if self._needs_points_table:
            solutions.prepare("points", self.game.card)
        if self._is_coached:
            self._coach.prepare(self.game)

    @property
    def _solves_ending(self) -> bool:
        """Each slice puts off a computer's move, so only one that needs the answer waits for it."""
        if self.table.computer:
            return self.table.computer == "rival" and not self.game.awaits_roll
        advises = self._is_coached and self._coach.goal(self.game) in ("points", WIN)
        return advises or self._shows_chances or "rival" in self._computers

    def _solve_ending(self) -> None:
        winning.work_on(self.game)

    def board(self) -> Child:
        game, last = self.game, last_ending(self.game)
        if self._solves_ending and winning.has_work(game):
            later(PAUSE, self._solve_ending)
        replies = [
            self._reply and verdict(False, self._reply),
            self._bots.failure(),
            self._coaching(),
        ]
        cards = all_cards(game) if game.is_over else cards_in_play(game, self._box_action, last)
        chances = self._shows_chances and chances_bar(game)
        return columns([self._felt(), replies], [chances, cards, self._chances_button()])

    def _chances_button(self) -> Child:
        if self.game.is_over or len(self.game.players) == 1 or not self.table.allows_hints:
            return None
        label = tr("Hide the chances") if self.options["chances"] else tr("Who is winning?")
        return row(button(label, on("click", self.toggle, "chances"), data_key="who"))

    @property
    def _just_ended(self) -> Ending | None:
        last = last_ending(self.game)
        return last if last and last.move == len(self.game.moves) else None

    def _felt(self) -> Child:
        game, ended, result = self.game, self._just_ended, self._result()
        if ended:
            news = words.turn_ended(ended)
        elif game.rolls:
            news = tr("Roll {roll} of {rolls}", roll=game.rolls, rolls=game.rules.rolls)
        else:
            news = ""
        if ended and ended.bonus_group:
            result = moment(words.bonus_won(game, ended), ended.move)
        if game.is_over:
            heading = h("p", words.outcome(game), class_="od-prompt od-banner od-moment")
            aids: Child = self.undo_button()
        else:
            heading = prompt(self._instruction())
            aids = [self.hint_button(not self._hidden), self.undo_button()]
        return box(
            h("p", h("span", words.stage(game)), h("span", news), class_="od-spread od-note"),
            heading,
            self._dice(),
            h("div", result, class_="od-result"),
            h("div", self.turn_button(), aids, class_="od-row od-actions od-turn", data_focus=True),
            look="felt",
        )

    def extras(self) -> Child:
        if self.game.is_over:
            opener = row(button(tr("Review: luck or mistakes?"), on("click", self._open_review)))
            return box(self.review.render(), data_reveal="review") if self.review else opener
        if self.game.result is None or self._hidden:
            working = note(tr("The working appears here once the result is known."))
        else:
            working = methods(explain(self.game.dice))
        return fold(tr("Why this result?"), working)

    def how_to_play(self) -> Child:
        rules = self._next_rules.rules if self._starter.setting_up else self.game.rules
        return h("div", how_to_play(rules), class_="od-prose")

    def move_in_words(self, before: Game, move: Move) -> str:
        return words.move_made(before, move)

    def picture(self, game: Game) -> Child:
        faces = [slot.face for slot in self._slots(game)]
        dice = tray((tumbling(face, 0) for face in faces), words.dice_shown(faces))
        return [box(note(words.stage(game)), dice, look="felt"), all_cards(game)]

    def decision(self, decision: Mapping[str, Any]) -> Child:
        dice = decision["dice"]
        card = Card(decision["scored"], decision["crossed"], self.game.rules)
        question = trn(
            "These make {result}, with {n} reroll left. What is the best move?",
            "These make {result}, with {n} rerolls left. What is the best move?",
            decision["rerolls"],
            result=score(dice),
        )
        shown = tray((tumbling(face, 0) for face in dice), Roll(dice).describe())
        return [
            box(prompt(question), shown, look="felt"),
            all_cards(Game([local(tr("The card"))], [card])),
        ]

    def situation(self) -> str:
        game = self.game
        if game.result is None:
            ended = self._just_ended
            return sentences(words.turn_in_full(game, ended) if ended else "", self._instruction())
        return sentences(
            tr("Rolled {faces}.", faces=listed(game.dice)),
            not self._hidden and tr("The result is {result}.", result=game.result),
            self._instruction(),
        )

    def _instruction(self) -> str:
        game = self.game
        if game.is_over:
            return words.outcome(game)
        if not self.table.may_move:
            return self._bots.trouble() or tr("{name} is playing…", name=game.player)
        if self._doubt:
            return self._doubt[1]
        if self._hidden:
            return tr("{name}, add the faces that no die shows.", name=game.player)
        return words.instruction(game)

    def _slots(self, game: Game, shows_last: bool = True) -> list[Slot]:
        """Between turns, `shows_last` leaves the dice that ended the last one on the table."""
        moves = game.moves[:-1] if shows_last and not game.rolls else game.moves
        return slots(moves, game.rules.dice, self.lifted_at)

    def _dice(self) -> Child:
        can_reroll = self.game.result is not None and self.game.rerolls
        free = can_reroll and not self._hidden and not self._doubt
        tag = h("span", trc("tag on a die", "reroll"), class_="od-tag", aria_hidden="true")
        dice = (
            die_button(
                [tumbling(face, throw), tag],
                self.move(self._lift, place) if free else None,
                _die_label(place + 1, face),
                aria_pressed=pressed(place in self._lifted),
            )
            for place, (face, throw) in enumerate(self._slots(self.game, self.game.is_over))
        )
        return tray(dice, tr("The dice"))

    def _result(self) -> Child:
        result = self.game.result
        if self.game.is_over and len(self.game.players) > 1:
            return h("span", words.totals(self.game), class_="od-totals")
        number = h("strong", "?" if self._hidden else result)
        return result is not None and tr("Result {result}", result=number)

    def dice_wanted(self) -> str:
        return trn("Your {n} die", "Your {n} dice", self.game.dice_to_roll)

    def choice_button(self) -> Child:
        game = self.game
        if self._doubt:
            anyway = button(
                tr("Play it anyway"), self.move(self.play_and_roll, self._doubt[0]), data_once=True
            )
            return [main_button(tr("Rethink"), on("click", self._rethink)), anyway]
        if self._hidden:
            return result_form(on("submit", self._answer), self.question_key)
        if self._lifted:
            label = trn("Reroll {n} die", "Reroll {n} dice", len(self._lifted))
            return main_button(label, self.move(self._reroll))
        if game.result in game.card.open:
            label = tr("Score {box}", box=game.result)
            return main_button(label, self.move(self._decide, "score"))
        return main_button(tr("Choose dice") if game.rerolls else tr("Choose a box"), None)

    def _box_action(self, number: int) -> Action:
        moves = () if self._hidden or self._doubt else self.game.legal_moves()
        move = "score" if number == self.game.result else f"cross {number}"
        return self.move(self._decide, move) if move in moves else None

    def _coaching(self) -> Child:
        game = self.game
        if game.is_over:
            return None
        if not self._is_coached:
            wait = self._needs_points_table and waiting("points", game.card)
            plays_greedily = not self._computers.isdisjoint(_NEED_A_TABLE)
            return wait and [
                wait,
                plays_greedily and note(tr("Until then the computer plays greedily.")),
            ]
        deciding = self.table.may_move and not game.awaits_roll and not self._hidden
        if self.hinted:
            advice = self._coach.hint(game)
        elif deciding and self.options["coach"]:
            advice = self._coach.suggestion(game)
        else:
            advice = self._coach.waiting(game) or verdict(None, tr("The coach is watching."))
        return box(self._coach.chooser(game), advice, look="coach", data_key="coach")

    def strategy(self, level: str) -> Callable[[Game], str]:
        if level in _NEED_A_TABLE and waiting("points", self.game.card):
            return bots.bot("greedy")
        return bots.bot(level)

    def as_code(self, game: Game) -> str:
        start = f"inverted.Game({list(map(str, game.players))}, {_code_for(game.at(0).cards)})"
        return (
            f"from oddice import inverted\ncard = {_code_for(game.card)}\n"
            f"dice, rerolls = {list(game.dice)}, {game.rerolls}\n{as_python(game, start)}"
        )

    @property
    def _seat_count(self) -> int:
        return self._seats or (len(self.game.players) if self.has_played else 2)

    def settings(self) -> dict[str, Any]:
        return super().settings() | {"goal": self._coach.chosen}

    def restore_settings(self, settings: Mapping[str, Any]) -> None:
        super().restore_settings(settings)
        self._coach.aim(str(settings.get("goal")))

    def quick_starts(self) -> list[QuickStart[Game]]:
        offered = [*NAMED.values(), *([self.game.rules] if self.has_played else [])]
        return [
            QuickStart(
                rules.name,
                trn("{n} round", "{n} rounds", len(rules.boxes)),
                partial(self._quick_game, rules),
                emblem(rules),
            )
            for rules in dict.fromkeys(offered)
        ]

    def _quick_game(self, rules: Rules, fields: Fields) -> Game:
        """A first game is against the rival, unless the form has been given other players."""
        second = fields.get("name1", "").strip() not in ("", local(tr("Player {number}", number=2)))
        has_company = second or self._seat_count != 2 or fields.get("level1")
        if not self.has_played and not has_company:
            fields = fields | {"name1": tr("Rival"), "level1": "rival"}
        return self._game_under(rules, fields)

    def setup_choices(self) -> dict[str, Any]:
        choices = {"seats": self._seats, "rules": self._next_rules.snapshot()}
        return {name: choice for name, choice in choices.items() if choice}

    def restore_choices(self, choices: dict[str, Any]) -> None:
        if "seats" in choices:
            self._count(str(choices["seats"]))
        if "rules" in choices:
            self._next_rules.restore(choices["rules"])

    def quick_note(self) -> str:
        if self.has_played:
            who = tr("The players below play again.")
        else:
            who = tr("You play the computer, or whoever you name below.")
        return sentences(who, tr("The quick game and the sprint are ours, not the inventor’s."))

    def setup_fields(self) -> Child:
        count, counts = self._seat_count, range(1, MAX_PLAYERS + 1)
        labels = {seat: tr("Player {number}", number=seat + 1) for seat in range(count)}
        players = number_menu(tr("Players"), counts, count, **on("change", self._count))
        return [
            row(players, self._next_rules.menu()),
            h("div", self._next_rules.details(), class_="od-rules-details", data_key="rules"),
            self.seat_fields(labels, taken=labels if self.has_played else ()),
            note(tr("Optimal plays for points, and rival to beat you.")),
        ]

    def new_game(self, fields: Fields) -> Game:
        return self._game_under(self._next_rules.rules, fields)

    def _game_under(self, rules: Rules, fields: Fields) -> Game:
        seats = range(self._seat_count)
        names = [fields.get(f"name{seat}", "") for seat in seats]
        return self.seated(Game(names, rules=rules), fields, seats)

    def _count(self, count: str) -> None:
        self._seats = read_whole_number(count, tr("The number of players"), 1, MAX_PLAYERS)

    def _lift(self, place: int, revision: int) -> None:
        self._lifted ^= {place}

    def _reroll(self, revision: int) -> None:
        self.lifted_at[len(self.game.moves)] = set(self._lifted)
        places = enumerate(self._slots(self.game))
        kept = (face for place, (face, _) in places if face and place not in self._lifted)
        self._decide(Move.of("keep", *sorted(kept)), revision)

    def _decide(self, move: str, revision: int) -> None:
        if self.options["tutor"] and (warning := self._coach.warning(self.game, move)):
            self._doubt = Move(move), warning
            say(warning)
        else:
            self.play_and_roll(move, revision)

    def _rethink(self) -> None:
        self._doubt = None

    def _answer(self, fields: Fields) -> None:
        self._reply = check_result(self.game.dice, fields) or ""
        self._solved = not self._reply

    def _open_review(self) -> None:
        self.review = ReviewPanel(self.game)


class InvertedDice(GameView[Game]):
    """A whole game of Inverted Dice.

    It follows the `game`'s rules. Without one or `bots`, it asks who is playing, and by which
    rules. `seed` makes the rolls repeatable. `bots` gives players, by name, a function from a game
    to a move. Other keywords are traits, such as `layout`.

    >>> table = InvertedDice(Game(["Ada", "Ben"]))
    >>> table.game = table.game.play("roll 2 3 5 5 6").play("score")
    >>> table.game.player
    'Ben'
    """

    def __init__(
        self,
        game: Game | None = None,
        seed: Seed = None,
        *,
        bots: Strategies[Game] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(InvertedPanel, game, Game(), seed, bots, **kwargs)
