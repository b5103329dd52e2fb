"""read_table on clean and messy files, beside pandas.read_csv on the clean one.

Run: python -m benchmarks.tables [--rows 100000] [--columns 20] [--repeats 3]
"""

import argparse
import re
import tempfile
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from logreg_lib.tables import prepare, read_table

BLOCK_ROWS = 10_000


def clean_text(rows: int, columns: int) -> str:
    rng = np.random.default_rng(0)
    block = pd.DataFrame(rng.normal(50, 20, (BLOCK_ROWS, columns - 2)).round(4)).add_prefix("x")
    block["city"] = rng.choice(["Zürich", "Oslo", "São Paulo"], BLOCK_ROWS)
    block["sick"] = rng.choice(["yes", "no"], BLOCK_ROWS)
    header, body = block.to_csv(index=False, lineterminator="\n").split("\n", 1)
    return f"{header}\n{body * (rows // BLOCK_ROWS)}"


def european(text: str) -> str:
    return text.replace(",", ";").replace(".", ",")


def spaced(text: str) -> str:
    return text.replace("São Paulo", "São_Paulo").replace(",", "  ")


FORMS: dict[str, Callable[[str], bytes]] = {
    "clean": str.encode,
    "semicolons, decimal commas": lambda text: european(text).encode(),
    "aligned with spaces": lambda text: spaced(text).encode(),
    "title, a note below": lambda text: f"Survey results\n\n{text}Source: us\n".encode(),
    "? for missing": lambda text: re.sub(r",5[01]\.\d+", ",?", text).encode(),
    "currency signs": lambda text: re.sub(r",(\d)", r",$\1", text).encode(),
    "UTF-16, tabs, CRLF": lambda text: (
        text.replace(",", "\t").replace("\n", "\r\n").encode("utf-16")
    ),
}


def seconds(action: Callable[[], object]) -> float:
    return timeit.timeit(action, number=1)


def peak_megabytes(action: Callable[[], object]) -> float:
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--columns", type=int, default=20)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        clean, messy = Path(folder, "clean.csv"), Path(folder, "messy.csv")
        for rows in options.rows:
            text = clean_text(rows, options.columns)
            size = clean.write_bytes(text.encode())
            plain, ours = partial(pd.read_csv, clean), partial(read_table, messy)
            expected = plain()
            print(f"\n{rows:,} rows x {options.columns} columns, {size / 1e6:.0f} MB")
            print(f"{'':32}read_csv, clean  read_table")
            for name, form in FORMS.items():
                messy.write_bytes(form(text))
                table = ours()
                assert table.shape == expected.shape, name
                assert np.array_equal(table.iloc[:-1, 0], expected.iloc[:-1, 0]), name
                # In turns, so that both meet the same load on the machine.
                turns = [(seconds(plain), seconds(ours)) for _ in range(options.repeats)]
                baseline, taken = np.median(turns, axis=0)
                print(f"{name:32}{baseline:13.3f} s{taken:10.3f} s {taken / baseline:5.2f}x")
            every_column = partial(prepare, expected, "sick", expected.columns[:-1], "yes")
            taken = np.median([seconds(every_column) for _ in range(options.repeats)])
            print(f"prepare, every column: {taken:.3f} s")
            print(f"peak memory traced: read_csv {peak_megabytes(plain):.0f} MB,", end=" ")
            print(f"read_table {peak_megabytes(partial(read_table, clean)):.0f} MB")


if __name__ == "__main__":
    main()
