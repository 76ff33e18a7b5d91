"""A clause, such as "the total is at least 10": its menus, and its term, words and Python."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from oddice.base.messages import joined, tr, trc
from oddice.chance.lab.subjects import COUNT, Subject, subjects_for
from oddice.chance.lab.things import Thing, space_of
from oddice.chance.trials import words
from oddice.chance.trials.terms import (
    Among,
    Arithmetic,
    Comparison,
    Constant,
    Count,
    Named,
    Not,
    Term,
)

_OF_NUMBERS = {
    "==": trc("a number", "is"),
    "!=": trc("a number", "is not"),
    ">=": trc("a number", "is at least"),
    "<=": trc("a number", "is at most"),
    ">": trc("a number", "is more than"),
    "<": trc("a number", "is less than"),
    "even": trc("a number", "is even"),
    "odd": trc("a number", "is odd"),
    "multiple": trc("a number", "is a multiple of"),
}
_OF_WORDS = {
    "coins": {"==": trc("a coin", "shows"), "!=": trc("a coin", "doesn’t show")},
    "spinner": {"==": tr("lands on"), "!=": tr("doesn’t land on")},
    "bag": {"==": trc("a counter", "is"), "!=": trc("a counter", "is not")},
    "cards": {"==": trc("a card", "is"), "!=": trc("a card", "is not")},
}
_OF_TWO_PARTS = {"same": tr("is the same as"), "differs": tr("is not the same as")}
_SIGNS = {"same": "==", "differs": "!="}
_PARITIES = {"even": 0, "odd": 1}
_DIVISORS = range(3, 11)


class Clause(NamedTuple):
    """What is chosen in each menu, by its id. `counted` is for a subject that counts."""

    subject: str = ""
    relation: str = ""
    value: str = ""
    counted: str = ""


class Values(NamedTuple):
    """What may end a clause: a number, or something with a name."""

    numbers: Sequence[int] = ()
    named: Mapping[str, str] = {}


class Menus:
    """All but `fitted` take only clauses that fit."""

    def __init__(self, things: Sequence[Thing]) -> None:
        self.subjects, self.trial = subjects_for(things), space_of(things).trial

    def countable(self, clause: Clause) -> dict[str, str]:
        choices = self.subjects[COUNT].choices if clause.subject == COUNT else {}
        return {id: choice.many for id, choice in choices.items()}

    def relations(self, clause: Clause) -> dict[str, str]:
        subject = self.subjects[clause.subject]
        own = _OF_NUMBERS if subject.numbers else _OF_WORDS[subject.kind]
        return own | _OF_TWO_PARTS if self._others(subject) else own

    def values(self, clause: Clause) -> Values:
        subject = self.subjects[clause.subject]
        if clause.relation in _PARITIES:
            return Values()
        if clause.relation == "multiple":
            return Values(_DIVISORS)
        if clause.relation in _OF_TWO_PARTS:
            return Values(named=self._others(subject))
        if subject.numbers:
            others = self._others(subject) if clause.relation in ("<", ">") else {}
            return Values(subject.numbers, others)
        return Values(named={id: choice.one for id, choice in subject.choices.items()})

    def _others(self, subject: Subject) -> dict[str, str]:
        """The parts that this one can be compared with."""
        if subject.kind in ("", "cards"):
            return {}
        return {
            id: other.words
            for id, other in self.subjects.items()
            if other.kind
            and other is not subject
            and (other.numbers if subject.numbers else other.choices.keys() & subject.choices)
        }

    def fitted(self, clause: Clause) -> Clause:
        """The nearest that the menus offer. Whatever still makes sense stays."""
        clause = clause._replace(subject=_among(self.subjects, clause.subject))
        clause = clause._replace(
            counted=_among(self.countable(clause), clause.counted),
            relation=_among(self.relations(clause), clause.relation),
        )
        numbers, named = self.values(clause)
        if clause.value in named or not numbers:
            return clause._replace(value=_among(named, clause.value))
        return clause._replace(value=str(_nearest(numbers, clause.value)))

    def subject(self, clause: Clause) -> Subject:
        subject = self.subjects[clause.subject]
        if clause.subject != COUNT:
            return subject
        choice = subject.choices[clause.counted]
        name, count = joined(" ", [subject.words, choice.many]), Count(choice.faces)
        term = Named(count, name) if choice.definition else count
        return Subject(name, term, f"s.count({choice.python})", subject.numbers)

    def said(self, clause: Clause) -> str:
        named, relation = self.values(clause).named, self.relations(clause)[clause.relation]
        value = named.get(clause.value) or (clause.value and words.face(int(clause.value)))
        return joined(" ", filter(None, [self.subject(clause).words, relation, value]))

    def term(self, clause: Clause) -> Term:
        return self._written(clause)[0]

    def python(self, clause: Clause) -> str:
        return self._written(clause)[1]

    def _written(self, clause: Clause) -> tuple[Term, str]:
        subject, relation, value = self.subject(clause), clause.relation, clause.value
        sign, x = _SIGNS.get(relation, relation), subject.python
        if relation in _PARITIES or relation == "multiple":
            divisor, left = int(value or 2), _PARITIES.get(relation, 0)
            remainder = Arithmetic("%", subject.term, Constant(divisor))
            return Comparison("==", remainder, Constant(left)), f"{x} % {divisor} == {left}"
        if other := self.subjects.get(value):
            return Comparison(sign, subject.term, other.term), f"{x} {sign} {other.python}"
        if subject.numbers:
            return Comparison(sign, subject.term, Constant(int(value))), f"{x} {sign} {value}"
        choice = subject.choices[value]
        if not choice.definition:
            (face,) = choice.faces
            return Comparison(sign, subject.term, Constant(face)), f"{x} {sign} {choice.python}"
        among, python = Among(subject.term, choice.faces), f"{x}.isin({choice.python})"
        if sign == "==":
            return Named(among, self.said(clause)), python
        return Named(Not(among), self.said(clause)), f"~{python}"

    def definitions(self, clause: Clause) -> Iterator[str]:
        """The lines that its Python needs first."""
        choice = self.subjects[clause.subject].choices.get(clause.counted or clause.value)
        if choice and choice.definition:
            yield choice.definition


def _among(options: Mapping[str, object], wanted: str) -> str:
    return wanted if wanted in options else next(iter(options), "")


def _nearest(numbers: Sequence[int], value: str) -> int:
    if not (value.isdecimal() and len(value) < 10):
        return numbers[len(numbers) // 2]
    wanted = min(max(int(value), numbers[0]), numbers[-1])
    return wanted if wanted in numbers else min(numbers, key=lambda n: abs(n - wanted))
