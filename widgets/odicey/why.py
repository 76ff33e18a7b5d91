"""Why a pick has its chance to win."""

from dataclasses import replace

from oddice.base.markup import Child
from oddice.base.messages import tr
from oddice.chance.diagrams import Grid
from oddice.chance.workings.working import Method, Working
from oddice.odicey.players.advice import dice_in_words
from oddice.odicey.position import Position
from oddice.odicey.sea import Pick

from ..controls.elements import select
from ..labs.why import Why
from ..labs.working import WorkingPanel
from ..runtime.panel import on


class _WinPanel(WorkingPanel):
    """Its grid shows where the dice of each winning roll go."""

    def __init__(self, position: Position, pick: Pick) -> None:
        self._labels = position.win_grid(pick).labels
        super().__init__(position.wins(pick), stepwise=False)

    def worked(self, method: Method | None = None) -> Working:
        working = super().worked(method)
        grid = working.diagram
        # A grid's own labels stay, as its steps speak of them.
        if working.method == "grid" and isinstance(grid, Grid) and not grid.labels:
            return replace(working, diagram=grid._replace(labels=self._labels))
        return working


class WhyPick(Why[tuple[Position, Pick]]):
    def __init__(self) -> None:
        super().__init__(lambda question: _WinPanel(*question))

    @property
    def pick(self) -> Pick | None:
        return self.question[1] if self.question else None

    def follow_position(self, position: Position) -> None:
        """It closes if its pick is no longer allowed."""
        if self.pick and self.pick in position.picks():
            self.follow((position, self.pick))
        else:
            self.close()

    def with_menu(self) -> Child:
        """Picks that have the same chance may have it for different reasons."""
        if not self.question:
            return None
        position, chosen = self.question
        picks = {" ".join(pick): dice_in_words(pick) for pick in position.picks()}
        change = on("change", self._choose)
        return self.render(select(tr("Dice picked"), picks, " ".join(chosen), **change))

    def _choose(self, pick: str) -> None:
        if self.question:
            position = self.question[0]
            self.follow((position, position.check_pick(pick.split())))
