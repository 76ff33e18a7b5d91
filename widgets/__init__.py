"""Interactive dice, games and lessons. Each is one line in a notebook."""

from typing import TYPE_CHECKING

from oddice.base.lazy import lazily

if TYPE_CHECKING:
    from .inverted.adviser import Adviser
    from .inverted.play import InvertedDice
    from .labs.dice import Dice
    from .labs.explainer import Explainer
    from .labs.lab import DiceLab
    from .lessons.marksheet import Marksheet
    from .odicey.editor import PositionEditor
    from .odicey.play import Odicey
    from .odicey.puzzles import OdiceyPuzzles
    from .odicey.tutorial import OdiceyTutorial
    from .projector.page import Projector
    from .rooms.student import StudentRoom
    from .rooms.tournament import Tournament
    from .teacher.page import TeacherRoom

__all__ = [
    "Adviser",
    "Dice",
    "DiceLab",
    "Explainer",
    "InvertedDice",
    "Marksheet",
    "Odicey",
    "OdiceyPuzzles",
    "OdiceyTutorial",
    "PositionEditor",
    "Projector",
    "StudentRoom",
    "TeacherRoom",
    "Tournament",
]

__getattr__, __dir__ = lazily(
    globals(),
    {
        "labs.dice": "Dice",
        "labs.explainer": "Explainer",
        "inverted.adviser": "Adviser",
        "inverted.play": "InvertedDice",
        "labs.lab": "DiceLab",
        "lessons.marksheet": "Marksheet",
        "odicey.editor": "PositionEditor",
        "odicey.play": "Odicey",
        "odicey.puzzles": "OdiceyPuzzles",
        "odicey.tutorial": "OdiceyTutorial",
        "projector.page": "Projector",
        "rooms.student": "StudentRoom",
        "teacher.page": "TeacherRoom",
        "rooms.tournament": "Tournament",
    },
)
