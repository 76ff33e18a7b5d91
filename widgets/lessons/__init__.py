"""The parts from which lessons are written. docs/explorer/writing-a-lesson.md shows each."""

from oddice.course.exercises import check
from oddice.course.plan import ending
from oddice.course.questions import Chance, Choice, Number, OneOf, Why
from oddice.drawing.diagrams import Branch

from .building import guided
from .class_data import ClassData
from .counting import Grid, Tree, TwoWayTable, Venn
from .experiments import Averages, Experiment, HiddenDie, Tally
from .lesson import Lesson
from .playing import BestPick, Build, Decision, Methods, Play, Practice
from .predictions import ChoicePrediction, DrawnPrediction, NumberPrediction
from .simulations import Duel, Simulation
from .tailor import Tailor

__all__ = [
    "Averages",
    "BestPick",
    "Branch",
    "Build",
    "Chance",
    "Choice",
    "ChoicePrediction",
    "ClassData",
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
    "OneOf",
    "Play",
    "Practice",
    "Simulation",
    "Tailor",
    "Tally",
    "Tree",
    "TwoWayTable",
    "Venn",
    "Why",
    "check",
    "ending",
    "guided",
]
