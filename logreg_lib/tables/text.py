"""The rows of CSV, TSV or space-separated text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from statistics import mode

import charset_normalizer

from ..inputs.numerals import is_number
from .header import TOP_ROWS
from .limits import check_size
from .questions import Answer, Unclear

SEPARATORS = {"\t": "Tabs", ";": "Semicolons", "|": "Bars", ",": "Commas", " ": "Spaces"}
_WHICH_SEPARATOR: tuple = (
    "It is unclear what separates the cells.",
    *(Answer(name, "separator", separator) for separator, name in SEPARATORS.items()),
)


def decode(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a note if its letters could be meant otherwise."""
    # The library ranks encodings by how much a sample looks like prose, which a table does not.
    # With an empty sample, a byte-order mark decides, or else the first that decodes every byte.
    tried = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    match = charset_normalizer.from_bytes(content, steps=1, chunk_size=0, cp_isolation=tried).best()
    if match is None or "\0" in (text := str(match))[:16]:
        raise ValueError(
            f"This is not a table in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
            "Save it as CSV UTF-8 or as xlsx, or choose its encoding."
        )
    notes = []
    if match.encoding == "cp1252" and (word := re.search(r"\w{0,12}[^\0-~]+\w{0,12}", text)):
        advice = "" if encoding else " If that looks wrong, choose another encoding."
        notes.append(f"The file was decoded as Windows-1252, giving {word[0][:40]!r}.{advice}")
    return text.removeprefix("\ufeff").replace("\0", ""), notes


def _sniff(text: str) -> str:
    """Sniffer needs lines that are alike, so it sees no quoted cell, odd row or title."""
    unquoted = re.sub('"[^"]*"|["\']', "x", text[:1_000_000]).splitlines()[:TOP_ROWS]
    lines = [re.sub(" +", " ", line.strip(" ")) for line in unquoted if line]
    sizes = [max(map(line.count, "\t;|,")) or -line.count(" ") for line in lines]
    if not (usual := mode(sizes or [0])):
        return ","  # There is one column, or none.
    alike = [line for line, size in zip(lines, sizes) if size == usual]
    # A comma and a space are likely a title's, unless every line has them.
    sample = [line for line in alike if ", " not in line] or alike[len(alike) // 2 :]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff("\n".join(sample), "".join(SEPARATORS)).delimiter
    except csv.Error:
        raise Unclear(*_WHICH_SEPARATOR) from None


def text_rows(text: str, given: str | None) -> tuple[Iterator[list[str]], str]:
    """Each row's cells as they are written, and the separator."""
    if declared := re.match(r'"?sep=([^"\r\n])"?[^\w\r\n]*(?=[\r\n])', text, re.IGNORECASE):
        text, given = text[declared.end() :], given or declared[1]
    rows = _parse(text, separator := given or _sniff(text))
    top = list(islice(rows, TOP_ROWS))
    height = text.count("\n") or text.count("\r")
    check_size("The table", height * max(map(len, top), default=0), "cells")
    if not given:
        _check_cut([row for row in top if len(row) > 1])
    if re.match(r'".*\n"', text) and all(len(r) == len(top[0]) + 1 and r[-1] for r in top[1:]):
        top[0].insert(0, "")  # R gives its row names no name.
    return chain(top, rows), separator


def _parse(text: str, separator: str) -> Iterator[list[str]]:
    lines: Iterator[str] = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    if separator == " ":  # aligned with any run of spaces and tabs; numpy starts its names with #
        lines = (line.replace("\t", " ").strip().removeprefix("# ") + "\n" for line in lines)
    padded = separator == " " or bool(re.search(re.escape(separator) + ' +"(?!")', text[:100_000]))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=True)
    number, line, whole = 0, 0, {}
    try:
        for number, row in enumerate(reader, 1):
            if reader.line_num > line + 1:  # Two dittos (") make one cell of whole rows.
                parts = re.findall(r"[^\r\n]+", separator.join(row))
                whole[number] = all(part.count(separator) == len(row) - 1 for part in parts)
            line = reader.line_num
            yield row
    except csv.Error as error:
        if "limit" in str(error) and reader.line_num == line + 1:
            limit = f"The limit is {csv.field_size_limit():,} characters."
            raise ValueError(f"A cell in row {number + 1} is too long. {limit}") from None
        problem = f"A quotation mark in row {number + 1} is out of place ({error})."
        raise ValueError(f"{problem} Correct it, or choose another separator.") from None
    if whole and all(whole.values()):  # A single real line break shows that quotes were minded.
        raise ValueError(f"A quotation mark in row {min(whole)} makes one cell of several rows.")


def _check_cut(rows: list[list[str]]) -> None:
    """Cut at its commas, "1,5 2,5" gives a cell like "5 2", and so do the rows below it."""
    width = mode([*map(len, rows), 0])
    for cells in zip(*(row for row in rows if len(row) == width)):
        joined = [not is_number(c) and any(map(is_number, re.split(r"[\s;|,]", c))) for c in cells]
        if (joined[0] or '"' in cells[0]) and 2 * sum(joined) > len(joined) > 1:
            raise Unclear(*_WHICH_SEPARATOR)
