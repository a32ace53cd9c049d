"""Reads the cells of an Excel workbook, which is a zip archive of XML files."""

import io
import warnings
import zipfile
from dataclasses import dataclass

from ...errors import InputError

_TOO_LARGE = "it is too large for a workbook of words; save its words as CSV"
_DAMAGED = "it is damaged; save it again, as .xlsx or CSV"


@dataclass(frozen=True)
class WorkbookLimits:
    unpacked_bytes: int  # It also limits the cells' text, since many cells can share one string.
    cells: int  # Empty cells and rows count too.


USUAL_LIMITS = WorkbookLimits(unpacked_bytes=32 << 20, cells=2_000_000)


def read_sheets(data: bytes, limits: WorkbookLimits) -> dict[str, list[list[str]]]:
    """Return the rows of each visible sheet, as text, by the sheet's name, or raise InputError."""
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and other extras.
            return _read_sheets(_unpacked(data, limits), limits)
    except InputError:
        raise
    except Exception:
        # For a damaged file, openpyxl raises whatever its zip and XML readers do.
        raise InputError(_DAMAGED) from None


def _unpacked(data: bytes, limits: WorkbookLimits) -> io.BytesIO:
    """Return a copy of the archive that is not compressed, and whose pictures are empty.

    An archive can understate its sizes. So openpyxl gets only this copy, whose size is known.
    """
    unpacked = io.BytesIO()
    bytes_left = limits.unpacked_bytes
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(unpacked, "w") as copy:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(
                "it is not a text file or an .xlsx workbook; save it as one, or as CSV"
            )
        for part in archive.infolist():
            size = 0 if part.filename.startswith("xl/media/") else part.file_size
            bytes_left -= size
            if bytes_left < 0:
                raise InputError(_TOO_LARGE)
            copy.writestr(part.filename, _read_part(archive, part, size))
    return unpacked


def _read_part(archive: zipfile.ZipFile, part: zipfile.ZipInfo, size: int) -> bytes:
    # No spreadsheet uses another method, and zipfile unpacks the others without a limit.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(_DAMAGED)
    with archive.open(part) as file:
        content = file.read(size)
    # Nor does any define XML entities, which can multiply the text. UTF-16 would add zero bytes.
    if b"<!ENTITY" in content.replace(b"\0", b""):
        raise InputError(_DAMAGED)
    return content


def _read_sheets(archive: io.BytesIO, limits: WorkbookLimits) -> dict[str, list[list[str]]]:
    # This is imported late, because it takes longer to load than all the rest.
    from openpyxl import load_workbook

    workbook = load_workbook(archive, read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, list[list[str]]] = {}
    cell_count = text_length = 0
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some programs write wrong ones.
        rows = sheets[sheet.title] = []
        for values in sheet.iter_rows(values_only=True):
            row = [_as_text(value) for value in values]
            cell_count += max(len(row), 1)
            text_length += sum(map(len, row))
            if cell_count > limits.cells or text_length > limits.unpacked_bytes:
                raise InputError(_TOO_LARGE)
            if row:
                rows.append(row)
    return sheets


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()  # Excel makes a Boolean of the typed word "true".
    return str(value)
