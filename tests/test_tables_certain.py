"""Tables that could be fitted wrongly in silence: each gives the right fit, or a question."""

import io
import pickle
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.api as sm

from logreg_lib import fit, prepare, read_table, save_predictions
from logreg_lib.tables.labels import unique_names
from logreg_lib.tables.saving import predictions_csv

TICKS = [(30, "yes")] * 2 + [(30, None)] * 8 + [(60, "yes")] * 8 + [(60, None)] * 2
SLOPE = np.log(16) / 30


def read(*lines, **options):
    return read_table("\n".join(lines).encode(), **options)


def workbook(rows, *merges):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merges:
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows):
    spaces = {
        name: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0" for name in ("office", "table")
    }
    declared = " ".join(f'xmlns:{name}="{space}"' for name, space in spaces.items())
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {declared}><office:body><office:spreadsheet>"
            f'<table:table table:name="a">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_row(*values, extra=""):
    cell = '<table:table-cell office:value-type="float" office:value="{}" {}/>'
    return f"<table:table-row>{''.join(cell.format(v, extra) for v in values)}</table:table-row>"


def theta(data):
    return fit(data.X, data.y, weights=data.weights).theta


def test_an_error_cell_is_not_a_blank():
    table = read_table(workbook([("age", "y"), *TICKS, *[(60, "#N/A")] * 10]))
    data = prepare(table, "y", "age", "yes", blank_is_zero="y")
    assert len(data.y) == 20 and theta(data)[1] == pytest.approx(SLOPE)
    assert "the error #N/A" in repr(data)
    assert predictions_csv(table, data, np.zeros(20), 0.5).count(b"60,#N/A,") == 10


def test_an_error_cell_is_no_category_either():
    table = read_table(workbook([("g", "y"), *[("NA", 1), ("EU", 0), ("#REF!", 1)] * 3]))
    assert prepare(table, "y", "g", 1, categories="g").features[0].levels == ("EU", "NA")


def test_a_merged_cell_counts_for_every_row_and_a_merged_title_for_none():
    content = workbook([("Trial 7",), ("age", "y"), *TICKS], "A1:B1", "B13:B20")
    data = prepare(read_table(content), "y", "age", "yes", blank_is_zero="y")
    assert theta(data)[1] == pytest.approx(SLOPE)
    assert "merged cell counts for each cell that it covers: row 13" in repr(data)


@pytest.mark.parametrize("tick", ["x", "1"])
def test_a_feature_of_ticks(tick):
    table = read("smokes,y", *[f"{tick},1", f"{tick},1", f"{tick},0", ",1", ",0", ",0", "NA,1"])
    with pytest.raises(ValueError, match=r"blank_is_zero=\['smokes'\]"):
        prepare(table, "y", "smokes", 1)
    data = prepare(table, "y", "smokes", 1, blank_is_zero="smokes")
    assert len(data.y) == 6 and np.exp(theta(data)[1]) == pytest.approx(4)
    assert data.encode(read("id,smokes", "1,", f"2,{tick}"))[:, 1].tolist() == [0, 1]


@pytest.fixture
def regions():
    rows = [f"{['NA', 'EU', 'AS'][i % 3]},{i},{i * i},{i % 2}" for i in range(30)]
    return read("region,a,b,y", *rows, ",7,7,1")


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.assign(a=table.a / 10, b=table.b / 10),
        lambda table: table.assign(a=0, b=0).sample(frac=1, random_state=0),
        lambda table: table.sort_values("y").reset_index(drop=True),
        lambda table: table.set_index("a"),
    ],
)
def test_a_row_keeps_its_cells_whatever_is_done_to_other_columns(regions, change):
    data = prepare(change(regions), "y", "region", 1, categories="region")
    assert len(data.y) == 30 and data.X[:, 1:].sum(axis=0).tolist() == [10, 10]


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.assign(a=0).sort_values("y").reset_index(drop=True),
        lambda table: table.rename(columns={"region": "Region"}),
    ],
)
def test_cells_that_cannot_be_traced_are_refused(regions, change):
    with pytest.raises(ValueError, match="no longer known: a gap may have been NA"):
        prepare(change(regions), "y", "region", 1, categories="region")
    assert len(prepare(change(regions.dropna()), "y", "region", 1, categories="region").y) == 20


def test_two_files_in_one_table_do_not_borrow_each_others_cells(regions):
    other = read("region,a,b,y", ",1,1,1", "EU,2,2,0")
    assert "source" not in pd.concat([regions, other]).attrs


@pytest.mark.parametrize("last", ["SD,41,1", "Min,30,0", "Max,50,1", "All,35,0", "Total,99,1"])
def test_a_last_row_with_only_the_word_of_a_total(last):
    table = read("who,age,y", "ND,30,0", "NE,40,1", "NY,50,0", last)
    with pytest.raises(ValueError, match="totals or cases: row 5.*totals='keep'"):
        prepare(table, "y", "age", 1)
    assert len(prepare(table, "y", "age", 1, totals="keep").y) == 4
    assert len(prepare(table, "y", "age", 1, totals="skip").y) == 3


@pytest.mark.parametrize("last", ["SD,10,0.58", "Mean,40,0.33", "Total,120,1", "Count,3,3"])
def test_a_last_row_that_adds_up(last):
    table = read("who,age,y", "ND,30,0", "NE,40,1", "NY,50,0", last)
    assert len(table) == 3 and "Row 5" in table.attrs["notes"][0]


def test_a_brand_that_ends_in_total():
    table = read("brand,y", *["Aim,0", "Crest,1", "Colgate Total,1", "Colgate Total,0"] * 3)
    with pytest.raises(ValueError, match="totals or cases: rows 4, 5, 8"):
        prepare(table, "y", "brand", 1)
    assert len(prepare(table, "y", "brand", 1, totals="keep").y) == 12


@pytest.mark.parametrize("names", ["Sex,Survived", "male,Survived"])
def test_names_that_are_also_labels(names):
    lines = [names, *["male,Died", "female,Survived", "male,Survived"] * 3]
    with pytest.raises(ValueError, match="row 1.*header=1.*header=None"):
        read(*lines)
    assert len(read(*lines, header=1)) == 9


@pytest.mark.parametrize("separator", ",;\t")
def test_ticked_answers_are_not_decimals(separator):
    lines = ["x_y", *['"1,3"_0', '"1,10"_1', "2_1"] * 3]
    table = read(*(line.replace("_", separator) for line in lines))
    with pytest.raises(ValueError, match=r"list of answers.*categories=\['x'\].*numbers="):
        prepare(table, "y", "x", 1)
    assert prepare(table, "y", "x", 1, categories="x").X.shape == (9, 3)
    assert prepare(table, "y", "x", 1, numbers="x").X[:3, 1].tolist() == [1.3, 1.1, 2]


@pytest.mark.parametrize("ends", [("1 - Never", "5 - Always"), ("never", "always")])
def test_the_ends_of_a_scale_are_not_dropped(ends):
    table = read("id,x,y", *(f"{i},{[*ends, 2, 3, 4][i % 5]},{i % 2}" for i in range(50)))
    with pytest.raises(ValueError, match=f"20 cells are not numbers: '{ends[0]}'"):
        prepare(table, "y", "x", 1)


def test_a_legacy_encoding_is_reported_and_can_be_named():
    content = "city,y\nŁódź,1\nOslo,0\n".encode("cp1250")
    assert "decoded as Windows-1252, giving '£ódŸ'" in read_table(content).attrs["notes"][0]
    assert read_table(content, encoding="windows-1250")["city"][0] == "Łódź"
    with pytest.raises(ValueError, match="not a table in nonsense"):
        read_table(content, encoding="nonsense")


def test_an_ods_file_is_read_unless_it_would_be_misread_or_fill_the_memory():
    rows = ods_row(1.5, 0) + ods_row(2.5, 1)
    gap = (
        '<table:table-row table:number-rows-repeated="999997"><table:table-cell/></table:table-row>'
    )
    assert read_table(ods(rows + gap)).to_numpy().tolist() == [[1.5, 0], [2.5, 1]]
    with pytest.raises(ValueError, match="row 1,000,000 and column 1,000 is too large"):
        read_table(ods(rows + gap + ods_row(1, extra='table:number-columns-repeated="1000"')))
    with pytest.raises(ValueError, match="merged rows"):
        read_table(ods(ods_row(3, 1, extra='table:number-rows-spanned="2"') + rows))


def test_repeated_names_stay_apart():
    assert unique_names(["a", "a (2)", "a", "a", "a (3)"]) == [
        "a",
        "a (2)",
        "a (3)",
        "a (4)",
        "a (3) (2)",
    ]
    table = read(",".join(["x"] * 300), *[",".join(["1"] * 300)] * 2)
    assert table.columns[-1] == "x (300)" and "Repeated names" in table.attrs["notes"][0]


def test_events_out_of_trials():
    table = read("dose,died,total", "1,1,20", "2,4,20", "3,9,20", "4,13,19", "5,18,20", "6,,")
    data = prepare(table, "died", "dose", trials="total")
    known = table.dropna()
    outcomes = np.c_[known.died, known.total - known.died]
    theirs = sm.GLM(outcomes, sm.add_constant(known.dose), sm.families.Binomial()).fit()
    ours = fit(data.X, data.y, weights=data.weights)
    np.testing.assert_allclose(
        [ours.theta, ours.standard_errors], [theirs.params, theirs.bse], 1e-5
    )
    assert data.unlabeled_rows.tolist() == [5] and "y = 0 where not died: 54" in repr(data)
    with pytest.raises(ValueError, match="events out of some trials"):
        prepare(table, "died", "dose", 4)
    with pytest.raises(ValueError, match="total must be no more than died .rows 2, 3"):
        prepare(known, "total", "dose", trials="died")


def test_an_order_is_kept_and_any_baseline_can_be_chosen():
    arms = pd.Categorical(["drug", "placebo", "high"] * 4, ["placebo", "drug", "high"], True)
    table = pd.DataFrame({"arm": arms, "y": [0, 1] * 6})
    for options in [{}, {"categories": "arm"}]:
        assert prepare(table, "y", "arm", 1, **options).names[1:] == ["arm = drug", "arm = high"]
    data = prepare(table, "y", "arm", 1, baselines={"ARM": "High"})
    assert data.names[1:] == ["arm = placebo", "arm = drug"] and data.baselines == {"arm": "high"}
    with pytest.raises(ValueError, match="'low' is not one value of arm"):
        prepare(table, "y", "arm", 1, baselines={"arm": "low"})


def test_predictions_in_another_order_are_refused(tmp_path):
    table = read("x,y", "3,1", "1,0", "2,1", "2,0")
    data = prepare(table, "y", "x", 1)
    result = fit(data.X, data.y, l2=1)
    h = pd.Series(result.predict_proba(data.X), table.index)
    assert save_predictions(table, data, h, tmp_path / "a").exists()
    for wrong in [h.sort_values(), result.predict_proba(data.encode(table.sort_values("x")))]:
        with pytest.raises(ValueError, match="another index"):
            save_predictions(table, data, wrong, tmp_path / "b")


def test_a_question_survives_pickling():
    with pytest.raises(ValueError) as asked:
        read("x;y", "1,234;1", "7;0")
    assert str(pickle.loads(pickle.dumps(asked.value))) == str(asked.value)
