"""From an event that was written in code to the same question in the menus, if they can say it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from oddice.chance.lab.menus import Clause, Menus
from oddice.chance.lab.question import MAX_CLAUSES, NOTHING, Question, Statement
from oddice.chance.lab.things import things_in
from oddice.chance.spaces.events import Event
from oddice.chance.trials import terms
from oddice.chance.trials.terms import Among, Both, Comparison, Constant, Either, Named, Not, Term


def question_of(event: Event, given: Event | None = None) -> Question | None:
    if not (things := things_in(event.trial)):
        return None
    menus = Menus(things)
    asked = _statement(menus, _plain(event.term))
    known = NOTHING if given is None else _statement(menus, _plain(given.term))
    return None if asked is None or known is None else Question(things, asked, known)


def _plain(term: Term) -> Term:
    """Without names, and with one spelling for what has several."""
    inside = {name: _plain(one) for name, one in vars(term).items() if isinstance(one, Term)}
    term = cast(Term, replace(cast(Any, term), **inside))
    match term:
        case Named(inner) | Not(Not(inner)):
            return inner
        case Among(inner, wanted) if len(wanted) == 1:
            return Comparison("==", inner, Constant(*wanted))
        case Not(Comparison(sign, left, right)):
            return Comparison(terms.OPPOSITE[sign], left, right)
    return term


def _statement(menus: Menus, term: Term) -> Statement | None:
    any_will_do = isinstance(term, Either)
    pieces = list(_pieces(term, Either if any_will_do else Both))
    if len(pieces) > MAX_CLAUSES:
        return None
    clauses = tuple(filter(None, (next(_clauses(menus, piece), None) for piece in pieces)))
    return Statement(clauses, any_will_do) if len(clauses) == len(pieces) else None


def _pieces(term: Term, joint: type[Term]) -> Iterator[Term]:
    if not isinstance(term, joint):
        yield term
        return
    for inner in term.inside:
        yield from _pieces(inner, joint)


def _clauses(menus: Menus, term: Term) -> Iterator[Clause]:
    """Tries those that the menus can make from the term's own quantities and numbers."""
    within = list(_within(term))
    numbers = [str(one.value) for one in within if isinstance(one, Constant)]
    for subject in menus.subjects:
        for counted in menus.countable(Clause(subject)) or [""]:
            start = Clause(subject, counted=counted)
            if _plain(menus.subject(start).term) not in within:
                continue
            for relation in menus.relations(start):
                clause = start._replace(relation=relation)
                for value in [*numbers, *menus.values(clause).named]:
                    fitted = menus.fitted(clause._replace(value=value))
                    if _plain(menus.term(fitted)) == term:
                        yield fitted


def _within(term: Term) -> Iterator[Term]:
    yield term
    for inner in term.inside:
        yield from _within(inner)
