"""A room's whole workbook gives its rolls and nothing else, in each language."""

from base64 import b64decode

from oddice.course.questions import Number
from oddice.games.results import facts_of
from oddice.sheets.reading import read_bytes
from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers.games import finished_game
from tests.helpers.gradebooks import report
from tests.helpers.pupils import Pupil
from tests.helpers.user import User


def test_everything_reads_back_as_its_rolls(school):
    game = finished_game("Ada", "Pal")
    for name in ("Ada", "Ben", "Cy"):
        seat = school.join(name)
        seat.add_rolls([[2, 3, 5, 5, 6], 9])
        report(seat, "g", players=list(game.players), **facts_of(game))
        pupil = Pupil(seat, 1)
        for title in pupil.steps_of(Number):
            pupil.go(title).answer(False, True)
    teacher = User(TeacherRoom(school.teacher)).click("Gradebook")
    export = teacher.action("Everything")
    for code, sheet in {"en": "Rolls", "fr": "Lancers", "es": "Tiradas"}.items():
        teacher.deliver({"kind": "language", "languages": [code]}).send(export)
        rolls = read_bytes(b64decode(teacher.widget._signal["download"]["data"]))
        assert rolls.counts() == {5: 3, 9: 3}, code
        assert f'Only the sheet "{sheet}" is read.' in rolls.sentence
