"""Where the names are, below any title. Rows are numbered from 1, as in Excel."""

from collections import Counter
from itertools import zip_longest
from statistics import median_high

import numpy as np

from ..inputs.numerals import is_number
from .cells import is_missing
from .columns import mostly_numbers
from .labels import key, listing
from .questions import Answer, Unclear

TOP_ROWS = 60


def find_header(rows: list[list[str]], header: int | str | None) -> tuple[bool, int]:
    """Whether there is a row of names, and how many rows come before the data."""
    if not any(sizes := [sum(map(bool, row)) for row in rows]):
        raise ValueError("The file is empty. Save or export the table again.")
    if isinstance(header, int) and 0 < header <= len(rows) and sizes[header - 1]:
        return True, header
    if header not in ("auto", None):
        raise ValueError(f"The header cannot be row {header!r}: it is empty. Rows count from 1.")
    usual = median_high(filter(None, sizes))
    names, data = np.sum([_votes(column) for column in zip_longest(*rows, fillvalue="")], axis=0).T
    wide = 2 * np.array(sizes) > usual
    candidates: dict[int, int] = {}  # row → how many different names it has
    for i, row in enumerate(rows):
        if header and wide[i] and (names[i] > data[i] or not (data[i] or candidates)):
            if sizes[i] >= usual and not sizes[i - 1]:
                candidates.clear()  # What stands above an empty row is a title.
            candidates[i] = len(set(row) - {""}) + (not row[0])  # An index often has no name.
        elif data[i] >= max(names[i], 1) and sizes[i] >= usual:
            break
    best = [i for i in candidates if candidates[i] == max(candidates.values())]
    if best and best == [max(candidates)]:
        return True, best[0] + 1
    first = best[0] if best else int(np.argmax(wide | ((data > 0) & (names == 0))))
    # Names may be numbers, as in 0, 1, 2 or name, 2024, 2019: they rise, or they are years.
    whole = [float(cell) for cell in rows[first] if cell.isdecimal()]
    rising, years = whole[1:] and whole == sorted({*whole}), all(1900 < n < 2100 for n in whole)
    numbered = (rising or years) and usual > 2 and 0 < len(whole) == data[first]
    # And a name may be one of its column's labels, as in Survived.
    only_words = not any(map(is_number, rows[first]))
    if header and (best or names[first] or numbered or only_words):
        offered = [i + 1 for i in candidates if i >= first][:3] or [first + 1]
        raise Unclear(
            f"It is unclear whether row {first + 1} ({listing(rows[first], 5)}) holds the column "
            "names.",
            *(Answer(f"The names are in row {row}", "header", row) for row in offered),
            Answer("There are no names", "header", None),
        )
    return False, first


def _votes(column: tuple[str, ...]) -> list[tuple[bool, bool]]:
    """Whether each cell looks like a name (a word among numbers), and whether like data."""
    if mostly_numbers(np.array(column[1:], object)):
        return [(not (is_number(cell) or is_missing(cell)), is_number(cell)) for cell in column]
    counts = Counter(key(cell) for cell in column if not is_missing(cell))
    return [(False, counts[key(cell)] > 1) for cell in column]
