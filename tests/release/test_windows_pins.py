import tomllib

from packaging.requirements import Requirement

from release.windows.fetching import pins
from tests.helpers.paths import ROOT

FOR_NOTEBOOKS = "anywidget ipywidgets jupyter_client jupyterlab voila matplotlib pandas"
LEFT_OUT = {*FOR_NOTEBOOKS.split(), "babel", "cloudpickle", "loky"}


def test_each_dependency_is_in_the_zip_at_a_version_that_we_accept_or_is_left_out():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pinned = dict(pin.split("==") for pin in pins("wheels.txt"))
    for needed in map(Requirement, project["dependencies"]):
        assert (needed.name in LEFT_OUT) != (needed.name in pinned), needed
        assert needed.name in LEFT_OUT or pinned[needed.name] in needed.specifier, needed
