"""A view for each of `oddice.course.parts`. Importing one tells `view_of` about it."""

from . import (
    class_data,
    colouring,
    counting,
    designing,
    experiments,
    lab_trials,
    playing,
    predictions,
    simulations,
)

__all__ = [
    "class_data",
    "colouring",
    "counting",
    "designing",
    "experiments",
    "lab_trials",
    "playing",
    "predictions",
    "simulations",
]
