import csv
import datetime
import io
import random
import zipfile

import numpy as np
import openpyxl
import pytest

from logreg_lib.tables import limits, prepare, read_table

CLEAN = (
    "age,dose,city,sick\n31,0.5,Zürich,yes\n45,-1.25,Oslo,no\n52,2.0,Oslo,yes\n28,3.75,Zürich,no\n"
)
SEMICOLONS = CLEAN.replace(",", ";")
EXPECTED = {
    "age": [31, 45, 52, 28],
    "dose": [0.5, -1.25, 2.0, 3.75],
    "city": ["Zürich", "Oslo", "Oslo", "Zürich"],
    "sick": ["yes", "no", "yes", "no"],
}
ROWS = [list(EXPECTED), *zip(*EXPECTED.values())]


def read(text, **options):
    return read_table(text.encode(), **options)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


SAME_TABLE = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": "  " + CLEAN.replace(",", "   "),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "one decimal comma": SEMICOLONS.replace("3.75", "3,75"),
    "one quoted decimal comma": CLEAN.replace("3.75", '"3,75"'),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "title": "Trial 7, spring\n\n" + CLEAN,
    "padded title": "Trial 7;;;\nRows;4;;\n;;;\n" + SEMICOLONS,
    "wordy title, spaces": "Results of the spring trial\n\n" + CLEAN.replace(",", " "),
    "spaces mixed with tabs": CLEAN.replace(",", "  ").replace("28  ", "28\t"),
    "spaces, and a total": CLEAN.replace(",", " ") + "Total 5\n",
    "padded with NUL": CLEAN.replace("Oslo", "Oslo\0"),
    "group names": "person,person,place,result\n" + CLEAN,
    "empty rows": CLEAN.replace("no\n", "no\n\n,,,\n  \n"),
    "header ends in a comma": CLEAN.replace("sick", "sick,"),
    "rows end in a comma": CLEAN.replace("\n", ",\n"),
    "spaces in names": CLEAN.replace("age,dose", " age , dose "),
    "totals and a note": CLEAN + "Total,5.0,,\n\nSource: the clinic\n",
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_gives_the_same_table(form):
    assert read(SAME_TABLE[form]).to_dict("list") == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["é", "Größe", "año", "€", "Åse’s", "crème brûlée", "µg/m³"])
def test_encodings_of_short_files(encoding, word):
    table = read_table(f"{word},y\n1,{word}\n2,b\n".encode(encoding))
    assert table.to_dict("list") == {word: [1, 2], "y": [word, "b"]}


def test_paths_and_uploads(tmp_path):
    (path := tmp_path / "t.csv").write_bytes(content := CLEAN.encode())
    for source in [path, str(path), io.BytesIO(content), memoryview(content)]:
        assert read_table(source).to_dict("list") == EXPECTED
    with pytest.raises(ValueError, match="Cannot open .*absent.csv"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("text", ["1.5,?,0\n2,3,1\n4,5,0\n", "1,5;2,5;1\n3,5;4,5;0\n"])
def test_no_header(text):
    table = read(text)
    assert list(table) == [0, 1, 2]
    assert len(table) == text.count("\n")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "2,000", "7"], [1234.5, 2000, 7]),
        (["1.234,5", "2.000", "7"], [1234.5, 2000, 7]),
        (["1,234,567", "2,000", "7.5"], [1234567, 2000, 7.5]),
        (["1\u00a0234,5", "0,125", "1,125"], [1234.5, 0.125, 1.125]),
        (["$5", "-$2.50", "($3.00)"], [5, -2.5, -3]),
        (["5 €", "−2,5 €", "3-"], [5, -2.5, -3]),
        (["50%", "12.5 %", "0%"], [0.5, 0.125, 0]),
        (["1", "12%", "3"], [1, "12%", 3]),
        (["1", "about 2", "3"], [1, "about 2", 3]),
        (["1", "101_2", "3"], [1, "101_2", 3]),
        (["1", "10²", "3"], [1, "10²", 3]),
        (["－３０．５", "２", "3"], [-30.5, 2, 3]),
        (["5.", "1e-3", "-.5"], [5, 0.001, -0.5]),
        (["007", "012", "100"], ["007", "012", "100"]),
    ],
)
def test_numbers_as_people_write_them(cells, numbers):
    assert read("x;y\n" + "".join(f"{cell};a\n" for cell in cells))["x"].tolist() == numbers


@pytest.mark.parametrize("marks", [".,", ",."])
def test_a_column_that_groups_thousands_with_the_files_decimal_mark(marks):
    text = "x;y\n0.5;1.234,5\n1.5;2.000\n2.5;7\n".translate(str.maketrans(".,", marks))
    assert read(text)["y"].tolist() == [1234.5, 2000, 7]


def test_a_line_break_in_a_name_after_a_space():
    assert read('a, "b\nc"\n1, 2\n3, 4\n').to_dict("list") == {"a": [1, 3], "b c": [2, 4]}


def test_one_odd_cell_far_down():
    text = "x;y\n" + "0.5;1\n" * 3000
    assert read(text + "2,5;0\n")["x"].sum() == 1502.5
    with pytest.raises(ValueError, match="'2,125' could be 2125 or 2.125"):
        read(text + "2,125;0\n")


@pytest.mark.parametrize(
    ("cell", "point", "comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)]
)
def test_an_ambiguous_number_needs_decimal(cell, point, comma):
    text = f"x;y\n{cell};1\n7;0\n"
    with pytest.raises(ValueError, match=f"column 'x', '{cell}'.*decimal="):
        read(text)
    assert read(text, decimal=".")["x"][0] == point
    assert read(text, decimal=",")["x"][0] == comma


@pytest.mark.parametrize("first", ["name,2019,2020", "0,1,2", "a,n/k,7"])
def test_an_ambiguous_header_needs_header(first):
    text = first + "\n" + ("5,3,4\n" if first[0] == "0" else "b,3,4\n") * 3
    with pytest.raises(ValueError, match="row 1.*header=1"):
        read(text)
    assert list(read(text, header=1)) == first.split(",")
    assert len(read(text, header=None)) == 4


def test_old_mac_line_ends_keep_a_first_row_that_starts_empty():
    assert read("Title\r\ra,b,c\r,2,3\r4,5,6\r")["b"].tolist() == [2, 5]


def test_duplicate_and_blank_names():
    assert list(read(",x,x,y\n1,2,3,4\n5,6,7,8\n")) == ["column 1", "x", "x (2)", "y"]


def test_separators_and_line_breaks_inside_cells():
    table = read('id,tags,note\n1,a|b;c,"one,\ntwo"\n2,d|e;f,None\n')
    assert table.to_numpy().tolist() == [[1, "a|b;c", "one,\ntwo"], [2, "d|e;f", "None"]]


@pytest.mark.parametrize("city", ["Oslo", '"Os\nlo"'])
def test_short_rows_and_totals_are_reported(city):
    table = read(CLEAN.replace("Oslo,no", city) + "Total,5,,\n", short_rows="pad")
    report = repr(prepare(table, "sick", ["age"], "yes"))
    assert "Fewer than 4 cells in row 3:" in report
    assert "Row 6 ('Total') was skipped" in report


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (b"a,b\n1,2\n3,4,5\n6,7\n", "Row 3 has more cells"),
        (b"a,b\n" + b"1,2\n" * 100 + b"3,4,5\n", "Row 102 has more cells"),
        (b"a,b\n1," + b"x" * 131_073, "cell in row 2 is too long.*131,072"),
        (b"a b c\n1 2 3\n4 5\n6 7 8\n", "Fewer than 3 cells in row 3"),
        (b'a,b\n1,"x\n2,y\n', "quotation mark"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (b"PK\x03\x04 cut short", "not a readable workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files_say_why(content, message):
    with pytest.raises(ValueError, match=message):
        read_table(content)


def test_workbook_with_title_margin_text_number_and_total():
    rows = [[None, *row] for row in ROWS]
    rows[4][2] = "3,75"
    content = workbook(about=[["Read me"]], data=[["Trial 7"], [], *rows, [None, "Total", 5]])
    assert read_table(content).to_dict("list") == EXPECTED


def test_one_slip_in_a_workbook_does_not_settle_the_decimal_mark():
    rows = [["age", "density"], ["25,5", "1.025"], [30, "1.031"], [41, "1.018"]]
    with pytest.raises(ValueError, match="'1.025' could be"):
        read_table(workbook(data=rows))


def test_several_sheets_need_sheet():
    content = workbook(old=ROWS[:3], new=ROWS)
    with pytest.raises(ValueError, match="'old', 'new'.*sheet="):
        read_table(content)
    with pytest.raises(ValueError, match="no sheet 'x'"):
        read_table(content, sheet="x")
    assert read_table(content, sheet="New ").to_dict("list") == EXPECTED


@pytest.mark.parametrize("declared", [b"A1:AU1048576", b"A1:D5"])
def test_a_stray_cell_far_away_is_refused_whatever_size_the_sheet_declares(declared):
    content = workbook(data=ROWS)
    book = openpyxl.load_workbook(io.BytesIO(content))
    book.active["AU1048576"] = "x"
    book.save(honest := io.BytesIO())
    with zipfile.ZipFile(honest) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"A1:AU1048576", declared))
    with pytest.raises(ValueError, match="AU1048576 is nearly empty"):
        read_table(file.getvalue())


def test_a_far_cell_that_is_only_formatted_does_no_harm():
    book = openpyxl.load_workbook(io.BytesIO(workbook(data=ROWS)))
    book.active["XFD1048576"].number_format = "0.0"
    book.save(file := io.BytesIO())
    assert read_table(file.getvalue()).to_dict("list") == EXPECTED


def test_true_and_false_dates_and_an_empty_workbook():
    day = datetime.datetime(2024, 1, 2, 3, 4)
    table = read_table(workbook(data=[["seen", "sick"], [day, True], [day, False]]))
    assert table["seen"].dt.year.tolist() == [2024, 2024]
    assert table["sick"].tolist() == read("x,y\n1,TRUE\n2,false\n")["y"].tolist() == [True, False]
    with pytest.raises(ValueError, match="empty"):
        read_table(workbook(data=[]))


@pytest.mark.parametrize("seed", range(10))
def test_random_numbers_in_every_notation(seed):
    rng = np.random.default_rng(seed)
    cents = rng.integers(-(10**9), 10**9, 200) // 10 ** rng.integers(0, 8, 200)
    marks = str.maketrans(".,", [".,", ",.", ", ", ".'"][seed % 4])
    unit = ["{}", "${}", "{} €"][seed % 3]
    cells = [
        rng.choice(["-{}", "({})", "−{}"] if cent < 0 else ["{}", " {} "]).format(
            unit.format(f"{abs(cent) / 100:,.2f}".translate(marks))
        )
        for cent in cents
    ]
    table = read("x;y\n" + "".join(f"{cell};a\n" for cell in cells))
    assert table["x"].tolist() == (cents / 100).tolist()


def test_size_limits(monkeypatch):
    limits.check_size("The table", 1_000_000 * 20, "cells")
    content = workbook(data=ROWS + ROWS[1:] * 100)
    unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
    monkeypatch.setitem(limits.LIMITS, "cells", 15)
    for source in [CLEAN.encode(), content]:
        with pytest.raises(ValueError, match="cells. The limit is 15"):
            read_table(source)
    monkeypatch.setitem(limits.LIMITS, "bytes", unpacked - 1)
    with pytest.raises(ValueError, match="unpacked workbook is too large"):
        read_table(content)
    with pytest.raises(ValueError, match="file is too large"):
        read_table(bytes(unpacked))


@pytest.mark.parametrize("seed", range(150))
def test_random_tables_survive_random_ways_of_saving(seed):
    choose, rng = random.Random(seed).choice, np.random.default_rng(seed)
    size, decimal, named = choose([8, 30, 90]), choose(".,"), choose([True, False])
    columns = [
        rng.normal(0, 10.0 ** choose([0, 2, 5]), size).round(2) for _ in range(choose([1, 4]))
    ]
    columns[0][rng.integers(1, size)] = np.nan
    labels = [choose(["a", "New York", 'é "b"; c,d']), "no"] * (size // 2)
    grouping, missing = choose(["", ","]), choose(["?", "NA"])
    marks = str.maketrans(".,", ".," if decimal == "." else ",.")
    file = io.StringIO()
    separator = choose(",;\t| ")
    writer = csv.writer(file, delimiter=separator, lineterminator=choose(["\n", "\r\n"]))
    writer.writerows(choose([[], [["Results"], []]]))
    if named:
        writer.writerow([f"size {i}" for i in range(len(columns))] + ["label"])
    for *numbers, label in zip(*columns, labels):
        cells = [f"{x:{grouping}.2f}".translate(marks).replace("nan", missing) for x in numbers]
        writer.writerow([*cells, label])
    content = file.getvalue().encode(choose(["utf-8-sig", "utf-16", "cp1252"]))
    try:
        table = read_table(content)
    except ValueError as error:  # Commas inside numbers pass for separators, rather than spaces.
        assert separator == " " and "separator" in str(error)
        table = read_table(content, separator=" ")
    np.testing.assert_allclose(table.iloc[:, :-1].to_numpy(), np.transpose(columns))
    assert table.iloc[:, -1].tolist() == labels
