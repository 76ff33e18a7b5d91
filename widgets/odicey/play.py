"""A game of Odicey."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, sentences, tr
from oddice.base.words import listed
from oddice.chance.dice import Seed
from oddice.games.game import Move
from oddice.games.table import Table
from oddice.odicey.couriers import Whereabouts, whereabouts
from oddice.odicey.emblems import Emblem, emblem
from oddice.odicey.game import Game
from oddice.odicey.omens import Omen, favoured, omen
from oddice.odicey.pictures import look
from oddice.odicey.players import bots
from oddice.odicey.players.advice import Hint, dice_in_words, hints, move_in_words
from oddice.odicey.position import EXAMPLE, PORT
from oddice.odicey.sea import BLUE, RED, WHITE, Die, Pick

from ..controls.elements import (
    box,
    button,
    die_button,
    drags,
    drops,
    field,
    figure,
    fold,
    main_button,
    pressed,
    prompt,
    row,
    select,
    stack,
    toggle,
    tray,
    tumbling,
)
from ..games.bots import Strategies, as_python
from ..games.game_panel import GamePanel, GameView
from ..games.starter import QuickStart
from ..runtime.panel import Fields, on, say
from . import line_ups, overlay, words
from .board import Cell, herald, olympus, port, sea_board, travelling, waters
from .help import RULES
from .line_ups import LINE_UPS, SEAT_NAMES
from .review import ReviewPanel
from .why import WhyPick


class OdiceyPanel(GamePanel[Game]):
    plays = Game
    seating = tr("With four in Odicey, players 1 and 2 are red. With three, you play alone.")
    hints = ("overlay",)
    rolls_after = ("pick",)
    levels = bots.LEVELS
    switches = {  # noqa: RUF012
        "typed": (tr("Type in real dice"), False),
        "highlight": (tr("Highlight legal moves"), True),
        "overlay": (tr("Show chances"), False),
    }

    def __init__(
        self, table: Table[Game], embedded: bool = False, setting_up: bool = False
    ) -> None:
        super().__init__(table, embedded, setting_up)
        self._told = self.game
        self.forget_choices()

    def forget_choices(self) -> None:
        super().forget_choices()
        self._chosen: list[str] = []
        self._removing = False
        self._hints: list[Hint] = []
        self._why = WhyPick()
        # After a switch, the displaced die is the natural one to place next.
        self._held = -1 if self.game.moves and self.game.moves[-1].verb == "place" else 0
        self._news, self._told = words.last_move(self.game, self._told), self.game
        self._line_up = line_ups.line_up_of(self.game)

    @property
    def _die(self) -> Die | None:
        return self.game.hand[self._held] if self.game.hand and not self.game.is_over else None

    def _pairs(self) -> tuple[Pick, ...]:
        position = self.game.position
        return position.removals() if self._removing else position.picks()

    def _pick(self) -> Pick | None:
        """The chosen dice, made up to two from the port."""
        first, second = sorted([*self._chosen, PORT, PORT][:2])
        is_legal = self.game.phase == "pick" and (first, second) in self._pairs()
        return (first, second) if is_legal else None

    def settle(self) -> None:
        super().settle()
        if not self.options["overlay"]:
            self._why.close()
        if not self.hinted:
            self._hints = []
        elif not self._hints:
            self._hints = hints(self.game)
            say(sentences(tr("Hint."), self._advice()))

    def board(self, outcome: Child = None) -> Child:
        """A task's `outcome`, once there is one, takes the place of the dice and their buttons."""
        game = self.game
        helping = self.options["overlay"] and not game.is_over
        dice = whereabouts(game)
        sea = waters(
            self._sea(dice, helping), self._port(RED, dice), self._zeus(), self._port(BLUE, dice)
        )
        side = (helping or bool(self._hints)) and box(
            bool(self._hints) and overlay.hint(self._hints),
            helping and overlay.threats(game, None if self._removing else self._pick(), self._why),
        )
        felt = box(outcome, look="outcome") if outcome else self._felt(dice)
        return h("div", sea, felt, self._bots.failure() or side, class_="od-odicey")

    def _felt(self, dice: Whereabouts) -> Child:
        """Beside the sea: the gods, what to do, the dice and the buttons."""
        won, todo = self.game.is_over, self.instruction()
        buttons = [self.turn_button(), self.undo_button(), self.hint_button()]
        return box(
            herald(self._news, self._omen(), self._advice(), won),
            h("p", todo, class_="od-prompt od-moment") if won else prompt(todo),
            self._hand(dice),
            h("div", buttons, class_="od-row od-actions", data_focus=True),
            h("div", self._review_button() if won else self._aegis(), class_="od-row od-choices"),
            look="felt",
        )

    def _omen(self) -> Omen | None:
        return omen(self.game, () if self._removing else self._chosen, self.table.may_move)

    def pause(self) -> float:
        """Longer when there is a god's sentence to read."""
        return super().pause() * (2.5 if self._omen() else 1)

    def _advice(self) -> str:
        return joined("", [move_in_words(self._hints[0].move), "."]) if self._hints else ""

    def extras(self) -> Child:
        return box(self.review.render(), data_reveal="review") if self.review else None

    def how_to_play(self) -> Child:
        return RULES

    def situation(self) -> str:
        acting = self._omen()
        why = joined(". ", [acting.rule, acting.why]) if acting else ""
        return sentences(self._news, why, self.instruction())

    def move_in_words(self, before: Game, move: Move) -> str:
        return words.story(before, move)

    def picture(self, game: Game) -> Child:
        return figure(game)

    def instruction(self) -> str:
        if self.game.is_over:
            return words.victory(self.game)
        if not self.table.may_move:
            return self._bots.trouble() or tr("{player} is playing…", player=words.mover(self.game))
        return words.instruction(self.game, self._die, self._removing)

    def _sea(self, dice: Whereabouts, helping: bool) -> Html:
        game, lit = self.game, self.options["highlight"]
        labels = overlay.cell_labels(game, self._die) if helping else {}
        labels |= overlay.hint_labels(self._hints, self._die, labels)
        won = {cell for line in game.winning_lines() for cell in line}
        placings = (move for move in game.moves[-3:] if move.verb == "place")
        recent = {move.words[1] for move in placings}
        legal = set(game.cells_for(self._die)) if self._die else self._sources()
        reach = [game.cells_for(held) for held in game.hand]
        gods = self._gods(legal) if lit and self.table.may_move else {}

        def cell(name: str) -> Cell:
            offered = name in legal and self.table.may_move
            click = self._place if self._die else self._choose
            action = (
                self.move(click, name) if offered or (not lit and not game.awaits_roll) else None
            )
            label, spoken = labels.get(name, ("", ""))
            looks = ""
            if name in won:
                looks, spoken = "winning", tr("in the winning line")
            elif offered and lit:
                looks = "offered"
            elif name in recent:
                looks = "recent"
            if game.phase == "pick":
                chosen, dragging = name in self._chosen, drags(name) if offered else {}
            else:
                takes = (index for index, cells in enumerate(reach) if name in cells)
                chosen = None
                dragging = drops({f"hand{i}": self.move(self._drop, i, name) for i in takes})
            courier, god = dice.sea.get(name), gods.get(name)
            return Cell(action, looks, chosen, label, spoken, courier, god, dragging)

        return sea_board(game.sea, cell)

    def _gods(self, legal: set[str]) -> dict[str, Emblem]:
        """The `legal` cells that are so only by a god's rule."""
        if self._die:
            return {cell: "hermes" for cell in legal if cell in self.game.sea}
        if self._removing:
            return dict.fromkeys(legal, "athena")
        return {cell: "zeus" for cell in favoured(self.game.position) if cell in legal}

    def _sources(self) -> set[str]:
        """What may be clicked: any first die, then a second that goes with it."""
        pairs = self._pairs() if self.game.phase == "pick" else ()
        if len(self._chosen) == 1:
            pairs = tuple(pair for pair in pairs if self._chosen[0] in pair)
        return {source for pair in pairs for source in pair}

    def _port(self, side: str, dice: Whereabouts) -> Child:
        game, mine = self.game, side == self.game.side
        click = mine and PORT in self._sources() and self.move(self._choose, PORT)
        team = listed(game.red if side == RED else game.blue)
        taken = self._chosen.count(PORT) if mine else 0
        return port(side, dice.ports[side], team, click and click | drags(PORT), taken, mine)

    def _zeus(self) -> Child:
        held = (die.value for die in self.game.hand if die.colour == WHITE)
        return olympus(self.game.sea.zeus or next(held, None))

    def _picked_die(self, source: str) -> Html:
        game = self.game
        if source != PORT:
            return tumbling(game.sea[source].value, 0, look(game.sea[source].colour))
        if self._removing or not game.port(game.side):
            return tumbling(None, 0, "ghost")
        return tumbling(None, 0, look(game.side))

    def _hand(self, dice: Whereabouts) -> Child:
        game = self.game
        if game.phase == "pick":
            return self._picked()
        if not game.hand:
            waiting = (travelling(tumbling(None, 0, look(c.colour)), c) for c in dice.hand)
            return tray(waiting, tr("The dice to roll"))
        throw = len(game.moves) if game.moves[-1].verb == "roll" else 0
        in_hand = (
            die_button(
                travelling(tumbling(held.value, throw, look(held.colour)), dice.hand[index]),
                self.move(self._hold, index),
                tr("In hand: {die}", die=held.name),
                aria_pressed=pressed(index == self._held % len(game.hand) and not game.is_over),
                **drags(f"hand{index}"),
            )
            for index, held in enumerate(game.hand)
        )
        return tray(in_hand, tr("The dice in hand"))

    def _picked(self) -> Html:
        """Shadows of the dice that will come to hand. Others can be dragged here."""
        takes = self._sources() - {cell for cell in self._chosen if cell != PORT}
        if self._chosen.count(PORT) == 2:
            takes.discard(PORT)
        return h(
            "div",
            map(self._picked_die, [*self._chosen, PORT, PORT][:2]),
            class_="od-tray od-shadows",
            role="group",
            aria_label=tr("The dice to roll"),
            **drops({source: self.move(self._choose, source) for source in sorted(takes)}),
        )

    def dice_wanted(self) -> str:
        if not self.game.pick:
            return tr("Values: your two, then Zeus’ die")
        first, second = (
            tr("from port") if source == PORT else tr("from {cell}", cell=source)
            for source in self.game.pick
        )
        return tr("Values: {first}, {second}", first=first, second=second)

    def choice_button(self) -> Child:
        if self.game.hand:
            return main_button(tr("Choose a cell"), None)
        if not (pick := self._pick()):
            return main_button(tr("Choose two dice"), None)
        move = Move.of("remove" if self._removing else "pick", *pick)
        if self._removing or self.types_rolls:
            label = move_in_words(move)
        else:
            label = tr("Roll {dice}", dice=dice_in_words(pick))
        return main_button(label, self.move(self.play_and_roll, move))

    def _review_button(self) -> Child:
        return not self.embedded and button(tr("Review the game"), on("click", self._open_review))

    def _aegis(self) -> Child:
        game = self.game
        if game.phase != "pick" or not game.position.is_extra_turn or not self.table.may_move:
            return None
        removal = bool(game.position.removals()) and toggle(
            tr("Send two blue dice home") if game.side == RED else tr("Send two red dice home"),
            self._removing,
            self.move(self._remove),
        )
        decline = button(tr("Decline the turn"), self.move(self.table.play, "pass"), data_once=True)
        return [removal, decline]

    def strategy(self, level: str) -> Callable[[Game], str]:
        return bots.bot(level)

    def as_code(self, game: Game) -> str:
        red, blue = list(map(str, game.red)), list(map(str, game.blue))
        start = f"odicey.Game({red}, {blue}, {str(game.start)!r})"
        hand = f"# This turn began there, and has {' '.join(map(str, game.hand))} to place.\n"
        return (
            f"from oddice import odicey\nposition = odicey.Position.parse({str(game.position)!r})\n"
            f"{hand if game.hand else ''}{as_python(game, start)}"
        )

    def quick_starts(self) -> list[QuickStart[Game]]:
        alone, together = partial(self._quick_game, True), partial(self._quick_game, False)
        return [
            QuickStart(tr("One player"), tr("Against the computer"), alone, emblem("zeus")),
            QuickStart(tr("Two players"), tr("On this device"), together, emblem("hermes")),
        ]

    def _quick_game(self, alone: bool, fields: Fields) -> Game:
        return self._game_for(LINE_UPS["2"][1], line_ups.two_seats(fields, alone))

    def setup_choices(self) -> dict[str, Any]:
        is_untouched = self._line_up == line_ups.line_up_of(self.game)
        return {} if is_untouched else {"seats": self._line_up}

    def restore_choices(self, choices: dict[str, Any]) -> None:
        self._count(choices.get("seats", self._line_up))

    def seat_names(self, game: Game, seat: int) -> Sequence[str]:
        return [SEAT_NAMES[line_ups.seats_of(game)[seat]]]

    def setup_fields(self) -> Child:
        counts = {key: label for key, (label, _) in LINE_UPS.items()}
        labels = {seat: SEAT_NAMES[seat] for seat in LINE_UPS[self._line_up][1]}
        rows = self.seat_fields(labels, taken=line_ups.seats_of(self.game))
        position = field(tr("Position"), "position", placeholder=EXAMPLE, size=50)
        return [
            row(select(tr("Players"), counts, self._line_up, **on("change", self._count))),
            stack(rows, look="line-up"),
            fold(tr("Start from a position"), position),
        ]

    def new_game(self, fields: Fields) -> Game:
        return self._game_for(LINE_UPS[self._line_up][1], fields)

    def _game_for(self, seats: tuple[int, ...], fields: Fields) -> Game:
        red, blue = (
            [fields.get(f"name{s}", "") for s in seats if s // 2 == side] for side in (0, 1)
        )
        return self.seated(
            Game(red, blue, fields.get("position", "").strip() or None), fields, seats
        )

    def _count(self, count: str) -> None:
        if count not in LINE_UPS:
            raise InvalidInput(tr("Odicey is for 2 to 4 players, not {given}.", given=quote(count)))
        self._line_up = count

    def _choose(self, source: str, revision: int) -> None:
        if source in self._chosen and (source != PORT or len(self._chosen) == 2):
            self._chosen = [chosen for chosen in self._chosen if chosen != source]
        else:
            self._chosen = self._chosen_with(source)
        if not self._removing and (pick := self._pick()):
            self._why.follow((self.game.position, pick))

    def _chosen_with(self, source: str) -> list[str]:
        chosen, position = [*self._chosen[-1:], source], self.game.position
        if not self._removing:
            position.check_source(source)
        if len(chosen) == 2 and self._removing:
            position.check_removal(chosen)
        elif len(chosen) == 2:
            position.check_pick(chosen)
        elif source not in self._sources():
            position.check_removal([source, source])
        return chosen

    def _remove(self, revision: int) -> None:
        self._removing, self._chosen = not self._removing, []

    def _hold(self, index: int, revision: int) -> None:
        self._held = index

    def _place(self, cell: str, revision: int) -> None:
        self.table.play(Move.of("place", self._die, cell), revision)

    def _drop(self, index: int, cell: str, revision: int) -> None:
        if revision == self.table.revision:
            self.table.play(Move.of("place", self.game.hand[index], cell), revision)

    def _open_review(self) -> None:
        self.review = ReviewPanel(self.game, lambda game: OdiceyPanel(Table(game), embedded=True))


class Odicey(GameView[Game]):
    """A whole game of Odicey.

    Without a `game` or `bots`, it asks who is playing. `seed` makes the rolls repeatable. `bots`
    gives players, by name, a function from a game to a move. Other keywords are traits, such as
    `layout`.

    >>> Odicey(Game(red=["Ada"], blue=["Ben"])).game.player
    'Ada'
    >>> Odicey(bots={"Ben": lambda game: game.legal_moves()[0]}).game.players
    ('Red', 'Ben')
    """

    def __init__(
        self,
        game: Game | None = None,
        seed: Seed = None,
        *,
        bots: Strategies[Game] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(OdiceyPanel, game, Game(), seed, bots, **kwargs)
