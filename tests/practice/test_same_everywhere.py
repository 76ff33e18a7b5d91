"""A seed's question must not depend on the order of a set, which differs from run to run."""

import os
import subprocess
import sys

from oddice.course.skills import SKILLS, Asked
from oddice.practice.work.attempts import digest
from tests.helpers.paths import ROOT


def digests():
    """Of one question in each setting."""
    return [
        f"{id} {level} {seed} {digest(Asked(id, level, seed).question)}"
        for id, skill in SKILLS.items()
        for level, settings in skill.settings.items()
        for seed in range(len(settings))
    ]


def test_a_seed_gives_the_same_question_under_another_hash_seed():
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    command = [sys.executable, "-m", "tests.practice.test_same_everywhere"]
    env = os.environ | {"PYTHONHASHSEED": other}
    assert subprocess.check_output(command, cwd=ROOT, env=env, text=True).splitlines() == digests()


if __name__ == "__main__":
    print(*digests(), sep="\n")
