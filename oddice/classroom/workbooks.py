"""The sheets of a workbook. Each format's library is imported only for a file that needs it."""

import io
import warnings
import zipfile

from oddice.classroom.grids import MAX_UNPACKED, Sheet
from oddice.errors import InvalidInput

_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND))


def read(data: bytes) -> list[Sheet]:
    if data.startswith(_COMPOUND):
        raise InvalidInput("This is an old or locked Excel file. Save it as .xlsx or CSV.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
                raise InvalidInput(
                    f"This workbook unpacks to more than the limit of {MAX_UNPACKED // 10**6} MB."
                )
        from oddice.classroom.formats import xlsx

        with warnings.catch_warnings(action="ignore"):
            return xlsx.read(data)
    except InvalidInput:
        raise
    except Exception:
        raise InvalidInput(
            "This workbook is damaged, or is not .xlsx. Save it as .xlsx or CSV."
        ) from None
