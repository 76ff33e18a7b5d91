"""Exact chances on and beside the board, and hints."""

from fractions import Fraction

from oddice.base.markup import Child, h, table
from oddice.base.messages import figures, joined, sentences, tr, trc, trn
from oddice.base.words import listed
from oddice.chance.percents import fraction, fraction_and_percent
from oddice.games.game import Move
from oddice.odicey.game import Game
from oddice.odicey.gifts import gift_after
from oddice.odicey.players.advice import Hint, move_in_words
from oddice.odicey.position import OPENING, PORT, Position
from oddice.odicey.sea import CELLS, Die, Pick, line_name
from oddice.odicey.threats import NearLine, near_lines, winning_placement, winning_placements

from ..controls.elements import fold, note, stack
from .why import WhyPick

_PICKS_SHOWN = 4
_PORT = trc("Odicey", "port")


def cell_labels(game: Game, held: Die | None) -> dict[str, tuple[str, str]]:
    """For each cell, a short label and its meaning in words."""
    if held and game.position.kind != OPENING:
        return {cell: _placing(game, held, cell) for cell in game.cells_for(held)}
    needed: dict[str, set[int]] = {}
    for cell, value in (need for near in near_lines(game.sea) for need in near.needs):
        needed.setdefault(cell, set()).add(value)
    return {cell: _needing(sorted(values)) for cell, values in needed.items()}


def _needing(values: list[int]) -> tuple[str, str]:
    # Translators: this parts the values in "need 1,6", which must not look like a decimal.
    short = joined(trc("between values", ","), values)
    spoken = listed(values, "or")
    return tr("need {values}", values=short), tr("a line needs {values} here", values=spoken)


def _placing(game: Game, held: Die, cell: str) -> tuple[str, str]:
    ways = winning_placements(game.sea, [die.value for die in game.hand])
    if any((cell, held.value) in needs for needs in ways):
        return trc("cell", "win"), trc("cell", "wins")
    move = Move.of("place", held, cell)
    after = game.play(move)
    if winning_placement(after.sea, [die.value for die in after.hand]):
        return trc("cell", "can win"), tr("the rest of your hand can still win")
    chance = fraction(gift_after(game, move), 36)
    return chance, tr("leaves them {chance}", chance=chance)


def threats(game: Game, pick: Pick | None, why: WhyPick) -> Child:
    nears = sorted(near_lines(game.sea), key=lambda near: len(near.needs))
    rows = ([line_name(n.line), _needs(n)] for n in nears)
    lines = [
        table([tr("Line"), tr("Needs")], rows, tr("Near lines")),
        note(tr("* The die there must first be picked.")),
    ]
    return [
        game.phase == "pick" and _picks(game.position, pick, why),
        bool(game.hand)
        and game.position.kind != OPENING
        and note(
            tr(
                "Exact: each cell shows the other side’s best chance if this die goes there, "
                "and the rest of your hand goes where it is safest, by Hermes’ trick if that "
                "helps."
            ),
            len({die.value for die in game.rolled}) == 1
            and [" ", tr("Your extra turn comes first, and may change that.")],
        ),
        fold(
            tr("Lines one or two dice short"),
            lines if nears else note(tr("None yet.")),
            is_open=True,
        ),
    ]


def _needs(near: NearLine) -> str:
    return listed(
        tr("{value} on {cell}*", value=value, cell=cell)
        if cell in near.wrong
        else tr("{value} on {cell}", value=value, cell=cell)
        for cell, value in near.needs
    )


def _picks(position: Position, chosen: Pick | None, why: WhyPick) -> Child:
    by_chance: dict[Fraction, list[Pick]] = {}
    for pick, chance in position.win_chances().items():
        by_chance.setdefault(chance, []).append(pick)
    rows = []
    for chance, picks in sorted(by_chance.items(), reverse=True):
        words = fraction_and_percent(chance, 36)
        asked = next(pick for pick in (why.pick, chosen, picks[0]) if pick and pick in picks)
        rows.append([words, _some(picks), why.button((position, asked), words)])
    header = [tr("Exact chance to win now"), tr("Picks"), why.heading]
    chances = table(header, rows, tr("The chance of each pick"), "od-with-why")
    return stack(chances, why.with_menu(), data_focus=True)


def _some(pairs: list[Pick]) -> Child:
    picks = [joined(" + ", (_PORT if one == PORT else one for one in pair)) for pair in pairs]
    first, rest = joined(", ", picks[:_PICKS_SHOWN]), picks[_PICKS_SHOWN:]
    more = h("summary", trn("{n} more", "{n} more", len(rest)))
    return [first, bool(rest) and h("details", more, joined(", ", rest))]


def hint_labels(
    hints: list[Hint], held: Die | None, labels: dict[str, tuple[str, str]]
) -> dict[str, tuple[str, str]]:
    """A star on the cells of the best hint, before any label that they have."""
    if not hints:
        return {}
    move = hints[0].move
    cells = [word for word in move.words if word in CELLS]
    if move.verb == "place":
        cells = [move.words[1]] if move.words[0] == str(held) else []
    return {cell: _starred(*labels.get(cell, ("", ""))) for cell in cells}


def _starred(label: str, spoken: str) -> tuple[str, str]:
    if not label:
        return tr("★ hint"), tr("hinted")
    return joined(" ", ["★", label]), tr("hinted, {meaning}", meaning=spoken)


def _hint_item(one: Hint) -> Child:
    chance = figures(f"{min(max(one.estimate, 0.05), 0.95):.0%}")
    estimate = one.estimate < 1 and tr("Estimate of winning the game: {chance}.", chance=chance)
    ideas = bool(one.ideas) and tr("Ideas: {ideas}.", ideas=joined(", ", one.ideas))
    move = h("strong", move_in_words(one.move), ". ")
    return h("li", move, one.reason, note(sentences(estimate, ideas)))


def hint(hints: list[Hint]) -> Child:
    return [
        h("ol", map(_hint_item, hints), aria_label=tr("Hints")),
        note(tr("Fractions are exact. The ranking is the expert’s estimate.")),
    ]
