"""Reads the cells of an Excel workbook, which is a zip archive of XML files."""

import io
import warnings
import zipfile

from ...errors import InputError

_MAX_UNPACKED_MEBIBYTES = 32
_MAX_CELLS = 2_000_000  # Empty cells and rows count too.
_TOO_LARGE = "it is too large for a workbook of words; save its words as CSV"


def read_sheets(data: bytes) -> dict[str, list[list[str]]]:
    """Return the rows of each visible sheet, as text, by the sheet's name, or raise InputError."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # They are about styles and other extras.
            return _read_sheets(data)
    except InputError:
        raise
    except Exception:
        # For a damaged file, openpyxl raises whatever its zip and XML readers do.
        raise InputError("it is damaged; save it again, as .xlsx or CSV") from None


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
    if not any(part.filename == "xl/workbook.xml" for part in parts):
        raise InputError("it is not a text file or an .xlsx workbook; save it as one, or as CSV")
    if sum(part.file_size for part in parts) > _MAX_UNPACKED_MEBIBYTES << 20:
        raise InputError(_TOO_LARGE)


def _read_sheets(data: bytes) -> dict[str, list[list[str]]]:
    # This is imported late, because it takes longer to load than all the rest.
    from openpyxl import load_workbook

    workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, list[list[str]]] = {}
    cell_count = 0
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some programs write wrong ones.
        rows = sheets[sheet.title] = []
        for values in sheet.iter_rows(values_only=True):
            cell_count += max(len(values), 1)
            if cell_count > _MAX_CELLS:
                raise InputError(_TOO_LARGE)
            if values:
                rows.append([_as_text(value) for value in values])
    return sheets


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()  # Excel makes a Boolean of the typed word "true".
    return str(value)
