"""Under the lab: ways to take a question away, and other questions to put on the table."""

from collections.abc import Callable, Sequence

from oddice.base.markup import Child, h
from oddice.base.messages import joined, tr, trn
from oddice.base.words import listed
from oddice.chance.lab.experiment import Experiment
from oddice.chance.lab.gallery import gallery
from oddice.chance.lab.history import MAX_EARLIER
from oddice.chance.lab.question import Question
from oddice.chance.trials.words import trial_in_words

from ..controls.elements import Action, button, copy_button, fold, link_button, note, row, stack
from ..runtime.panel import on


def sharing(question: Question | None, root: str) -> Child:
    """`root` is the home page's address, where the lab is one of our own pages."""
    if not question:
        return None
    python = question.python()
    return fold(
        tr("Share this question"),
        row(
            root and copy_button(tr("Copy the link"), f"{root}chance-lab{question.fragment}"),
            copy_button(tr("Copy as Python"), python),
        ),
        root and note(tr("The link holds the question, but not your guess or your trials.")),
        h("pre", h("code", python, translate="no"), class_="od-lab-python"),
    )


def sending(question: Question, root: str) -> Child:
    way = link_button(tr("Send to my room"), f"{root}room/teach{question.fragment}")
    return row(way, note(tr("For teachers: your class guesses, then pools its trials.")))


def examples(choose: Callable[[int], None]) -> Child:
    cards = (
        _card(title, _things(question), on("click", choose, place))
        for place, (title, question) in enumerate(gallery().items())
    )
    return stack(h("h2", tr("Questions to start from")), h("div", cards, class_="od-gallery"))


def example(place: int) -> Question:
    return list(gallery().values())[place]


def earlier(experiments: Sequence[Experiment], choose: Callable[[str], None]) -> Child:
    cards = [_card(_asked(one), _tried(one), on("click", choose, one.id)) for one in experiments]
    return bool(cards) and fold(
        tr("Earlier questions"),
        note(tr("The last {n} are kept, with their guesses and trials.", n=MAX_EARLIER)),
        h("div", cards, class_="od-gallery"),
    )


def _card(title: str, detail: str, action: Action) -> Child:
    return button([h("b", title), " ", h("small", detail)], action, data_once=True)


def _things(question: Question) -> str:
    return listed(thing.describe() for thing in question.things)


def _asked(experiment: Experiment) -> str:
    if question := experiment.question:
        event, given = question.asked.said(question.menus), question.given.said(question.menus)
    else:
        event = experiment.event.describe()
        given = "" if experiment.given is None else experiment.given.describe()
    return tr("{event}, given that {condition}", event=event, condition=given) if given else event


def _tried(experiment: Experiment) -> str:
    question = experiment.question
    things = _things(question) if question else trial_in_words(experiment.event.trial)
    return joined(" · ", [things, trn("{n} trial", "{n} trials", experiment.tried)])
