"""The scripts are modules that get joined into one, so a browser can't tell what each lacks."""

import re
from collections import Counter
from pathlib import Path

from oddice.widgets.runtime import bundle

FOLDER = Path(bundle.__file__).parent
SCRIPTS = {path.name: path.read_text("utf-8") for path in FOLDER.glob("scripts/*.js")}
DECLARED = r"(?:async )?(?:function|class|const|let) (\w+)"


def test_every_script_and_stylesheet_is_sent_once():
    sent = bundle.view_script() + bundle.stylesheet()
    files = [*FOLDER.glob("scripts/*"), *FOLDER.glob("styles/*")]
    openings = {path.name: path.read_text("utf-8").partition("\n")[0] for path in files}
    assert {name: sent.count(line) for name, line in openings.items()} == dict.fromkeys(openings, 1)


def test_no_two_scripts_declare_one_name():
    names = Counter(re.findall(f"(?m)^(?:export )?{DECLARED}", bundle.view_script()))
    assert [name for name, times in names.items() if times > 1] == []


def test_a_script_imports_what_it_calls_of_another():
    names = set(re.findall(f"(?m)^(?:export )?{DECLARED}", bundle.view_script()))
    for script, source in SCRIPTS.items():
        imported = re.findall(r"\w+", "".join(re.findall(r"(?m)^import \{.*\}", source)))
        called = set(re.findall(r"(?<![\w.#])(\w+)\((?!.*\) \{$)", source, re.MULTILINE))
        assert called & names <= {*imported, *re.findall(DECLARED, source)}, script
