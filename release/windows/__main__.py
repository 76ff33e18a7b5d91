import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from release.windows.build import build

parser = argparse.ArgumentParser("python -m release.windows", description="Build the Windows zip.")
parser.add_argument("folder", type=Path, help="where to write oddice-VERSION-windows.zip")
folder = parser.parse_args().folder
if not shutil.which("micromamba"):
    sys.exit("Install micromamba first. It fetches Python for Windows.")
try:
    print(build(folder))
except (OSError, subprocess.CalledProcessError) as error:
    sys.exit(f"The zip was not built. {error}")
