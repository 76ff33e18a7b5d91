# The public names, for lazy_loader as well as for type checkers.
from .chance_lab.lab import ChanceLab as ChanceLab
from .inverted.adviser import Adviser as Adviser
from .inverted.play import InvertedDice as InvertedDice
from .labs.dice import Dice as Dice
from .labs.explainer import Explainer as Explainer
from .labs.lab import DiceLab as DiceLab
from .lessons.marksheet import Marksheet as Marksheet
from .odicey.editor import PositionEditor as PositionEditor
from .odicey.play import Odicey as Odicey
from .odicey.puzzles import OdiceyPuzzles as OdiceyPuzzles
from .odicey.tutorial import OdiceyTutorial as OdiceyTutorial
from .practice.page import SkillPractice as SkillPractice
from .projector.page import Projector as Projector
from .rooms.student import StudentRoom as StudentRoom
from .rooms.tournament import Tournament as Tournament
from .teacher.page import TeacherRoom as TeacherRoom
from .teacher.practice_link import PracticeLink as PracticeLink
