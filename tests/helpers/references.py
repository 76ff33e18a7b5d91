"""Right answers that were computed apart from the product."""

import json
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "reference"
FIXTURES = Path(__file__).parents[1] / "fixtures"
INVERTED, ODICEY = (json.loads((FOLDER / f"{n}.json").read_text()) for n in ("inverted", "odicey"))
VARIANTS = json.loads((FOLDER / "variants.json").read_text())
