import re

from tests.helpers.paths import ROOT


def test_every_path_that_the_guide_names_exists():
    guide = (ROOT / "docs/development.md").read_text("utf-8")
    paths = re.findall(r"`((?!\.venv)[\w.-]+/[\w./-]*)`", guide)
    assert len(paths) > 100
    assert [path for path in paths if not (ROOT / path).exists()] == []
