"""Students who answer a course lesson's questions through its real page."""

from base64 import b64decode

from oddice.course.questions import Choice, Why
from oddice.drawing.prose import plain
from oddice.widgets.lessons import guided
from oddice.widgets.lessons.asking import Ask
from tests.helpers.user import User


class Pupil:
    def __init__(self, seat=None, lesson=1, **device):
        self.page = User(guided(lesson), member=seat and seat.member, **device)
        self.progress = self.page.widget._progress

    def go(self, title):
        at = [step.title for step in self.progress.steps].index(title)
        self.progress.go(at)
        self.page.widget.redraw()
        return self

    @property
    def question(self):
        parts = self.progress.steps[self.progress.at].parts
        return next(part for part in parts if isinstance(part, Ask)).question

    def answer(self, *rights):
        question = self.question
        for n, right in enumerate(rights):
            if isinstance(question, Choice):
                fit = [o for o in map(plain, question.options) if question.mark(o).right == right]
                buttons = self.page.page.select("[data-click]")
                self.page.send(next(b for b in buttons if b.text == fit[0])["data-click"])
            elif isinstance(question, Why):
                self.page.submit(answer="<b>Because</b>")
            else:
                self.page.submit(answer=question.key if right else f"0.9{n + 1}")
        return self

    def steps_of(self, kind, extra=False):
        return [
            step.title
            for step in self.progress.steps
            for part in step.parts
            if isinstance(part, Ask) and isinstance(part.question, kind) and step.marked != extra
        ]

    def hand_in(self, name):
        self.progress.go(len(self.progress.steps))
        self.page.widget.redraw()
        return b64decode(self.page.submit(name=name).widget._signal["download"]["data"])
