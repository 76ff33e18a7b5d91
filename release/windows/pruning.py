"""What goes into the zip's program folder, and what never runs."""

import shutil
from pathlib import Path

# Windows has its own ucrtbase.dll, but NumPy needs more than Wine's has.
PYTHON = """
    python.exe python3.dll python311.dll vcruntime140.dll vcruntime140_1.dll ucrtbase.dll zlib.dll
    Library/bin/ffi-8.dll Library/bin/libbz2.dll Library/bin/libexpat.dll Library/bin/liblzma.dll
    Library/bin/libcrypto-3-x64.dll Library/bin/libssl-3-x64.dll Library/bin/sqlite3.dll
    DLLs/*.pyd
"""
UNUSED_EXTENSIONS = "_test* _ctypes_test.* _tkinter.* _msi.* winsound.* xxlimited*"
UNUSED_STANDARD = """
    site-packages test idlelib tkinter turtle.py turtledemo lib2to3 ensurepip venv distutils
    msilib curses pydoc_data __phello__ **/__pycache__ **/*.txt **/*.rst ctypes/macholib
    */test
"""
# SQLAlchemy, MarkupSafe and charset-normalizer have each extension in Python too.
UNUSED_IN_WHEELS = """
    bin share .lock **/tests **/test **/testing
    **/*.pyi **/py.typed **/*.pxd **/*.lib **/*.c
    *.dist-info/licenses *.dist-info/sboms *.dist-info/RECORD
    alembic/templates tqdm/completion.sh tqdm/tqdm.1
    sqlalchemy/**/*.pyd sqlalchemy/**/*.txt markupsafe/*.pyd charset_normalizer/*.pyd
    numpy/distutils numpy/f2py numpy/_pyinstaller numpy/random/_examples numpy/random/lib
    numpy/_core/include numpy/_core/lib numpy/_core/_simd.* numpy/_core/_[!m]*_tests.*
"""
UNUSED_OF_OURS = """
    app/voila app/publishing app/site app/explorations
    base/extraction.py drawing/figures.py games/workers.py widgets/runtime/still.py
    widgets/runtime/transport.py **/*.po py.typed
"""


def remove(folder: Path, patterns: str) -> None:
    for pattern in patterns.split():
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
