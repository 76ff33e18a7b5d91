"""What was made of a file: its rolls, or the question that must be settled first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from oddice.classroom.choices import Choices, Role

if TYPE_CHECKING:
    from oddice.classroom.cells import Sheet
    from oddice.classroom.rolls import ClassRolls

__all__ = ["Answer", "Column", "Question", "SheetView", "Understanding", "understand"]


@dataclass(frozen=True)
class Answer:
    """`choices` are whole: pass them to `understand` in place of the earlier ones."""

    label: str
    choices: Choices


@dataclass(frozen=True)
class Question:
    """`words` are for a page. `for_code` adds the options of `read_rolls` and `oddice rolls`.

    A bad cell is a question with no ready answers.
    """

    words: str
    for_code: str
    answers: tuple[Answer, ...] = ()


@dataclass(frozen=True)
class Column:
    """`letter` is its key in `Choices`. `place` is "Column B", or "Row 2" in a turned table.

    `why` says what a column that is left out was taken for, such as "totals", and may be empty.
    """

    letter: str
    place: str
    heading: str
    role: Role
    why: str = ""


@dataclass(frozen=True)
class SheetView:
    """`rows` are the first few under the headings, turned if `turned`, with a cell a column."""

    name: str
    used: bool
    hidden: bool
    turned: bool
    columns: tuple[Column, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Understanding:
    """Has either `rolls` or a `question`. Beside a question, the `sentence` may be empty.

    Chart `rolls.counts()` against `rolls.exact`, and `rolls.counts("face")` against a fair die.
    The first is empty where only faces were recorded, and the second where only results were.
    """

    sentence: str
    sheets: tuple[SheetView, ...]
    rolls: ClassRolls | None = None
    question: Question | None = None


def understand(sheets: Sequence[Sheet], choices: Choices = Choices()) -> Understanding:  # noqa: B008
    """Reads the sheets that `cells.open_book` gave. A doubt or a bad cell never raises."""
    raise NotImplementedError
