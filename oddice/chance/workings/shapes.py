"""What an event's form tells about how to work it out."""

from oddice.chance.trials.terms import (
    Among,
    Arithmetic,
    Both,
    Comparison,
    Constant,
    Count,
    Either,
    Named,
    Not,
    Shown,
    Term,
    measures,
)


def unnamed(term: Term) -> Term:
    return unnamed(term.term) if isinstance(term, Named) else term


def clauses(*terms: Term) -> list[Term]:
    """The comparisons that "and", "or" and "not" join."""
    return [
        clause
        for term in map(unnamed, terms)
        for clause in (clauses(*term.inside) if isinstance(term, Both | Either | Not) else [term])
    ]


def demands(term: Term) -> list[Term]:
    """Events that must all happen for this one to. "Neither a nor b" has two."""
    if len(measures(term)) > 1:
        match unnamed(term):
            case Both(left, right):
                return demands(left) + demands(right)
            case Not(inner):
                match unnamed(inner):
                    case Either(left, right):
                        return demands(Not(left)) + demands(Not(right))
                    case Not(twice_denied):
                        return demands(twice_denied)
    return [term]


def is_at_least_one(term: Term) -> bool:
    match unnamed(term):
        case Comparison(sign, left, Constant(n)) if isinstance(unnamed(left), Count):
            return (sign, n) in ((">=", 1), (">", 0), ("!=", 0))
    return False


def subject(term: Term) -> Term | None:
    """The one quantity that an event is about, such as the total, apart from single faces."""
    found = {_compared(clause) for clause in clauses(term)}
    worked_out = [one for one in found if not isinstance(unnamed(one), Shown)]
    return worked_out[0] if len(worked_out) == 1 and worked_out[0] not in clauses(term) else None


def _compared(clause: Term) -> Term:
    match clause:
        case Comparison(_, Arithmetic("%", quantity, Constant()), Constant()):
            return quantity
        case Comparison(_, quantity, Constant()) | Among(quantity, _):
            return quantity
    return clause
