"""The question that stops a reading, and the options that settle it."""

import json
import shlex
from collections.abc import Iterable
from dataclasses import dataclass

from oddice.sheets.choices import Choices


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


class Doubt(Exception):
    def __init__(self, words: str, answers: Iterable[Answer] = ()) -> None:
        super().__init__(words)
        self.words, self.answers = words, tuple(answers)

    def question(self) -> Question:
        lines = [f"  {answer.label}: {_options(answer.choices)}" for answer in self.answers]
        return Question(self.words, "\n".join([self.words, *lines]), self.answers)


class NoRolls(Doubt):
    """A table of something else. It is left out, with a note, if another table has rolls."""

    def question(self) -> Question:
        how = 'To say what a column holds: --role B=result, or roles={"B": "result"} in Python.'
        return Question(self.words, f"{self.words} {how}")


def _options(choices: Choices) -> str:
    roles = choices.roles_in_ranges()
    flags = [f"--role {shlex.quote(f'{column}={role}')}" for column, role in roles.items()]
    flags += [f"--sheet {shlex.quote(name)}" for name in choices.sheets or ()]
    flags += [f"--table {number}" for number in choices.tables or ()]
    if choices.turned is not None:
        flags.append("--turned" if choices.turned else "--no-turned")
    if choices.values:
        flags.append(f"--values {choices.values}")
    arguments = [
        f"{name}={value if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)}"
        for name, value in (choices.to_json() | {"roles": roles}).items()
        if value or value is False
    ]
    return f"{' '.join(flags)}, or {', '.join(arguments)} in Python."
