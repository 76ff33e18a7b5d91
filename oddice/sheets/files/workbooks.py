"""The sheets of a workbook. Each format's library is imported only for a file that needs it."""

import io
import warnings
import zipfile

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.sheets.files.grids import Sheet

MAX_UNPACKED = 80_000_000

_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"
_LOCKED = tr(
    "This workbook is locked with a password. Save a copy without one, or copy the cells and "
    "paste them."
)
_DAMAGED = tr(
    "This workbook is damaged, or is not .xlsx, .xls or .ods. Save it again as .xlsx or CSV, or "
    "copy the cells and paste them."
)
_NO_READER = tr(
    "This kind of workbook can't be read here. In your spreadsheet program, save it as CSV, or "
    "copy the cells and paste them."
)
_NO_XLS_READER = tr(
    "An old Excel file (.xls) can't be read here. In your spreadsheet program, save it as .xlsx "
    "or CSV, or copy the cells and paste them."
)
_NUMBERS = tr(
    "This is a Numbers file. In Numbers, export it as Excel or CSV, or copy the cells and paste "
    "them."
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND))


def read(data: bytes, max_unpacked: int) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _compound(data) if data.startswith(_COMPOUND) else _zipped(data, max_unpacked)
    except InvalidInput:
        raise
    except ImportError:
        raise InvalidInput(_NO_READER) from None
    except Exception:
        raise InvalidInput(_DAMAGED) from None


def _compound(data: bytes) -> list[Sheet]:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise InvalidInput(_LOCKED)
    try:
        from oddice.sheets.files import xls
    except ImportError:
        raise InvalidInput(_NO_XLS_READER) from None
    try:
        return xls.read(data)
    except xls.Locked:
        raise InvalidInput(_LOCKED) from None


def _zipped(data: bytes, max_unpacked: int) -> list[Sheet]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > max_unpacked:
            raise InvalidInput(
                tr(
                    "This workbook unpacks to more than the limit of {most} MB.",
                    most=max_unpacked // 10**6,
                )
            )
        names = archive.namelist()
        if "Index/Document.iwa" in names:
            raise InvalidInput(_NUMBERS)
        if "xl/workbook.bin" in names:
            raise InvalidInput(_NO_READER)
        if "META-INF/manifest.xml" in names:
            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise InvalidInput(_LOCKED)
            from oddice.sheets.files import ods

            with archive.open("content.xml") as content:
                return ods.read(content)
    from oddice.sheets.files import xlsx

    return xlsx.read(data)
