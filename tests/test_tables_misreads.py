"""Files that look sound and can be read wrongly: each gives the right table or says why not."""

import pandas as pd
import pytest

from logreg_lib.tables import prepare, read_table


def read(text, **options):
    return read_table(text.encode(), **options)


def test_one_decimal_comma_near_the_top_leaves_other_columns_alone():
    text = 'age,density\n"25,5",1.025\n30,1.031\n41,1.018\n'
    assert read(text).to_dict("list") == {"age": [25.5, 30, 41], "density": [1.025, 1.031, 1.018]}


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("age;density\n25,5;1.025\n30;1.031\n41;1.018\n", "1.025"),
        ("month;income;bmi\n03.2024;1.250;25,5\n04.2024;980;22,1\n05.2024;2.100;30\n", "1.250"),
        ('answers,income\n"1,2","52,000"\n"2,3",950\n"1,3",70\n"1,2,3",80\n', "52,000"),
        ("a;b\n" + "20;1.5\n" * 100 + "20,125;1.5\n", "20,125"),
    ],
    ids=["a slip", "columns disagree", "a list of answers", "alone"],
)
def test_weak_signs_of_the_decimal_mark_settle_nothing(text, cell):
    with pytest.raises(ValueError, match=f"'{cell}' could be"):
        read(text)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("between", ["", "47,Rome,no\n"])
def test_stray_quotes_do_not_swallow_rows(separator, between):
    text = f'age,city,sick\n30,Oslo,no\n45,",yes\n{between}50,",no\n33,Lima,yes\n'
    with pytest.raises(ValueError, match="quotation mark in row 3 makes one cell"):
        read(text.replace(",", separator))


def test_a_real_line_break_vouches_for_the_others():
    notes = ["Hello, you\nthere", "Bye\nnow", "ok"]
    text = pd.DataFrame({"note": notes, "y": [1, 0, 1]}).to_csv(index=False)
    assert read(text)["note"].tolist() == notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("height", [3, 600])
def test_rows_beside_a_mostly_empty_last_column(height, encoding):
    text = 'age,"body\nmass",sick,note\n50,27.3,1,"a,b"\n' + "30,22.1,0,\n" * height
    row = height + 3
    assert read_table(text.encode(encoding)).attrs["notes"] == []
    with pytest.raises(ValueError, match=f"Row {row} has more cells"):
        read_table(f"{text}45,25,5,1,\n".encode(encoding))
    (note,) = read_table(f"{text}45,25,1\n".encode(encoding)).attrs["notes"]
    assert f"Fewer than 4 cells in row {row}:" in note
    with pytest.raises(ValueError, match=f"Fewer than 4 cells in row {row}.*short_rows='skip'"):
        read_table(f"{text}45,1\n".encode(encoding))
    assert len(read_table(f"{text}45,1\n".encode(encoding), short_rows="skip")) == height + 1


@pytest.mark.parametrize("filler", [".", "-"])
@pytest.mark.parametrize("every", [2, 250])
def test_numbers_among_a_filler_are_still_numbers(filler, every):
    cells = [i if i % every == 1 else filler for i in range(5000)]
    table = read("x,y\n" + "".join(f"{x},{i // every % 2}\n" for i, x in enumerate(cells)))
    data = prepare(table, "y", ["x"], 1, numbers=["x"] if filler == "-" else [])
    assert data.X[:, 1].tolist() == list(range(1, 5000, every))


@pytest.mark.parametrize("error", ["#NAME?", "#NULL!", "#NV", "#WERT!", "#N/D", "#¡DIV/0!", "."])
def test_an_error_value_is_not_a_category(error):
    table = read("city,y\n" + "Oslo,1\n#best!,0\n" * 3 + f"{error},0\n")
    data = prepare(table, "y", ["city"], 1)
    assert data.names == ["intercept", "city = Oslo"]
    assert data.left_out["city is missing"].tolist() == [6]


@pytest.mark.parametrize("separator", " \t,")
def test_r_writes_no_name_for_its_row_names(separator):
    text = '"age"_"town"_"x"\n"1"_30_"Oslo, Norway"_NA\n"2"_40_"Lima, Peru"_NA\n'
    table = read(text.replace("_", separator))
    assert list(table) == ["column 1", "age", "town", "x"]
    assert table["age"].tolist() == [30, 40]


def test_quoted_commas_in_text_separated_by_spaces():
    table = read('"name" "age" "town"\n"Ann" 30 "Oslo, Norway"\n"Bo" 40 "Lima, Peru"\n')
    assert table["town"].tolist() == ["Oslo, Norway", "Lima, Peru"]


def test_numpy_starts_its_header_with_a_hash():
    assert read("# age bmi\n30 22.5\n40 25.5\n").to_dict("list") == {
        "age": [30, 40],
        "bmi": [22.5, 25.5],
    }


def test_a_row_of_units_does_not_pass_for_the_names():
    with pytest.raises(ValueError, match="unclear whether row 1"):
        read(",age,bmi\nno.,years,kg/m2\n1,30,22.1\n2,40,25.1\n")


@pytest.mark.parametrize("rows", ["a,0.1,0.2\nb,0.2,0.3\n", "a,380,512\nb,471,390\n" * 10])
def test_wavelengths_as_names_are_not_taken_for_data(rows):
    with pytest.raises(ValueError, match="unclear whether row 1.*header=1"):
        read("class,400,450\n" + rows)
    assert list(read("class,400,450\n" + rows, header=1)) == ["class", "400", "450"]


@pytest.mark.parametrize("separator", ",;")
def test_lists_of_answers_are_not_decimal_commas(separator):
    answers = ["1,2", "3", "1,3,4"] * 4
    text = pd.DataFrame({"answers": answers, "y": [0, 1] * 6}).to_csv(index=False, sep=separator)
    assert read(text)["answers"].tolist() == answers
    assert prepare(read(text), "y", "answers", 1).X.shape == (12, 3)


def test_decimal_commas_that_are_not_lists():
    assert read('x,y\n"1,2",1\n"2,4",0\n"3,1",1\n')["x"].tolist() == [1.2, 2.4, 3.1]
    assert read("x;y\n1,5;1\n2,5;0\n3;1\n")["x"].tolist() == [1.5, 2.5, 3]
    assert read("x;y\n1,65;1\n1,8;0\n")["x"].tolist() == [1.65, 1.8]
    assert read("x;y\n1,2;1\n2,4;0\n", decimal=",")["x"].tolist() == [1.2, 2.4]


@pytest.mark.parametrize("cell", [r'"said \"no\" twice"', r'"5\""'])
def test_quotation_marks_escaped_as_in_r_are_refused(cell):
    with pytest.raises(ValueError, match="quotation mark in row 3"):
        read(f'"age" "note"\n30 "ok"\n40 {cell}\n50 "ok"\n')


def test_other_backslashes_are_text():
    cells = ["C:\\my, files\\", r'{"a": "x\"y"}']
    assert read(pd.DataFrame({"x": cells, "y": 1}).to_csv(index=False))["x"].tolist() == cells


@pytest.mark.parametrize("title", ["", "Results of the trial\n\n"])
@pytest.mark.parametrize("name", ["x", "first visit"])
@pytest.mark.parametrize("label", ["Ward {}", "{} Mar 2024", "March {} 2024"])
def test_a_label_that_ends_in_a_digit_does_not_make_a_decimal_comma(title, name, label):
    cells = [label.format(i) for i in range(1, 9)]
    table = read(f"{title}{name},y\n" + "".join(f"{cell},50\n" for cell in cells))
    assert table.to_dict("list") == {name: cells, "y": [50] * 8}


@pytest.mark.parametrize(
    ("ending", "kept"),
    [
        ("Count,2,2\nMin,30,0\nMax,40,1\n", []),
        ("Max,40,\nTotal (n = 2),70,1\n", []),
        ("Max,50,1\n", ["Max"]),
        ("Max,40,1\nMin,30,0\n", []),
        ("Cy,NA,NA\n", ["Cy"]),
    ],
)
def test_summary_rows_are_skipped_and_patients_are_not(ending, kept):
    table = read("name,age,y\nAnn,30,0\nBo,40,1\n" + ending)
    assert table["name"].tolist() == ["Ann", "Bo", *kept]
    assert len(table.attrs["notes"]) == ending.count("\n") - len(kept)


@pytest.mark.parametrize(("one", "zero"), [("+1", "-1"), ("1,00", "0,00")])
def test_positive_as_the_file_spells_it(one, zero):
    table = read(f"x;y\n1;{one}\n2;{zero}\n3;{one}\n")
    assert prepare(table, "y", ["x"], one).y.tolist() == [1, 0, 1]


def test_long_ids_and_phone_numbers_keep_every_character():
    table = read("id,phone,y\n1234567890123456789,+4712345678,1\n,+4787654321,0\n")
    assert table.iloc[0].tolist() == ["1234567890123456789", "+4712345678", 1]


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("x y\n1,5 2,5\n3,5 4,5\n", " "),
        ("x y\n1,234.5 yes\n2,345.5 no\n", " "),
        ("1,a;b\n2,c;d\n", ","),
        ('1.5  8\t"a b"\n2.5  6\t"c d"\n', " "),
    ],
)
def test_a_file_that_could_be_cut_two_ways_needs_separator(text, separator):
    with pytest.raises(ValueError, match="separator="):
        read(text)
    assert read(text, separator=separator)[:2].iloc[:, 0].dtype.kind in "if"
    assert len(read(text, separator=separator)) == 2


@pytest.mark.parametrize("title", ["Trial 7, spring\n", "Trial 7, spring\n\n", "A, b\nC, d\n\n"])
@pytest.mark.parametrize("separator", ";\t|")
@pytest.mark.parametrize("height", [3, 100])
def test_a_title_with_a_comma_above_decimal_commas(title, separator, height):
    table = read(title + ("x_y\n" + "2,5_1\n" * height).replace("_", separator))
    assert table.to_dict("list") == {"x": [2.5] * height, "y": [1] * height}


def test_a_single_column():
    assert read("body mass\n3750\n3800\n").to_dict("list") == {"body mass": [3750, 3800]}


@pytest.mark.parametrize("code", ["02118", "+4712345678", "1234567890123456789"])
def test_a_code_first_seen_far_down_keeps_its_column_as_text(code):
    table = read("id,y\n" + "90210,1\n" * 100 + f"{code},0\n")
    assert table["id"].tolist() == ["90210"] * 100 + [code]
