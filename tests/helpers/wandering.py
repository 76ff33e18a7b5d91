"""Someone who clicks at random."""

from base64 import b64encode

from tests.helpers.paths import FIXTURES
from tests.helpers.user import parsed, skimmed

HAND_IN = (FIXTURES / "hand-in-v1.json").read_bytes()
IN_A_ROOM = ["StudentRoom", "TeacherRoom"]
WAIT_FOR_A_TEACHER = ["ClassExperiment", "ClassTest", "Projector", "Tournament"]
JUNK = [
    "",
    "3",
    "1/2",
    "23556",
    "-1",
    "9" * 99,
    "<b>",
    "\ud800",
    "²",
    "nan",
    "Because of the dice.",
]


def wander(user, rng, steps):
    """Any offered click, and forms filled with anything. Returns the actions that it tried."""
    tried = set()
    for _ in range(steps):
        page = skimmed(user.widget._html)
        onward = page.css(".od-main[data-click]")
        offered = page.css(":is([data-click], [data-submit], [data-change], [data-files])")
        chosen = rng.choice(onward if onward and rng.random() < 0.5 else offered or [page.body])
        target = parsed(chosen.html).find()
        if target.get("data-files"):
            data = b64encode(rng.choice([HAND_IN, HAND_IN, b"\xff{"])).decode()
            user.send(target["data-files"], {"files": [["file", data]]})
        elif target.get("data-submit"):
            fields = {
                entry["name"]: rng.choice([entry.get("value", "7")] * 20 + JUNK)
                for entry in target.select("input[name], textarea")
            }
            fields |= {
                entry["name"]: rng.choice(entry.select("option"))["value"]
                for entry in target.select("select[name]")
            }
            user.send(target["data-submit"], fields)
        elif target.get("data-change"):
            user.send(
                target["data-change"],
                rng.choice([option["value"] for option in target.select("option")] + JUNK[:2]),
            )
        else:
            user.send(target.get("data-click")).wait()
        tried.add(user.last["action"])
    return tried - {None}
