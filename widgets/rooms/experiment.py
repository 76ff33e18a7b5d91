"""A student's page for a question that was sent to the room: guess it, then try it."""

from collections.abc import Callable
from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trn
from oddice.base.numbers import read_within
from oddice.chance.dice import generator
from oddice.chance.lab.experiment import checked_guess
from oddice.chance.lab.posed import YES, Posed
from oddice.chance.percents import percent
from oddice.chance.trials.words import try_it
from oddice.course.work.records import EXPERIMENTS
from oddice.rooms.client import Room
from oddice.rooms.experiments import (
    MOST_TRIALS,
    ON_SCREEN,
    REAL,
    WAYS,
    Effort,
    Sent,
    hits_in,
    sent_in,
)

from ..chance_lab import results
from ..chance_lab.table import ThingsPanel
from ..controls.elements import (
    box,
    button,
    columns,
    field,
    form,
    group,
    link_button,
    note,
    prompt,
    row,
    spread,
    stack,
    submit,
    toggle,
    verdict,
)
from ..labs.experiments import repeats
from ..labs.working import WorkingPanel
from ..lessons.panels import PAUSED, way_to_the_class
from ..runtime.panel import Fields, Panel, Visit, on, say, warn
from ..runtime.view import View
from ..work.keeper import Keeper
from ..work.whose import Whose

_TRIES = {times: try_it(times) for times in (1, 10, 100)}
_WAYS = {REAL: tr("With real things"), ON_SCREEN: tr("On screen")}


class ExperimentPanel(Panel):
    def __init__(self, room: Room | None) -> None:
        self._keeper = Keeper(EXPERIMENTS, migrate=lambda _: None)
        self._whose, self.shelf = Whose(self._keeper), self._keeper.device.shelf
        self._rng = generator(None)
        self._was_given_a_room = self._arrived = room is not None
        self._sent: Sent | None = None
        self._shown: object = None
        """Whose page this is, and of which question."""
        self._begin()
        self._keeper.sit_in(room)

    def _begin(self) -> None:
        question = self._sent.posed().question if self._sent else None
        self._table = ThingsPanel(question.things) if question else None
        self._working: WorkingPanel | None = None
        self._chosen_way = self._last_trial = ""
        self._is_guessing_again = False

    def arrive(self, visit: Visit) -> None:
        self._arrived = True
        self._keeper.arrive(visit, takes_its_seat=not self._was_given_a_room)

    def settle(self) -> None:
        keeper = self._keeper
        keeper.catch_up()
        keeper.save()
        self._drop_what_is_refused()
        every = sent_in(keeper.link.settings) if keeper.link else []
        last = self._sent and self._sent.id
        sent = self._sent = max(
            every, key=lambda one: (one.is_open, one.id == last, one.number), default=None
        )
        if self._shown != (keeper.log.owner, sent and sent.id):
            self._shown = keeper.log.owner, sent and sent.id
            self._begin()

    def _drop_what_is_refused(self) -> None:
        """A deleted question's records go too, which the device would otherwise send again."""
        keeper, link = self._keeper, self._keeper.link
        if not (link and link.refused):
            return
        ids = {one.id for one in sent_in(link.settings)}
        for record in keeper.log.records:
            if record.id in link.refused and record.step in ids:
                warn(link.refused[record.id])
        refused = set(link.refused)
        keeper.log.withdraw(refused)
        keeper.device.erase(lambda one: one.owner == keeper.log.owner and one.id in refused)
        link.refused.clear()

    @property
    def _effort(self) -> Effort:
        return Effort.of(self._keeper.log.at(self._sent.id) if self._sent else ())

    @property
    def _way(self) -> str:
        batches = self._effort.batches
        last = str(batches[-1].data["way"]) if batches else ON_SCREEN
        return (self._chosen_way or last) if self._table else REAL

    def render(self) -> Child:
        keeper, link, root = self._keeper, self._keeper.link, self._keeper.root
        keeper.keep_up()
        if not link:
            way = root and row(link_button(tr("Join your class"), f"{root}join", "main"))
            return self._arrived and box(prompt(tr("No room is open here yet.")), way)
        if self._whose.is_in_doubt:
            return stack(self._whose.question(), look="interruption")
        if link.settings.get("paused"):
            return box(prompt(PAUSED), role="status", data_key="paused")
        sent, trouble = self._sent, link.trouble(keeper.log)
        if sent:
            title, shown = sent.title, self._question(sent)
        else:
            title = tr("Class experiment")
            waiting = prompt(tr("Your teacher has not sent a question yet."))
            shown = bool(link.settings) and box(waiting, self._way_back())
        return stack(
            spread(h("h2", title), self._whose.byline(), look="practice-head"),
            shown,
            h("div", trouble and verdict(False, trouble), role="status", data_key="trouble"),
            look="experiment",
            data_key=sent and sent.id,
        )

    def _way_back(self) -> Child:
        link, root = self._keeper.link, self._keeper.root
        if not (link and root):
            return None
        words, address = way_to_the_class(link, root)
        return row(link_button(words, address))

    def _question(self, sent: Sent) -> Child:
        posed, effort = sent.posed(), self._effort
        exact = posed.chance if sent.is_revealed else None
        may_guess = sent.is_open and not sent.is_revealed
        task: Child
        if not sent.is_open:
            task = box(prompt(tr("This experiment has ended.")), self._way_back(), role="status")
        elif may_guess and (effort.guess is None or self._is_guessing_again):
            task = self._guess_form(sent)
        else:
            task = self._trying(posed, effort)
        answer = exact is not None and h(
            "div",
            prompt(results.exactly(exact)),
            not self._working and button(tr("Show me why"), on("click", self._explain)),
            class_="od-exact",
            role="status",
        )
        asked = h("p", h("bdi", posed.asked), class_="od-prompt od-experiment-asked")
        return [
            asked,
            answer,
            exact is not None and self._working is not None and self._working.render(),
            columns(
                self._table is not None and self._table.fixed(),
                [task, self._tally(posed, effort, may_guess)],
            ),
        ]

    def _guess_form(self, sent: Sent) -> Child:
        entry = field(tr("Your guess, such as 1/4 or 25%"), "guess", size=8)
        guess = form(on("submit", self._guess, sent.id), entry, submit(tr("Guess")), key=sent.id)
        return box(prompt(tr("First, guess the chance.")), guess, data_key="guess")

    def _trying(self, posed: Posed, effort: Effort) -> Child:
        way = self._way
        left = MOST_TRIALS[way] - len(effort.results(way))
        ways = (
            toggle(words, one == way, on("click", self._use, one)) for one, words in _WAYS.items()
        )
        if way == REAL:
            words = tr("Try it for real. What happened?")
            if posed.question:
                words = tr("Try it for real. Did it happen?")
            buttons = self._outcomes(posed, effort.results(REAL), left > 0)
        else:
            words = tr("Try it on screen.")
            tries = repeats(_TRIES, lambda n: left > 0 and self._on(self._try, n), main=1)
            buttons = [h("div", tries, class_="od-outcomes od-tries"), note(self._last_trial)]
        if not left:
            words = tr("You have made {n} trials, which is the most.", n=MOST_TRIALS[way])
        return box(
            self._table is not None and group(tr("How to try it"), ways, look="ways"),
            prompt(words),
            buttons,
            data_key="trying",
            data_focus=True,
        )

    def _on(self, action: Callable[..., None], *args: object) -> dict[str, Any]:
        """With the question's id, so that a tap that comes late is not taken for the next one's."""
        return on("click", action, self._sent and self._sent.id, *args)

    def _outcomes(self, posed: Posed, made: list[int], has_room: bool) -> Child:
        buttons = (
            button(
                [h("bdi", name), " ", h("small", made.count(place))],
                has_room and self._on(self._tap, place),
            )
            for place, name in enumerate(posed.results)
        )
        last = made and note(tr("Your last trial: {result}", result=posed.results[made[-1]]))
        return [
            h("div", buttons, class_="od-outcomes"),
            spread(h("div", last), button(tr("Undo"), bool(made) and self._on(self._undo))),
        ]

    def _tally(self, posed: Posed, effort: Effort, may_guess: bool) -> Child:
        if effort.guess is None and not effort.batches:
            return None
        has_tried = bool(self._sent and self._keeper.log.at(self._sent.id, "trials"))
        may_change = may_guess and not (has_tried or self._is_guessing_again)
        guessed = effort.guess is not None and spread(
            h("p", tr("You guessed {guess}.", guess=percent(effort.guess))),
            may_change and button(tr("Change my guess"), on("click", self._guess_again), "quiet"),
        )
        lines = (
            h(
                "p",
                results.frequency(name, posed.results[YES], hits),
                _set_aside(len(effort.results(way)) - len(hits)),
            )
            for way, name in WAYS.items()
            if (hits := hits_in(posed, effort.results(way)))
        )
        return box(guessed, lines, data_key="tally")

    def _guess(self, id: str, fields: Fields) -> None:
        guess = checked_guess(read_within(fields.get("guess", ""), 0, 1))
        self._keeper.log.add("guess", id, chance=float(guess))
        self._is_guessing_again = False
        say(tr("You guessed {guess}.", guess=percent(guess)))

    def _guess_again(self) -> None:
        self._is_guessing_again = True

    def _use(self, way: str) -> None:
        self._chosen_way, self._last_trial = way, ""
        if self._table:
            self._table.show(None)

    def _try(self, id: str, count: int) -> None:
        assert self._sent and self._table
        left = MOST_TRIALS[ON_SCREEN] - len(self._effort.results(ON_SCREEN))
        made, experiment = self._sent.posed().tried(min(count, left), self._rng)
        self._keeper.log.add("trials", id, way=ON_SCREEN, results=made)
        self._table.show(experiment.recent[-1][0])
        self._chosen_way, self._last_trial = ON_SCREEN, results.news(experiment)
        say(self._last_trial)

    def _tap(self, id: str, place: int) -> None:
        assert self._sent
        self._keeper.log.add("trials", id, way=REAL, results=[place])
        self._chosen_way = REAL
        say(tr("Your last trial: {result}", result=self._sent.posed().results[place]))

    def _undo(self, id: str) -> None:
        *_, last = (one for one in self._effort.batches if one.data["way"] == REAL)
        self._keeper.log.add("taken_back", id, id=last.id)
        self._chosen_way = REAL
        say(tr("Your last trial is taken back."))

    def _explain(self) -> None:
        if question := self._sent and self._sent.posed().question:
            self._working = WorkingPanel(question.event, question.condition)


def _set_aside(count: int) -> Child:
    words = trn(
        "{n} trial didn’t fit what is given, and is set aside.",
        "{n} trials didn’t fit what is given, and are set aside.",
        count,
    )
    return count > 0 and [h("br"), h("small", words)]


class ClassExperiment(View[ExperimentPanel]):
    """Takes a room from `oddice.join_room`. As a page, it uses the one that the browser joined."""

    def __init__(self, room: Room | None = None, **kwargs: Any) -> None:
        super().__init__(ExperimentPanel(room), **kwargs)
