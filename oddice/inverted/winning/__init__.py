"""Playing to win: each player's chance, the moves that make the most of it, and why."""

from oddice.inverted.winning.chances import (
    Forecast,
    forecast,
    forecast_now,
    has_work,
    rival,
    turns,
    work_on,
)
from oddice.inverted.winning.reasons import advise_to_win, reason

__all__ = [
    "Forecast",
    "advise_to_win",
    "forecast",
    "forecast_now",
    "has_work",
    "reason",
    "rival",
    "turns",
    "work_on",
]
