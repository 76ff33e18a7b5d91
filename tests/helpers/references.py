"""Right answers that were computed apart from the product."""

import json

from tests.helpers.paths import REFERENCE

INVERTED = json.loads((REFERENCE / "inverted.json").read_text())
ODICEY = json.loads((REFERENCE / "odicey.json").read_text())
VARIANTS = json.loads((REFERENCE / "variants.json").read_text())
