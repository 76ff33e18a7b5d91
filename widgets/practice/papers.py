"""Making a paper: its skills, level and length, and the paper itself to print."""

from collections.abc import Iterable
from typing import Any

from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr
from oddice.course.making.skill import LEVELS
from oddice.practice import printing
from oddice.practice.curriculum import STATEMENTS, skills_for
from oddice.practice.papers import VERSIONS, Changed, Paper, paper

from ..controls.elements import (
    action_on,
    box,
    button,
    copy_button,
    fold,
    group,
    link_button,
    note,
    number_menu,
    pressable,
    pressed,
    prompt,
    row,
    select,
    stack,
    toggle,
    verdict,
)
from ..controls.skill_picker import SkillPicker
from ..runtime.context import context, is_dashboard
from ..runtime.panel import Panel, Visit, effect, on, say, show_in_address
from ..runtime.view import Trait, View
from .choosing import linked

_LENGTHS = (5, 8, 10, 12, 15, 20, 30, 40)
_IN_A_LESSON = 20
"""How many questions a class can answer in one."""
_FRAGMENT = "#paper="


class PapersPanel(Panel):
    def __init__(self, shows_keys: bool) -> None:
        self._shows_keys = shows_keys
        self._root = self._bad_link = ""
        self._is_from_code = False
        self.restore(None)

    @property
    def paper(self) -> Paper | None:
        return self._paper

    @paper.setter
    def paper(self, made: Paper | None) -> None:
        if not isinstance(made, Paper | None):
            raise InvalidInput(f"A paper comes from practice.paper(), not {quote(made)}.")
        self._is_from_code = True
        self._open(made)

    def _open(self, made: Paper | None) -> None:
        self._paper = made and made.in_version(VERSIONS[0])
        self._is_choosing, self._bad_link = made is None, ""
        if made:
            self._picker = SkillPicker(made.skills)
            self._level, self._length = made.level, len(made.swaps)

    def snapshot(self) -> Any:
        return self._paper and self._paper.code

    def restore(self, saved: Any) -> None:
        self._picker, self._level, self._length = SkillPicker(), 2, 10
        self._version, self._is_key = VERSIONS[0], False
        self._open(None)
        if saved:
            self._follow(saved)

    def arrive(self, visit: Visit) -> None:
        self._root = visit.root or self._root
        if visit.fragment.startswith(_FRAGMENT) and not self._is_from_code:
            self._follow(visit.fragment)
        elif not self._is_from_code:
            self._tick_from(visit.query)

    def _tick_from(self, query: str) -> None:
        """An address that ends like `?skills=venn.tree&level=2` fills in the form."""
        try:
            wanted = linked(query)
        except InvalidInput as error:
            wanted, self._bad_link = None, error.args[0]
        if wanted:
            self._picker.choose(wanted.skills)
            self._is_choosing, self._level = True, wanted.level or self._level
            enough = min(max(10, 2 * len(wanted.skills)), _IN_A_LESSON)
            self._length = next(n for n in _LENGTHS if n >= enough)

    def _follow(self, link: str) -> None:
        try:
            self._open(Paper.read(link))
        except InvalidInput as error:
            self._open(error.paper if isinstance(error, Changed) else None)
            self._bad_link = error.args[0]

    def render(self) -> Child:
        return stack(
            self._bad_link and h("div", verdict(False, self._bad_link), role="alert"),
            self._shown(self._paper) if self._paper and not self._is_choosing else self._form(),
        )

    def _form(self) -> Child:
        lengths = sorted({*_LENGTHS, self._length})
        return box(
            prompt(tr("Tick the skills that the paper is to test.")),
            row(
                select(tr("Level"), LEVELS, self._level, **on("change", self._set_level)),
                number_menu(tr("Questions"), lengths, self._length, **on("change", self._resize)),
                button(tr("Make the paper"), on("click", self._make), "main"),
                bool(self._paper) and button(tr("Back"), on("click", self._go_back)),
            ),
            self._picker.render(),
            fold(tr("Tick by curriculum statement"), self._statements()),
        )

    def _statements(self) -> Child:
        chosen = set(self._picker.chosen)
        ticks = (
            pressable(
                h("span", h("b", code), " ", words),
                on("click", self._tick, code),
                role="checkbox",
                aria_checked=pressed(chosen.issuperset(skills_for(code))),
                class_="od-tick",
            )
            for code, words in STATEMENTS.items()
        )
        return [
            note(tr("A statement ticks all the skills that practise it.")),
            group(tr("Curriculum statements"), ticks, look="statements"),
        ]

    def _shown(self, made: Paper) -> Child:
        sheet = made.in_version(self._version).sheet
        testing = f"{self._root}room/teach{_FRAGMENT}{made.code}"
        versions = (
            toggle(
                tr("Version {version}", version=one),
                one == self._version,
                on("click", self._turn_to, one),
            )
            for one in VERSIONS
        )
        return stack(
            box(
                prompt(tr("Print it in two versions, so that neighbours have different numbers.")),
                row(
                    button(tr("Print"), {"data_print": ".od-exam"}, "main"),
                    group(tr("Version"), versions, look="row"),
                    self._key_button(made),
                    button(tr("Change the skills"), on("click", self._choose)),
                    self._root and copy_button(tr("Copy the link"), self._link(made)),
                    self._is_served and link_button(tr("Set as a test in my room"), testing),
                ),
                not (self._shows_keys or self._is_served) and note(tr("Keys are closed here.")),
            ),
            printing.key(sheet) if self._is_key else printing.paper(sheet, self._swapper),
        )

    @property
    def _is_served(self) -> bool:
        return bool(self._root and context().server)

    def _link(self, made: Paper) -> str:
        return f"{self._root}papers{_FRAGMENT}{made.code}"

    def _key_button(self, made: Paper) -> Child:
        if self._shows_keys:
            return toggle(tr("Answer key"), self._is_key, on("click", self._flip_key))
        address = f"{self._root}papers/{made.code}/key"
        return self._is_served and link_button(tr("Answer key"), address, target="_blank")

    def _swapper(self, number: int) -> Child:
        label = action_on(tr("Swap this question"), str(number))
        return button(tr("Swap this question"), on("click", self._swap, number), aria_label=label)

    def _set_level(self, level: str) -> None:
        self._level = _among(LEVELS, level, self._level)

    def _resize(self, length: str) -> None:
        self._length = _among(_LENGTHS, length, self._length)

    def _tick(self, statement: str) -> None:
        chosen, its = set(self._picker.chosen), set(skills_for(statement))
        self._picker.choose(chosen - its if its <= chosen else chosen | its)

    def _make(self) -> None:
        self._show(paper(self._picker.chosen, self._level, self._length))
        effect("top")

    def _swap(self, number: int) -> None:
        if self._paper:
            self._show(swapped := self._paper.swapped(number))
            now = swapped.in_version(self._version).questions[number - 1]
            say(sentences(tr("Swapped, in both versions."), now.wording))

    def _show(self, made: Paper) -> None:
        self._open(made)
        if self._root or is_dashboard():
            show_in_address(_FRAGMENT + made.code)

    def _go_back(self) -> None:
        self._open(self._paper)

    def _choose(self) -> None:
        self._is_choosing = True

    def _turn_to(self, version: str) -> None:
        self._version = version

    def _flip_key(self) -> None:
        self._is_key = not self._is_key


def _among(numbers: Iterable[int], typed: str, otherwise: int) -> int:
    return next((number for number in numbers if str(number) == typed), otherwise)


class Papers(View[PapersPanel]):
    """Make a paper and print it. Other keywords are those of any ipywidget.

    Its key is offered in JupyterLab, but on a dashboard only if `keys` is true.

    >>> from oddice import practice
    >>> Papers(paper=practice.paper("venn", seed=1)).paper.level
    2
    """

    _natural_width = 56
    paper = Trait[Paper | None, Paper | None]("The paper, once there is one.")

    def __init__(self, *, keys: bool | None = None, **kwargs: Any) -> None:
        super().__init__(PapersPanel(not is_dashboard() if keys is None else keys), **kwargs)
