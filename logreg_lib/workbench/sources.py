"""The tables that the form offers: the course's, those beside the notebook, and those opened."""

from functools import lru_cache
from pathlib import Path

import pandas as pd

from .. import datasets
from ..tables.limits import check_size
from ..tables.reading import load, read_table
from ..tables.workbook import is_workbook, sheet_names
from .choices import Choices

SUFFIXES = (".csv", ".tsv", ".txt", ".data", ".dat", ".xlsx", ".xls", ".ods")
EXAMPLES = [
    Choices("penguins (example)", target="sex", features=["bill depth", "body mass"]),
    Choices("admissions (example)", target="admitted", features=["male"], counts="applicants"),
    *(Choices(f"{n} (example)") for n in ["biopsies", "challenger", "spam", "titanic", "wells"]),
]


class Sources:
    def __init__(self) -> None:
        self._examples = {each.table: datasets.path(each.table.split()[0]) for each in EXAMPLES}
        self._uploads: dict[str, bytes] = {}
        self._arriving = bytearray()
        self._read = lru_cache(maxsize=1)(read_table)
        self._sheet_names = lru_cache(maxsize=1)(sheet_names)
        self.sheets: list[str] = []  # of the file that was read last

    def names(self) -> list[str]:
        beside = sorted(file.name for file in Path().iterdir() if file.suffix.lower() in SUFFIXES)
        return [*self._uploads, *beside, *self._examples]

    def add_piece(self, name: str, size: int, start: int, piece: bytes) -> str | None:
        """Take the next piece of an upload. After the last, return the name of its table."""
        check_size("The file", size, "bytes")
        self._arriving[start:] = piece
        if len(self._arriving) != size:
            return None
        self._uploads[f"{name} (opened)"], self._arriving = bytes(self._arriving), bytearray()
        return f"{name} (opened)"

    def read(self, choices: Choices) -> pd.DataFrame:
        """The table as its file is now: the same object for as long as nothing changes."""
        source = (self._examples | self._uploads).get(choices.table, choices.table)
        self.sheets = []
        if is_workbook(content := load(source)):
            self.sheets = self._sheet_names(content)
        return self._read(content, **choices.reading_options())
