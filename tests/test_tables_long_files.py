"""Odd rows and cells far below the rows that show where the table is."""

import numpy as np
import pandas as pd
import pytest

from logreg_lib.tables import read_table

HEIGHT = 800
LINES = [f"{i}.5,{i},{['Zürich', 'Oslo'][i % 2]}" for i in range(HEIGHT)]
EXPECTED = {
    "dose": [i + 0.5 for i in range(HEIGHT)],
    "age": list(range(HEIGHT)),
    "city": ["Zürich", "Oslo"] * (HEIGHT // 2),
}
PLACES = [5, 56, 57, 499, 500, HEIGHT - 1]


def text(changes=None):
    lines = dict(enumerate(LINES)) | (changes or {})
    return "Trial 7\n\ndose,age,city\n" + "".join(f"{line}\n" for line in lines.values())


def row_number(place):
    return place + 4


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
def test_encodings_and_line_ends(encoding, line_end):
    mark = "" if encoding == "cp1252" else "\ufeff"
    saved = mark + text({200: "200.5,Zürich"}).replace("\n", line_end)
    table = read_table(saved.encode(encoding), short_rows="pad")
    assert table["dose"].tolist() == EXPECTED["dose"]
    assert table["city"].fillna("Zürich").tolist() == EXPECTED["city"]
    assert f"in row {row_number(200)}:" in table.attrs["notes"][-1]


def test_line_breaks_in_cells():
    note = "\n".join("abcdefghijklmnopqrst")
    changes = {i: f'{i}.5,{i},"{note}"' for i in range(70, HEIGHT)} | {250: "250.5,250"}
    table = read_table(text(changes).encode(), short_rows="pad")
    assert table["dose"].tolist() == EXPECTED["dose"]
    assert set(table["city"][70:].dropna()) == {note}
    assert f"in row {row_number(250)}:" in table.attrs["notes"][-1]


@pytest.mark.parametrize("extra", [",9", ",9,9", ",9,9,9"])
def test_a_long_row_is_named_wherever_it_is(extra):
    for place in PLACES:
        with pytest.raises(ValueError, match=f"Row {row_number(place)} has more cells"):
            read_table(text({place: LINES[place] + extra}).encode())


def test_an_open_quote_is_named():
    with pytest.raises(ValueError, match=f"quotation mark in row {row_number(200)} "):
        read_table(text({200: '1,2,"Oslo'}).encode())


def test_an_open_quote_is_named_when_the_rest_is_too_long_for_a_cell():
    with pytest.raises(ValueError, match=f"quotation mark in row {row_number(200)} "):
        read_table((text({200: '1,2,"Oslo'}) + "1,2,Oslo\n" * 20_000).encode())


def test_empty_rows_change_nothing():
    changes = {99: LINES[99] + "\n,," * 2000, HEIGHT: "\n" * 50 + "Total,319600"}
    table = read_table(text(changes).encode())
    assert table.equals(pd.DataFrame(EXPECTED))
    assert table.attrs["notes"] == [
        "Above the table, row 1 was skipped: 'Trial 7'.",
        "Empty rows skipped: 2,050.",
        "Row 2854 ('Total') was skipped: a total or note.",
    ]


@pytest.mark.parametrize(("usual", "other"), [".,", ",."])
def test_one_cell_with_the_other_decimal_mark(usual, other):
    saved = text({201: "201@5,201,Oslo"}).replace(",", ";").replace(".5", f"{usual}125")
    doses = read_table(saved.replace("@", other).encode())["dose"]
    assert doses.tolist() == [201.5 if i == 201 else i + 0.125 for i in range(HEIGHT)]


@pytest.mark.parametrize("height", [497, 498, 499, 500, 501])
def test_totals_are_found_wherever_a_block_of_rows_ends(height):
    lines = ["dose,age,city", *LINES[:height], f"Total,{sum(range(height))},", f"Count,{height},"]
    table = read_table("\n".join(lines).encode())
    assert table["dose"].tolist() == EXPECTED["dose"][:height] and len(table.attrs["notes"]) == 2


def test_a_text_column_keeps_its_zeros_where_it_has_only_digits():
    changes = {i: f"{i}.5,{i},01" for i in range(250, HEIGHT)}
    assert set(read_table(text(changes).encode())["city"]) == {"Zürich", "Oslo", "01"}


@pytest.mark.parametrize("form", ["{!r}", "{:.30f}", "{:.18e}", "{:+.17g}"])
def test_every_digit_of_a_number_counts(form):
    rng = np.random.default_rng(0)
    values = rng.normal(size=2000) * 10.0 ** rng.integers(-25, 6, 2000)
    cells = [form.format(value) for value in values.tolist()] + ["1e-400", "1e400"]
    table = read_table("\n".join(["x,y", *(f"{cell},1" for cell in cells)]).encode())
    assert table["x"].tolist() == list(map(float, cells))
