"""What a tournament is called."""

from collections.abc import Mapping
from typing import Any

from oddice.base.messages import tr
from oddice.games.tournaments.formats import PAIRED, QUICK, SPRINT, WHOLE, Format


def title(tournament: Mapping[str, Any]) -> str:
    titles = {
        SPRINT: tr("Same dice for all: sprint"),
        QUICK: tr("Same dice for all: quick game"),
        WHOLE: tr("Same dice for all: whole game"),
        PAIRED: tr("Odicey tournament"),
    }
    return titles[Format(tournament["kind"], tournament["variant"])]
