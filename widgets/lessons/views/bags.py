"""A bag with a “put it back” switch, and a game of calling its colours."""

from typing import Any

from oddice.base.markup import Child, Html, h
from oddice.base.messages import sentences, tr, trn
from oddice.chance.percents import percent
from oddice.course.parts.bags import PAIRS, WAYS, Calling, SwitchTree, TwoPicks
from oddice.drawing import diagrams
from oddice.drawing.dice_bag import BLUE, RED, dice_bag

from ...controls.elements import (
    box,
    button,
    columns,
    figure,
    note,
    prompt,
    row,
    switch,
)
from ...controls.running_charts import running_means
from ...runtime.panel import on, say
from ..part import TaskView, view_of
from .real_goes import RealGoesView


def _switch(view: "SwitchTreeView | TwoPicksView") -> Html:
    return row(switch(tr("Put it back"), not view.part.kept_out, on("click", view.flip)))


@view_of.register(SwitchTree)
class SwitchTreeView(TaskView[SwitchTree]):
    def render(self) -> Child:
        return columns(
            [_switch(self), prompt(self._news())], figure(diagrams.draw(self.part.tree()))
        )

    def _news(self) -> str:
        chance = self.part.left.written(RED)
        if self.part.kept_out:
            return tr("Red stays out. Red next: {chance}.", chance=chance)
        return tr("Red goes back. Red next: {chance}.", chance=chance)

    def flip(self) -> None:
        self.keep("switch", kept_out=not self.part.kept_out)
        say(self._news())


@view_of.register(TwoPicks)
class TwoPicksView(RealGoesView[TwoPicks]):
    def render(self) -> Child:
        part = self.part
        goes = part.goes(part.kept_out)
        pair = PAIRS[goes[-1]] if len(goes) else ()
        taken = pair if part.kept_out else pair[1:]
        way = tr("The first die stays out.") if part.kept_out else tr("The first die goes back in.")
        bag = figure(dice_bag(*part.bag.without(*taken), taken), way)
        wins = {WAYS[out]: 100.0 * (made == 0) for out in WAYS if len(made := part.goes(out))}
        found = (
            h("p", tr("{way}: you won {share}.", way=name, share=percent(hits.mean() / 100)))
            for name, hits in wins.items()
        )
        buttons = self.buttons(has_main=not part.wants_switching)
        felt = box(prompt(part.news()), _switch(self), buttons, bag, found, look="felt")
        chart = (
            figure(running_means(wins, tr("Two reds (%)"), across=tr("Goes")))
            if wins
            else note(tr("A chart of your wins will grow here."))
        )
        return columns(felt, [chart, self._real_bag()])

    def add(self, kind: str, **data: Any) -> None:
        super().add(kind, kept_out=self.part.kept_out, **data)

    def flip(self) -> None:
        self.keep("switch", kept_out=not self.part.kept_out)

    def _real_bag(self) -> Child:
        part = self.part
        names = (tr("{first}, then {second}", first=one, second=two) for one, two in PAIRS)
        own = [one for one in part.records if one.data.get("kept_out") == part.kept_out]
        return self.real_goes(tr("Use a real bag"), names, own)


@view_of.register(Calling)
class CallingView(TaskView[Calling]):
    def render(self) -> Child:
        part = self.part
        choices = [
            button(tr("Guess red"), on("click", self._call, True)),
            button(tr("Guess blue"), on("click", self._call, False)),
        ]
        again = button(tr("Play again"), on("click", self.keep, "again"))
        ask = tr("Which colour comes next?") if part.left.size else tr("The bag is empty.")
        bag = dice_bag(*part.left, [call.came for call in part.calls[-1:]])
        score = trn("You have {n} point.", "You have {n} points.", part.points)
        felt = box(
            prompt(ask), row(choices if part.left.size else again), prompt(score), look="felt"
        )
        return columns(figure(bag), [felt, bool(part.calls) and h("p", self._news())])

    def _news(self) -> str:
        call = self.part.calls[-1]
        other = BLUE if call.called == RED else RED
        return sentences(
            tr("It was {colour}.", colour=call.came),
            tr("Your guess had a chance of {chance}.", chance=call.bag.written(call.called)),
            tr("That was a good guess.")
            if call.was_best
            else tr("The other colour had {chance}.", chance=call.bag.written(other)),
        )

    def _call(self, is_red: bool) -> None:
        self.keep("call", red=is_red)
        say(self._news())
