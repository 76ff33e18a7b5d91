"""The parts from which lessons are written. docs/explorer/writing-a-lesson.md shows each."""

from oddice.chance import diagrams
from oddice.chance.diagrams import Branch
from oddice.course.blanks import Blank, Complete
from oddice.course.exercises import check
from oddice.course.parts.counting import Grid, Tree, TwoWayTable, Venn
from oddice.course.parts.experiments import Averages, ClassData, Experiment, HiddenDie, Tally
from oddice.course.parts.playing import BestPick, Build, Decision, Methods, Play, Practice
from oddice.course.parts.predictions import ChoicePrediction, DrawnPrediction, NumberPrediction
from oddice.course.parts.simulations import Duel, Simulation
from oddice.course.plan import ending
from oddice.course.questions import Chance, Choice, Number, OneOf, Why
from oddice.course.tapping import OnTheLine, Select

from . import views  # noqa: F401
from .lesson import Lesson, guided
from .tailor import Tailor

__all__ = [
    "Averages",
    "BestPick",
    "Blank",
    "Branch",
    "Build",
    "Chance",
    "Choice",
    "ChoicePrediction",
    "ClassData",
    "Complete",
    "Decision",
    "DrawnPrediction",
    "Duel",
    "Experiment",
    "Grid",
    "HiddenDie",
    "Lesson",
    "Methods",
    "Number",
    "NumberPrediction",
    "OnTheLine",
    "OneOf",
    "Play",
    "Practice",
    "Select",
    "Simulation",
    "Tailor",
    "Tally",
    "Tree",
    "TwoWayTable",
    "Venn",
    "Why",
    "check",
    "diagrams",
    "ending",
    "guided",
]
