"""The rows of a spreadsheet file: a workbook, or CSV."""

import csv
import io
import zipfile
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.decks.far_cells import brought_near
from companion.errors import Problem
from companion.files import read_bytes, read_text

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITERS = ",;\t|"


class Sheet(NamedTuple):
    rows: Iterator[tuple[int, list[str]]]  # those with something in them, each with its number in the spreadsheet
    delimiter: str = ""
    name: str = ""  # in a workbook


def sheets_in(path: Path) -> Iterator[Sheet]:
    """Every way of reading the file: each sheet of a workbook, or the text with each delimiter."""
    return _workbook(path) if path.suffix.lower() in WORKBOOKS else sheets_of_text(read_text(path), path)


def sheets_of_text(text: str, path: Path) -> Iterator[Sheet]:
    filled = text.rstrip(f" \n{DELIMITERS}")  # a spreadsheet may save a million empty rows
    return (Sheet(_csv_rows(filled, delimiter, path), delimiter) for delimiter in DELIMITERS)


def _csv_rows(text: str, delimiter: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for number in count(1):
        try:
            cells = next(reader, None)
        except csv.Error as error:
            raise Problem("deck_long_cell", path=path, row=number) from error
        if cells is None:
            return
        if any(cells):
            yield number, cells


def _workbook(path: Path) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        content, row_number = brought_near(read_bytes(path))
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            for place, about in enumerate(book.sheets_metadata):
                if about.visible == SheetVisibleEnum.Visible:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                    rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
                    filled = [(row_number(place, at), list(map(_as_shown, cells))) for at, cells in rows if any(cells)]
                    yield Sheet(iter(filled), name=about.name)
    except (CalamineError, zipfile.BadZipFile, zipfile.LargeZipFile, zlib.error, RuntimeError, ValueError) as error:
        raise Problem("not_a_workbook", path=path) from error


def _as_shown(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
