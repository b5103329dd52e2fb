import csv
import datetime
import io
import json
import pickle

import numpy as np
import openpyxl
import pandas as pd
import pytest

from logreg_lib.tables import prepare, read_table, save_predictions
from logreg_lib.tables.originals import AsWritten
from logreg_lib.tables.saving import predictions_csv

TABLE = pd.DataFrame(
    {"=1+1": [-1.5, None, 2.5], "prediction": ["@a", "-2", " =é"], "y": ["+ve", "-ve", "-ve"]},
    index=[7, 7, 3],
)


@pytest.fixture
def data():
    return prepare(TABLE, "y", ["=1+1"], "+ve")


def test_formulas_stay_text_and_numbers_stay_numbers(data, tmp_path):
    before = TABLE.copy()
    path = save_predictions(TABLE, data, [0.25, 0.125], tmp_path / "out.csv", threshold=0.25)
    assert path.read_bytes().decode().split("\r\n") == [
        "\ufeff'=1+1,prediction,y,probability,prediction (2)",
        "-1.5,'@a,'+ve,0.25,'+ve",
        ",-2,'-ve,,",
        "2.5,' =é,'-ve,0.125,'-ve",
        "",
    ]
    pd.testing.assert_frame_equal(TABLE, before)


def test_nothing_is_overwritten(data, tmp_path):
    (mine := tmp_path / "mine.csv").write_text("precious")
    names = [save_predictions(TABLE, data, [1, 0], mine).name for _ in range(2)]
    assert names == ["mine-2.csv", "mine-3.csv"]
    assert mine.read_text() == "precious"


def test_decimal_commas_are_saved_as_they_came(tmp_path):
    table = read_table(b"x;y\n1,5;1\nlost;0\n2,5;0\n")
    path = save_predictions(table, prepare(table, "y", "x", 1), [0.75, 0.25], tmp_path / "out")
    assert path.read_text("utf-8-sig").split()[1:] == ["1,5;1;0,75;1", "lost;0;;", "2,5;0;0,25;0"]


def test_mistakes_write_nothing(data, tmp_path):
    for table, h, name, message in [
        (TABLE, [0.5], "out.csv", "2 probabilities"),
        (TABLE, [0.5, 3], "out.csv", "2 probabilities"),
        (TABLE[:2], [0.5, 0.5], "out.csv", "sorted, filtered or edited"),
        (TABLE, [0.5, 0.5], "absent/out.csv", "Cannot write"),
    ]:
        with pytest.raises(ValueError, match=message):
            save_predictions(table, data, h, tmp_path / name)
    assert not any(tmp_path.iterdir())


NAMES = ["", "long id", "region", "code", "zip", " age ", "note", "note", "y"]
CELLS = [
    [
        f"{i:05}",
        str(1234567890123456000 + i),
        ["NA", "EU", ""][i % 3],
        ["2E2", "200", "31"][i % 3],
        "02118" if i == 90 else "90210",
        f"{20 + i * 37 % 100}.50",
        [" padded ", 'a "b",\r\nc', "?"][i % 3],
        ["true", "FALSE"][i % 2],
        ["yes", "no"][i % 2],
    ]
    for i in range(100)
]


def as_csv(rows):
    csv.writer(file := io.StringIO()).writerows(rows)
    return file.getvalue().encode()


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def saved(table, feature="age"):
    """The saved rows without their two new cells, which are checked against the row's feature."""
    data = prepare(table, "y", [feature], "yes")
    content = predictions_csv(table, data, data.X[:, 1] / 1000, threshold=0.07)
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    assert header[-2:] == ["probability", "prediction"]
    for *cells, h, label in rows:
        x = float(cells[[name.strip() for name in header].index(feature)])
        assert (float(h), label) == (x / 1000, "yes" if x >= 70 else "no")
    return [row[:-2] for row in [header, *rows]]


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_every_cell_comes_back(save):
    cells = (
        [[cell.replace("\r", "") for cell in row] for row in CELLS] if save is as_xlsx else CELLS
    )
    assert saved(read_table(save([NAMES, *cells]))) == [NAMES, *cells]


def test_a_workbooks_numbers_and_dates_come_back():
    rows = [[datetime.date(2024, 1, 2), 0.1 + 0.7, True, 30, "yes"], [None, 5, False, 80.5, "no"]]
    assert saved(read_table(as_xlsx([["day", "x", "ok", "age", "y"], *rows])))[1:] == [
        ["2024-01-02", "0.7999999999999999", "TRUE", "30", "yes"],
        ["", "5", "FALSE", "80.5", "no"],
    ]


@pytest.mark.parametrize("seed", range(5))
def test_cells_follow_their_rows_and_edits_replace_them(seed):
    rng = np.random.default_rng(seed)
    order = rng.permutation(100)[: rng.integers(20, 100)]
    table = read_table(as_csv([NAMES, *CELLS])).take(order)
    assert AsWritten(table).row_numbers.tolist() == (order + 2).tolist()
    table["age"] += 0.25
    table["new"] = 1.5
    expected = [[*CELLS[i], "1.5"] for i in order]
    for row in expected:
        row[5] = row[5].replace(".50", ".75")
    assert saved(table)[1:] == expected


def test_one_edited_cell_leaves_the_others_as_written():
    table = read_table(as_csv([NAMES, *CELLS]))
    table.loc[0, "code"], table.loc[1, "region"] = 31, None
    expected = [list(row) for row in CELLS]
    expected[0][3], expected[1][2] = "31", ""
    assert saved(table)[1:] == expected


@pytest.mark.parametrize("by", ["age", "y", "region"])
def test_after_reset_index_each_row_keeps_its_own_cells(by):
    table = read_table(as_csv([NAMES, *CELLS]))
    table = table[table["age"] > 30].sort_values(by).reset_index(drop=True)
    rows = saved(table)[1:]
    assert len(rows) == len(table) and rows == [CELLS[int(row[0])] for row in rows]


def test_an_index_made_of_a_column_is_saved():
    table = read_table(as_csv([NAMES, *CELLS])).set_index("long id")
    assert saved(table)[1:] == [[row[1], row[0], *row[2:]] for row in CELLS]


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.sort_values("age"),
        lambda table: table.sort_values("age", ignore_index=True),
        lambda table: table[table["age"] > 30],
        lambda table: table.drop(columns="age"),
        lambda table: table.update(pd.DataFrame({"age": [99.0]})) or table,
    ],
)
def test_a_table_that_changed_after_prepare_is_refused(change):
    table = read_table(as_csv([NAMES, *CELLS]))
    data = prepare(table, "y", ["age"], "yes")
    with pytest.raises(ValueError, match="sorted, filtered or edited"):
        predictions_csv(change(table), data, np.full(100, 0.5), 0.5)


def test_the_original_cells_are_shared_in_memory_and_stay_out_of_files():
    table = read_table(b"name,age\nRumpelstiltskin,30\nBo,40\n")
    anonymous = table.drop(columns="name")
    assert anonymous.attrs["source"] is table.attrs["source"]
    assert b"Rumpel" not in pickle.dumps(anonymous) + json.dumps(anonymous.attrs).encode()
    again = pickle.loads(pickle.dumps(anonymous))
    assert AsWritten(again).cells(again["age"]).tolist() == [30, 40]
