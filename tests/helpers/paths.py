from pathlib import Path

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures"
REFERENCE = ROOT / "tests/reference"
TEACHER_FILES = ROOT / "tests/teacher-files"
