"""A trial, a quantity or an event in words, such as "at least one six"."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from oddice.base.messages import changed, figures, joined, tr, trc, trn
from oddice.base.words import listed
from oddice.chance import exact
from oddice.chance.trials.terms import (
    OPPOSITE,
    Absolute,
    Among,
    Arithmetic,
    Both,
    Comparison,
    Constant,
    Count,
    Distinct,
    Either,
    Missing,
    MostAlike,
    Named,
    Not,
    Shown,
    Term,
    Total,
)
from oddice.chance.trials.trial import Face, Source, Trial

Kind = Literal["die", "coin", "draw", "result"]

_FEW, _MOST_LISTED = 3, 8
_COINS = [{"h", "t"}, {"heads", "tails"}, {"head", "tail"}, {"pile", "face"}, {"cara", "cruz"}]
_SIGNS = {"-": "−", "*": "×", "/": "÷", "**": "^"}

# Translators: the name of a die's face, as in "at least one six". A digit will do.
_ONE = {
    1: trc("a face", "1"),
    2: trc("a face", "two"),
    3: trc("a face", "three"),
    4: trc("a face", "four"),
    5: trc("a face", "five"),
    6: trc("a face", "six"),
}
_MANY = {
    1: trc("faces", "ones"),
    2: trc("faces", "twos"),
    3: trc("faces", "threes"),
    4: trc("faces", "fours"),
    5: trc("faces", "fives"),
    6: trc("faces", "sixes"),
}
_PARTS: dict[Kind, list[str]] = {
    "die": [tr("the die"), tr("the first die"), tr("the second die"), tr("the third die")],
    "coin": [tr("the coin"), tr("the first coin"), tr("the second coin"), tr("the third coin")],
    "draw": [tr("the draw"), tr("the first draw"), tr("the second draw"), tr("the third draw")],
    "result": [
        tr("the result"),
        tr("the first result"),
        tr("the second result"),
        tr("the third result"),
    ],
}


def kind_of(source: Source) -> Kind:
    if source.is_bag:
        return "draw"
    if {str(face).lower() for face in source.ways} in _COINS:
        return "coin"
    is_numbered = list(source.ways) == list(range(1, len(source.ways) + 1))
    return "die" if is_numbered else "result"


def try_it(times: int) -> str:
    """The label of a button that makes so many trials."""
    return tr("Try it once") if times == 1 else tr("{n} times", n=times)


def capitalised(phrase: str) -> str:
    return changed(phrase, lambda words: words[:1].upper() + words[1:])


def face(value: Face) -> str:
    return value if isinstance(value, str) else figures(str(value).replace("-", "−"))


def spelled(value: Face) -> str:
    """Six, where a digit might be taken for a count."""
    return _ONE.get(value) or face(value)


def any_of(values: Iterable[Face]) -> str:
    """5 or 6. A long run is given by its ends."""
    ordered = exact.in_order(sorted(values, key=str))
    if not ordered:
        return tr("an impossible value")
    if len(ordered) > 3 and {*map(type, ordered)} == {int}:
        low, high = ordered[0], ordered[-1]
        if high - low + 1 == len(ordered):
            return tr("from {low} to {high}", low=face(low), high=face(high))
    if len(ordered) > _MOST_LISTED:
        return tr("one of {n} values, such as {one}", n=len(ordered), one=face(ordered[0]))
    return listed(map(face, ordered), "or")


def name_of(faces: Sequence[Face], every: Collection[Face]) -> str:
    """5 or 6. Thirteen cards are called by the word that only they have: "hearts"."""
    if len(faces) > _FEW and all(isinstance(one, str) for one in every):
        own = set(faces)
        others = [one for one in every if one not in own]
        common = {word for one in others for word in one.split()}
        sharing = defaultdict[str, list[str]](list)
        for one in faces:
            for word in one.split():
                if word not in common:
                    sharing[word].append(one)
        groups = [group for group in sharing.values() if len(group) > 1]
        if others and len(groups) <= _FEW and {one for g in groups for one in g} == own:
            return listed((_shared(group, others[0]) for group in groups), "or")
    return face(faces[0]) if len(faces) == 1 else any_of(faces)


def _shared(faces: Sequence[str], outsider: str) -> str:
    """Found afresh in each language, as the faces may be messages."""

    def shared(lines: str) -> str:
        other, first, *rest = (line.split() for line in lines.split("\0"))
        return " ".join(w for w in first if w not in other and all(w in one for one in rest))

    return changed(joined("\0", [outsider, *faces]), shared)


def _called(trial: Trial, faces: Collection[Face]) -> str:
    """A part that depends on others may show any face, so no word is known to be theirs alone."""
    if trial.then or len(faces) <= _FEW or not _are_words(faces):
        return any_of(faces)
    every = dict.fromkeys(one for source in trial.sources for one in source.faces)
    return name_of([one for one in every if one in faces], every)


def _are_words(faces: Collection[Face]) -> bool:
    return any(isinstance(one, str) for one in faces)


def part(trial: Trial, place: int) -> str:
    """The second die. Parts are numbered among those of their kind, if all have a kind."""
    if place < len(trial.names):
        return trial.names[place]
    kinds = [kind_of(source) for source in trial.sources for _ in range(source.times)]
    if trial.then or "result" in kinds:
        kinds = ["result"] * len(trial)
    kind = kinds[place]
    number = kinds[: place + 1].count(kind)
    if kinds.count(kind) == 1:
        return _PARTS[kind][0]
    if number < len(_PARTS[kind]):
        return _PARTS[kind][number]
    return {
        "die": tr("die {n}", n=number),
        "coin": tr("coin {n}", n=number),
        "draw": tr("draw {n}", n=number),
        "result": tr("result {n}", n=number),
    }[kind]


def trial_in_words(trial: Trial) -> str:
    sources = listed(map(_source, trial.sources))
    if not trial.then:
        return sources
    return trn(
        "{parts}, then a part that depends on that",
        "{parts}, then {n} parts that depend on that",
        len(trial.then),
        parts=sources,
    )


def _source(source: Source) -> str:
    kind, n, sides = kind_of(source), source.times, len(source.ways)
    is_fair = len(set(source.ways.values())) == 1
    if kind == "draw":
        total = sum(source.ways.values())
        return trn("one draw from {total}", "{n} draws from {total}, not put back", n, total=total)
    if kind == "coin" and is_fair:
        return trn("a coin", "{n} coins", n)
    if kind == "coin":
        return trn("a biased coin", "{n} biased coins", n)
    if kind == "die" and is_fair:
        return trn("a die with {sides} sides", "{n} dice with {sides} sides", n, sides=sides)
    if kind == "die":
        return trn(
            "a loaded die with {sides} sides", "{n} loaded dice with {sides} sides", n, sides=sides
        )
    return trn("one result ({faces})", "{n} results ({faces})", n, faces=any_of(source.faces))


def said(trial: Trial, term: Term) -> str:
    match term:
        case Named(_, name):
            return name
        case Constant(value):
            return face(value)
        case Shown(place):
            return part(trial, place)
        case Total(start, stop):
            return _total(start, stop, len(trial))
        case Missing():
            return tr("the inverted sum")
        case Count(faces) if many := _MANY.get(_only(faces)):
            return tr("the number of {faces}", faces=many)
        case Count(faces) if _are_words(faces):
            return tr("the number of times {word} comes up", word=_called(trial, faces))
        case Count(faces):
            return tr("the number that are {faces}", faces=any_of(faces))
        case Distinct() if any(_are_words(source.ways) for source in trial.sources):
            return tr("the number of different results")
        case Distinct():
            return tr("the number of different faces")
        case MostAlike():
            return tr("the most that match")
        case Absolute(Arithmetic("-", left, right)):
            one, other = _bracketed(trial, left), _bracketed(trial, right)
            return tr("the difference between {one} and {other}", one=one, other=other)
        case Absolute(inner):
            return joined("", ["|", said(trial, inner), "|"])
        case Arithmetic():
            return _arithmetic(trial, term)
        case Comparison():
            return _comparison(trial, term)
        case Among(inner, wanted):
            return _one_of(trial, "==", inner, wanted)
        case Both(left, right):
            return listed([_clause(trial, one, Either) for one in (left, right)], "and")
        case Either(Among() as left, right):
            return tr("{one}, or {other}", one=said(trial, left), other=_clause(trial, right, Both))
        case Either(left, right):
            return listed([_clause(trial, one, Both) for one in (left, right)], "or")
        case Not(inner):
            return _denied(trial, inner)
    return tr("the function’s value")


def _total(start: int, stop: int, parts: int) -> str:
    if stop - start == parts:
        return tr("the total")
    if start:
        return trn("the highest", "the total of the highest {n}", stop - start)
    return trn("the lowest", "the total of the lowest {n}", stop)


def _arithmetic(trial: Trial, term: Arithmetic) -> str:
    left, right = _bracketed(trial, term.left), _bracketed(trial, term.right)
    if isinstance(term.left, Arithmetic) and {term.sign, term.left.sign} <= {"+", "-"}:
        left = said(trial, term.left)
    if term.sign == "%":
        return tr("the remainder of {one} ÷ {other}", one=left, other=right)
    if term.sign == "//":
        return tr("{one} ÷ {other}, rounded down", one=left, other=right)
    return joined(" ", [left, _SIGNS.get(term.sign, term.sign), right])


def _bracketed(trial: Trial, term: Term) -> str:
    words = said(trial, term)
    return joined("", ["(", words, ")"]) if isinstance(term, Arithmetic | Absolute) else words


def _clause(trial: Trial, term: Term, other_joint: type[Term]) -> str:
    words = said(trial, term)
    return joined("", ["(", words, ")"]) if isinstance(term, other_joint) else words


def _denied(trial: Trial, term: Term) -> str:
    match term:
        case Not(inner):
            return said(trial, inner)
        case Comparison(sign, left, right):
            return said(trial, Comparison(OPPOSITE[sign], left, right))
        case Among(inner, wanted):
            return _one_of(trial, "!=", inner, wanted)
    return tr("not ({event})", event=said(trial, term))


def _comparison(trial: Trial, term: Comparison) -> str:
    match term:
        case Comparison(sign, Count(faces), Constant(int(n))) if words := _so_many(
            trial, faces, sign, n
        ):
            return words
        case Comparison("==" | "!=" as sign, Arithmetic("%", inner, Constant(2)), Constant(0 | 1)):
            what = said(trial, inner)
            is_even = (term.right == Constant(0)) == (sign == "==")
            return tr("{x} is even", x=what) if is_even else tr("{x} is odd", x=what)
        case Comparison("==", Arithmetic("%", inner, Constant(int(n))), Constant(0)):
            return tr("{x} is a multiple of {n}", x=said(trial, inner), n=n)
        case Comparison("!=", Arithmetic("%", inner, Constant(int(n))), Constant(0)):
            return tr("{x} is not a multiple of {n}", x=said(trial, inner), n=n)
        case Comparison("==", MostAlike(), Constant(n)) if n == len(trial) > 1:
            return tr("all are the same")
        case Comparison("==", Distinct(), Constant(n)) if n == len(trial) > 1:
            return tr("all are different")
        case Comparison(">=", MostAlike(), Constant(int(n))) if n > 1:
            return tr("at least {n} match", n=n)
        case Comparison(">", MostAlike(), Constant(int(n))) if n > 0:
            return tr("at least {n} match", n=n + 1)
        case Comparison(sign, MostAlike(), Constant(n)) if (sign, n) in _ALL_DIFFERENT:
            return tr("all are different")
        case Comparison("==" | "!=" as sign, left, Constant(value)):
            return _one_of(trial, sign, left, [value])
        case Comparison("==", left, right):
            one, other = said(trial, left), said(trial, right)
            return tr("{one} is the same as {other}", one=one, other=other)
        case Comparison("!=", left, right):
            one, other = said(trial, left), said(trial, right)
            return tr("{one} is different from {other}", one=one, other=other)
        case Comparison("<", left, Constant(value)):
            return tr("{x} is less than {number}", x=said(trial, left), number=face(value))
        case Comparison(">", left, Constant(value)):
            return tr("{x} is more than {number}", x=said(trial, left), number=face(value))
    return _related(term.sign, said(trial, term.left), said(trial, term.right))


_ALL_DIFFERENT = ("==", 1), ("<=", 1), ("<", 2)


def _one_of(trial: Trial, sign: str, term: Term, wanted: Collection[Face]) -> str:
    """Other languages have one verb for a number, and another for a word."""
    x = said(trial, term)
    if not _are_words(wanted):
        return _related(sign, x, any_of(wanted))
    word = _called(trial, wanted) if isinstance(term, Shown) else any_of(wanted)
    if sign == "==":
        return tr("{x} is {word}", x=x, word=word)
    return tr("{x} is not {word}", x=x, word=word)


def _related(sign: str, x: str, y: str) -> str:
    return {
        "==": tr("{x} is {y}", x=x, y=y),
        "!=": tr("{x} is not {y}", x=x, y=y),
        "<": tr("{x} is less than {y}", x=x, y=y),
        "<=": tr("{x} is at most {y}", x=x, y=y),
        ">": tr("{x} is more than {y}", x=x, y=y),
        ">=": tr("{x} is at least {y}", x=x, y=y),
    }[sign]


def _so_many(trial: Trial, faces: frozenset[Face], sign: str, n: int) -> str:
    """At least one six. It is empty where there is no such short way."""
    sign, n = {">": (">=", n + 1), "<": ("<=", n - 1)}.get(sign, (sign, n))
    if (sign, n) == ("!=", 0):
        sign, n = ">=", 1
    only, which = _only(faces), _called(trial, faces)
    if n == 0 and sign in ("==", "<="):
        if _are_words(faces):
            return tr("{word} never comes up", word=which)
        if only in _MANY:
            return trc("how many show a face", "no {faces}", faces=_MANY[only])
        return trc("how many show a face", "none is {face}", face=which)
    if n < 1 or sign == "!=":
        return ""
    if n == 1 and isinstance(only, str) and only not in ("heads", "tails"):
        amount = trc("how many show a face", "one {word}", word=only)
    elif _are_words(faces):
        return _comes_up(which, sign, n)
    elif n == 1 and len(faces) == 1:
        amount = trc("how many show a face", "one {face}", face=_ONE.get(only, which))
    elif n == 1:
        amount = trc("how many show a face", "one is {face}", face=which)
    elif only in _MANY:
        amount = trc("how many show a face", "{n} {faces}", n=n, faces=_MANY[only])
    else:
        amount = trc("how many show a face", "{n} are {face}", n=n, face=which)
    return {
        "==": tr("exactly {amount}", amount=amount),
        ">=": tr("at least {amount}", amount=amount),
        "<=": tr("at most {amount}", amount=amount),
    }[sign]


def _comes_up(word: str, sign: str, n: int) -> str:
    """It suits a noun as well as an adjective, and needs no plural: boy, red, heads."""
    times = {1: tr("once"), 2: tr("twice")}.get(n) or tr("{n} times", n=n)
    return {
        "==": tr("{word} comes up exactly {times}", word=word, times=times),
        ">=": tr("{word} comes up at least {times}", word=word, times=times),
        "<=": tr("{word} comes up at most {times}", word=word, times=times),
    }[sign]


def _only(faces: frozenset[Face]) -> Face:
    return next(iter(faces)) if len(faces) == 1 else None
