"""A view for each of `oddice.course.parts`. Importing one tells `view_of` about it."""

from . import (
    bags,
    class_data,
    colouring,
    counting,
    designing,
    experiments,
    lab_trials,
    playing,
    predictions,
    simulations,
    suspects,
    trials,
)

__all__ = [
    "bags",
    "class_data",
    "colouring",
    "counting",
    "designing",
    "experiments",
    "lab_trials",
    "playing",
    "predictions",
    "simulations",
    "suspects",
    "trials",
]
