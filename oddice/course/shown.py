"""All that a student is shown of a diagram that is to be worked on. It holds no answer.

An answer is a `text`, as its question's `mark` takes it.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from string import ascii_lowercase
from typing import Any, NamedTuple, TypeAlias

from oddice.base.errors import InvalidInput, quote
from oddice.base.language import ENGLISH, Language
from oddice.base.markup import Child, Html, h
from oddice.base.messages import Text, changed, joined, local, sentences, tr
from oddice.chance.diagrams import Box, Branch, Diagram, Grid, Listing, Table, Tree, Venn
from oddice.drawing import places
from oddice.drawing.chance_line import chance_line
from oddice.drawing.diagram_words import described
from oddice.drawing.diagrams import draw
from oddice.drawing.prose import inline, plain

LETTERS = (*ascii_lowercase, *map("".join, product("abc", ascii_lowercase)))


def parts_of(text: str) -> list[str]:
    if not isinstance(text, str):
        raise InvalidInput(f'Give the answer as one text, such as "3; 1/4", not {quote(text)}.')
    return [one.strip() for one in text.split(";")]


def lettered(letter: str, words: str) -> str:
    # Translators: one of a question's boxes or events, by its letter.
    return tr("({letter}) {words}", letter=letter, words=words)


def _each_lettered(text: str) -> str:
    def letter(said: str) -> str:
        return "; ".join(f"({a}) {one}" for a, one in zip(LETTERS, parts_of(said), strict=False))

    return changed(text, letter)


class Boxes(NamedTuple):
    """`boxes` are in reading order: those in the diagram, and then those `below` it."""

    diagram: Diagram | None
    inside: Sequence[Box]
    below: Sequence[Box]

    @property
    def boxes(self) -> list[Box]:
        return [*self.inside, *self.below]

    def picture(self) -> Html | None:
        return self.diagram and draw(self.diagram, described(self.diagram, in_full=True))

    def words(self) -> str:
        return sentences(
            self.diagram and described(self.diagram, in_full=True),
            *(tr("Box {letter}: {what}", letter=b.letter, what=plain(b.name)) for b in self.below),
        )

    def spelled(self, text: str) -> str:
        return _each_lettered(text)

    def printed(self) -> Child:
        asks = (
            h("p", h("span", inline(box.name)), h("span", box.letter), class_="od-box-to-fill")
            for box in self.below
        )
        return [printed_figure(self.picture()), *asks]


class Places(NamedTuple):
    """A diagram with nothing lit."""

    diagram: places.Selectable

    @property
    def names(self) -> list[str]:
        return places.names(self.diagram)

    @property
    def labels(self) -> list[str]:
        """Each name, with what is written at its place."""
        return places.labels(self.diagram)

    def chosen(self, text: str) -> set[int]:
        """Whatever is not a place is left out."""
        typed = parts_of(text)
        return {at for at in range(1, len(places.lights(self.diagram)) + 1) if str(at) in typed}

    def picture(self, chosen: Iterable[int] = ()) -> Html:
        lit = places.lit_at(self.diagram, set(chosen))
        return draw(lit, described(self.diagram, in_full=True), to_tap=True)

    def words(self) -> str:
        if isinstance(self.diagram, Grid):
            numbers = tr("Its cells are numbered from 1, along each row in turn.")
        else:
            named = (lettered(str(at), name) for at, name in enumerate(self.names, 1))
            numbers = tr("Choose from: {places}.", places=joined("; ", named))
        return sentences(described(self.diagram, in_full=True), numbers)

    def spelled(self, text: str) -> str:
        names = self.names
        return joined("; ", (names[place - 1] for place in sorted(self.chosen(text)))) or text

    def printed(self) -> Child:
        return printed_figure(self.picture())


class Line(NamedTuple):
    """Events to put on a line from 0 to 1."""

    events: Sequence[str]
    steps: int

    @property
    def marks(self) -> list[str]:
        """Each as an answer gives it."""
        return [str(Fraction(step, self.steps)) for step in range(self.steps + 1)]

    def picture(self, chances: Sequence[Fraction] = ()) -> Html:
        put = dict(zip(LETTERS, chances, strict=False))
        said = sentences(self.in_words, bool(put) and self.spelled("; ".join(map(str, chances))))
        return chance_line(self.steps, put).picture(said)

    @property
    def in_words(self) -> str:
        return tr("A line from 0 to 1, in {steps} equal steps.", steps=self.steps)

    def words(self) -> str:
        events = joined(" ", map(lettered, LETTERS, map(plain, self.events)))
        return sentences(self.in_words, tr("To put on it: {events}", events=events))

    def spelled(self, text: str) -> str:
        return _each_lettered(text)

    def printed(self) -> Child:
        events = (h("p", one) for one in map(lettered, LETTERS, map(inline, self.events)))
        return [*events, printed_figure(self.picture())]


Shown: TypeAlias = Boxes | Places | Line


def printed_figure(picture: Html | None) -> Child:
    """It keeps the size at which it was drawn, so that a box has room for handwriting."""
    return picture and h("figure", picture, class_="od-as-drawn")


_KINDS: dict[str, Any] = {
    kind.__name__: kind for kind in (Boxes, Places, Line, Branch, Grid, Listing, Table, Tree, Venn)
} | {"Box": Box, "Fraction": Fraction}


def packed(value: object) -> Any:
    """A `Shown` as JSON, with its words in English and in the current language."""
    match value:
        case Text():
            return ["text", str(value), str(local(value))]
        case Box():
            return ["Box", *map(packed, vars(value).values())]
        case Fraction():
            return ["Fraction", value.numerator, value.denominator]
        case tuple() if type(value).__name__ in _KINDS:
            return [type(value).__name__, *map(packed, value)]
        case Mapping():
            return ["mapping", *map(packed, value.items())]
        case set() | frozenset():
            return ["set", *map(packed, sorted(value))]
        case tuple() | list() | range():
            return ["sequence", *map(packed, value)]
    return value


def unpacked(data: Any) -> Any:
    if not isinstance(data, list):
        return data
    kind, *items = map(unpacked, data)
    if gather := {"mapping": dict, "set": frozenset, "sequence": tuple}.get(kind):
        return gather(items)
    return (_Translated if kind == "text" else _KINDS[kind])(*items)


class _Translated(Text):
    is_plain = True
    said: str

    def __new__(cls, english: str, said: str) -> "_Translated":
        text = super().__new__(cls, english)
        text.said = said
        return text

    def parts(self, language: Language) -> Iterable[str]:
        return [str(self) if language is ENGLISH else self.said]
