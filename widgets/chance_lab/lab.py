"""The chance lab: ask any question about a trial, try it, and see why the answer is what it is."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.base.numbers import read_within
from oddice.chance.dice import Seed, generator
from oddice.chance.lab.experiment import SET_ASIDE, Experiment, checked_guess
from oddice.chance.lab.gallery import FIRST
from oddice.chance.lab.history import History
from oddice.chance.lab.question import FRAGMENT, Question
from oddice.chance.lab.things import things_in
from oddice.chance.percents import percent
from oddice.chance.spaces.events import Event
from oddice.chance.trials.words import trial_in_words, try_it

from ..controls.elements import (
    Action,
    box,
    button,
    columns,
    field,
    figure,
    form,
    note,
    prompt,
    revealed,
    row,
    stack,
    submit,
    verdict,
    with_form,
)
from ..labs.experiments import Downloads, repeats
from ..labs.working import WorkingPanel
from ..runtime.context import context
from ..runtime.panel import Fields, Panel, Visit, effect, later, on, say, show_in_address
from ..runtime.view import Trait, ValueView, is_dashboard
from . import browsing, results
from .sentence import OPENINGS, Sentence
from .table import ThingsPanel
from .withholding import Withholding

_THOUSANDS = 2000
_TRIES = {times: try_it(times) for times in (1, 10, _THOUSANDS)}
_PROMPTS = {
    1: tr("Build your question, guess if you like, then try it once."),
    10: tr("One trial says little. Try it ten times."),
    _THOUSANDS: tr("Now try it thousands of times, and watch the frequency settle."),
}
_WITHHELD = tr("This is your class’s question. Your teacher will reveal its exact chance.")
_TABLES = {("trials", "xlsx"): tr("Trials (xlsx)"), ("trials", "csv"): tr("Trials (CSV)")}


class ChancePanel(Panel):
    merges = True

    def __init__(self, seed: Seed) -> None:
        self._rng = generator(seed)
        self._history = History(Experiment.of(FIRST))
        self._table = ThingsPanel(FIRST.things, self._take_things)
        self._sentence = Sentence(FIRST, self._ask)
        self._downloads = Downloads(
            "chance-lab", tr("Chance lab"), _TABLES, lambda _: results.rows(self._now), self._chart
        )
        self._working: WorkingPanel | None = None
        self._withholding = Withholding()
        self._has_things = True
        self._is_in_the_air = False
        """Whether the things are still moving, so that the last trial is not yet told."""
        self._has_address = is_dashboard()
        """Whether the page's address may hold the question, which JupyterLab's may not."""
        self._is_from_code = self._is_in_address = False
        self._root = self._bad_link = ""

    @property
    def _now(self) -> Experiment:
        return self._history.current

    @property
    def event(self) -> Event:
        return self._now.event

    @event.setter
    def event(self, event: Event) -> None:
        self._take_from_code(Experiment.from_code(event))

    @property
    def given(self) -> Event | None:
        return self._now.given

    @given.setter
    def given(self, given: Event | None) -> None:
        self._take_from_code(Experiment.from_code(self.event, given))

    @property
    def chance(self) -> Fraction | None:
        return self._now.answer.chance

    @property
    def _is_withheld(self) -> bool:
        return self._withholding.applies_to(self._now.question)

    @property
    def _chance_to_show(self) -> Fraction | None:
        return None if self._is_withheld else self.chance

    @property
    def trials(self) -> int:
        return len(self._now.counted)

    @property
    def hits(self) -> int:
        return int(self._now.counted.sum())

    def snapshot(self) -> Any:
        history = self._history
        is_untouched = self._now.question == FIRST and not (self._now.has_work or history.earlier)
        return None if is_untouched else history.written()

    def restore(self, saved: Any) -> None:
        self._history = History(Experiment.of(FIRST))
        if saved is not None:
            self._history.restore(saved)
        self._lay_out()

    def merge(self, saved: Any) -> None:
        if not self._is_from_code:
            self._history.merge(saved)

    def arrive(self, visit: Visit) -> None:
        self._root = visit.root
        self._withholding.sit_in(visit.member)
        self._has_address |= bool(visit.root)
        if self._is_from_code:
            return
        if visit.fragment.startswith(FRAGMENT):
            self._follow(visit.fragment)
        elif self._is_in_address or self._now.question != FIRST:
            self._update_address()

    def _follow(self, link: str) -> None:
        try:
            question = Question.read(link)
        except InvalidInput as error:
            self._bad_link = str(error)
            return
        if question != self._now.question or self._bad_link:
            self._ask(question)

    def _take_from_code(self, experiment: Experiment) -> None:
        self._is_from_code = True
        self._show(experiment)

    def _take_things(self) -> None:
        self._ask((self._now.question or FIRST).about(self._table.things))

    def _ask(self, question: Question) -> None:
        self._show(self._history.find(question))

    def _show(self, experiment: Experiment) -> None:
        self._history.show(experiment)
        self._lay_out()
        self._update_address()

    def _update_address(self) -> None:
        if self._now.question and self._has_address and not self._is_from_code:
            self._is_in_address = True
            show_in_address(self._now.question.fragment)

    def _lay_out(self) -> None:
        question = self._now.question
        things = question.things if question else things_in(self.event.trial)
        self._has_things = things is not None
        self._table.things = things or FIRST.things
        self._sentence.show(question or FIRST)
        self._working, self._is_in_the_air, self._bad_link = None, False, ""

    def render(self) -> Child:
        if self._is_in_the_air:
            later(self._table.seconds, self._land)
        advice = tr("Ask for the link again. This is a different question.")
        now = self._now
        self._withholding.keep_up()
        may_send = self._root and context().server and not self._withholding.room
        return [
            self._bad_link and h("div", verdict(False, self._bad_link, " ", advice), role="alert"),
            self._controls(),
            self._bench(),
            self._why(),
            browsing.sending(now.question, self._root) if may_send and now.question else None,
            browsing.sharing(now.question, self._root),
            self.trials > 0 and self._downloads.render(),
            browsing.earlier(self._history.earlier, self._go_back),
            browsing.examples(self._start_from),
        ]

    def _why(self) -> Child:
        if self._working is None or self._is_withheld:
            return None
        name = f"why {id(self._working)}"
        working = box(self._working.render())
        return revealed(name, working, data_key=name, data_awaited=True, tabindex=-1)

    def _next_size(self) -> int | None:
        """How many trials to suggest, if any."""
        now, tried = self._now, self._now.tried
        if self._working or now.is_impossible or tried >= min(_THOUSANDS, now.most_trials):
            return None
        return 1 if not tried else 10 if tried < 10 else _THOUSANDS

    def _controls(self) -> Child:
        size, can_explain = self._next_size(), self._chance_to_show is not None
        is_time = can_explain and not (size or self._working)
        explain = can_explain and self._with_guess(self._explain)
        why = button(tr("Show me why"), explain, "main" if is_time else "")
        if size:
            words = _PROMPTS[size]
        elif self._working and can_explain:
            words = tr("Step through the working below, or change the question.")
        elif can_explain:
            words = tr("Compare your trials with the exact chance, then see why it is so.")
        elif self._now.is_impossible:
            words = tr("Change what is given, so that it can happen.")
        else:
            words = tr("Try it some more, or change the question.")
        buttons = row(repeats(_TRIES, lambda n: self._with_guess(self._try, n), main=size), why)
        news = h("p", "…" if self._is_in_the_air else results.news(self._now))
        return h("div", prompt(words), buttons, news, class_="od-lab-controls", data_key="controls")

    def _question(self) -> Child:
        now = self._now
        if now.question:
            asked = self._sentence.render()
        else:
            asked = [
                [h("p", OPENINGS[side], class_="od-opening-words"), prompt(event.describe())]
                for side, event in (("asked", now.event), ("given", now.given))
                if event is not None
            ]
            asked.append([note(tr("This question came from code, and the menus can’t say it."))])
        problem = now.answer.why_not and h("div", verdict(None, now.answer.why_not), role="status")
        return box(asked, problem, look="asking", data_top=True, data_focus=True, tabindex=-1)

    def _things(self) -> Child:
        if self._has_things:
            return self._table.render()
        recent = self._now.recent
        last = results.faces_in(recent[-1][0]) if recent else "?"
        return box(prompt(last), note(trial_in_words(self.event.trial)), look="felt")

    def _bench(self) -> Child:
        now = self._now
        told = slice(-1 if self._is_in_the_air else None)
        verdicts, recent = now.verdicts[told], now.recent[told]
        tally = bool(recent) and box(
            results.shares(verdicts, now.given is not None),
            results.latest(recent),
            row(button(tr("Start again"), on("click", self._start_again), "quiet")),
            look="lab-tally",
        )
        has_a_line = int(np.sum(verdicts != SET_ASIDE)) > 1
        answer = not now.is_impossible and box(
            self._answer(),
            self._is_withheld and note(_WITHHELD),
            has_a_line and figure(self._chart()),
            data_reveal=now.tried >= _THOUSANDS and "settled",
        )
        return stack(columns([self._things(), tally], [self._question(), answer]), look="lab-bench")

    def _chart(self) -> Html:
        verdicts = self._now.verdicts
        told = verdicts[:-1] if self._is_in_the_air and self.trials > 1 else verdicts
        return results.chart(told, self._chance_to_show if self._now.is_revealed else None)

    def _answer(self) -> Child:
        """The exact chance is not drawn until it is asked for, or thousands have been tried."""
        now, chance = self._now, self._chance_to_show
        guessed = now.guess is not None and tr("You guessed {guess}.", guess=percent(now.guess))
        if now.is_revealed and chance is not None:
            return h(
                "div", prompt(results.exactly(chance)), guessed and note(guessed), class_="od-exact"
            )
        reveal = chance is not None and button(
            tr("Show the exact chance"), self._with_guess(self._reveal), "quiet"
        )
        if guessed:
            change = button(tr("Change my guess"), on("click", self._take_back_guess), "quiet")
            return h("div", prompt(guessed), row(change, reveal), class_="od-exact")
        entry = field(tr("Your guess, such as 1/4 or 25%"), "guess", size=8)
        guess = submit(tr("Guess"), "")
        return form(on("submit", self._guess), entry, guess, reveal, key=self._guess_key)

    @property
    def _guess_key(self) -> str:
        return f"guess {self._now.question and self._now.question.fragment}"

    def _with_guess(self, action: Callable[..., None], *args: object) -> Action:
        """A click that also takes a guess that has been typed, but not sent."""
        now = self._now
        if now.guess is not None or now.is_revealed or now.is_impossible:
            return on("click", action, *args)
        return with_form(on("submit", action, *args), self._guess_key)

    def _guess(self, fields: Fields) -> None:
        self._now.guess = checked_guess(read_within(fields.get("guess", ""), 0, 1))
        say(tr("You guessed {guess}.", guess=percent(self._now.guess)))

    def _take_typed_guess(self, fields: Fields | None) -> None:
        if fields and fields.get("guess", "").strip():
            self._guess(fields)

    def _take_back_guess(self) -> None:
        self._now.guess = None

    def _reveal(self, fields: Fields | None = None) -> None:
        self._take_typed_guess(fields)
        if (chance := self._chance_to_show) is not None and not self._now.is_revealed:
            self._now.is_revealed = True
            say(results.exactly(chance))

    def _try(self, count: int, fields: Fields | None = None) -> None:
        self._take_typed_guess(fields)
        now = self._now
        now.run(count, self._rng)
        if self._has_things:
            self._table.show(now.recent[-1][0])
        self._is_in_the_air = count == 1 and self._has_things
        if not self._is_in_the_air:
            say(results.news(now))
        if count == _THOUSANDS:
            self._reveal()

    def _land(self) -> None:
        self._is_in_the_air = False
        say(results.news(self._now))

    def _explain(self, fields: Fields | None = None) -> None:
        self._reveal(fields)
        self._working = WorkingPanel(self.event, self.given)

    def _start_again(self) -> None:
        self._show(self._now.afresh())
        say(tr("Those trials are kept under “Earlier questions”."))

    def _start_from(self, place: int) -> None:
        self._ask(browsing.example(place))
        effect("top")

    def _go_back(self, id: str) -> None:
        self._show(next(one for one in self._history.earlier if one.id == id))
        effect("top")


class ChanceLab(ValueView[ChancePanel]):
    """Build a question from menus, try it, and see its exact chance with the working.

    It starts with an `event`, if there is one, which may be `given` another. `seed` makes the
    trials repeatable. Other keywords are traits, such as `layout`.

    >>> from oddice import Space, die
    >>> ChanceLab(Space(die(6), times=2).sum() == 7).chance
    Fraction(1, 6)
    """

    _main_trait, _natural_width = "event", 46
    event = Trait[Event, Event]("What is asked about. Setting it takes away the condition.")
    given = Trait[Event | None, Event | None]("An event that is known to have happened, or None.")
    chance = Trait[Fraction | None, Fraction | None](
        "The exact chance, under the condition. None if there is none to be had.", read_only=True
    )
    trials = Trait[int, int]("How many trials have met the condition.", read_only=True)
    hits = Trait[int, int]("In how many of those the event happened.", read_only=True)

    def __init__(self, event: Event | None = None, *, seed: Seed = None, **kwargs: Any) -> None:
        event = kwargs.pop("value", event)
        super().__init__(ChancePanel(seed), **({} if event is None else {"event": event}), **kwargs)
