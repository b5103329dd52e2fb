"""Lesson 10's form, operated in JupyterLab."""

import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect

from tools.browser import Explorer

HEADER = "id;<b>age</b>;$x$;ward;sick"
ROWS = [f"{n:05};{n};{n % 7};{n % 4};{'Yes' if n % 3 else 'no '}" for n in range(60)]


def form_of(notebook):
    cell = notebook.cell([cell["id"] for cell in notebook.cells()].index("form"))
    form = cell.locator(".logreg-form")
    expect(form).to_have_attribute("aria-busy", "false")
    return form, Explorer(cell.locator(".logreg-explorer"))


def open_file(form, path, lines):
    path.write_text("\n".join(lines))
    with form.page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Open your file").press("Enter")
    chooser.value.set_files(path)


def test_from_a_file_to_predictions_by_keyboard(run, tmp_path):
    notebook = run(10)
    form, explorer = form_of(notebook)
    form.evaluate("node => node.scrollIntoView()")
    for part in [form.locator(".logreg-verdict"), explorer.canvas, explorer.readout]:
        expect(part).to_be_in_viewport(ratio=0.99)
    mass = form.get_by_label("body mass", exact=True)
    mass.press("Space")
    expect(form).to_contain_text("57.8% right")
    expect(explorer.readout).to_contain_text("57.8% right")
    expect(mass).to_be_focused()

    open_file(form, tmp_path / "mine.csv", [HEADER, *ROWS[:40]])
    expect(form).to_contain_text("Rows used: 40")
    expect(form.locator("td").first).to_have_text("<b>age</b>")
    form.get_by_label("ward", exact=True).press("Space")
    form.get_by_label("ward holds categories").press("Space")
    form.get_by_label("y = 1 for").press("ArrowUp")
    expect(form).to_contain_text("y = 1 where sick is no: 14")
    open_file(form, tmp_path / "mine.csv", [HEADER, *ROWS])
    expect(form).to_contain_text("y = 1 where sick is no: 20")
    expect(form).to_contain_text("ward = 3")

    expect(form).to_have_attribute("aria-busy", "false")
    explorer.settle()
    explorer.sliders.first.press("Home")
    expect(explorer.readout).to_contain_text("missed 0")
    score = explorer.readout.inner_text().split()[2]
    expect(form.locator(".logreg-verdict b")).to_contain_text(f"{score} right")
    downloads = []
    notebook.page.on("download", lambda download: downloads.append(download))
    form.get_by_role("button", name="Download predictions").dblclick()
    expect(form).to_contain_text("Downloaded mine-predictions.csv, at threshold 0.01.")

    notebook.run_all()
    assert notebook.python("result.names[1:4]") == "['<b>age</b>', '$x$', 'ward = 1']"
    (download,) = downloads
    saved = pd.read_csv(download.path(), sep=";", dtype=str)
    assert saved["id"][1] == "00001" and set(saved["prediction"]) == {"no"}


@pytest.mark.exhaustive
def test_a_changed_file_a_large_one_the_reading_options_and_a_phone(run, lab, tmp_path):
    (beside := lab.folder / "beside.csv").write_text("\n".join([HEADER, *ROWS[:40]]))
    notebook = run(10)
    form, _ = form_of(notebook)
    form.get_by_label("Table", exact=True).select_option("beside.csv")
    expect(form).to_contain_text("Rows used: 40")
    beside.write_text("\n".join([HEADER, *ROWS]))
    notebook.run_all()
    assert notebook.python("len(data.y)") == "60"

    form, _ = form_of(notebook)
    rows = [f"{n % 97};{n % 2};{'x' * 400}" for n in range(30_000)]  # more than one message holds
    open_file(form, tmp_path / "large.csv", ["a;y;remark", *rows])
    expect(form).to_contain_text("Rows used: 30,000")

    open_file(form, tmp_path / "unsure.csv", ["mass;y;n", *["1,234;0;5", "2,345;1;7"] * 4])
    expect(form).to_contain_text("Not ready")
    expect(form.get_by_role("button", name="Download predictions")).to_be_disabled()
    form.get_by_role("button", name="It is 1.234").click()
    expect(form).to_contain_text("1.234 to 2.345")
    form.get_by_label("Predict", exact=True).select_option("y")
    form.get_by_label("Counts").select_option("n")
    expect(form).to_contain_text("y = 1 where y is 1: 28")
    form.get_by_text("How to read the file").click()
    expect(form.get_by_label("Decimal")).to_have_value("comma, as in 1,5")
    form.get_by_label("Separator").select_option("semicolon")
    form.get_by_label("Header").select_option(index=3)
    expect(form.get_by_label("Predict", exact=True)).not_to_contain_text("mass")

    form.get_by_label("Table", exact=True).select_option("penguins (example)")
    form.get_by_label("Predict", exact=True).select_option("species")
    expect(form).to_contain_text("a fit needs two")
    form.get_by_role("button", name="every other value is 0").click()
    expect(form.get_by_label("every other value is 0")).to_be_checked()
    expect(form).to_contain_text("Adelie or Chinstrap")
    form.evaluate("node => node.style.width = '280px'")
    for part in (form, form.locator(".logreg-results")):
        assert part.evaluate("node => node.scrollWidth <= node.clientWidth")


def test_a_workbook_of_counts_and_trials_fits_as_in_statsmodels(run, tmp_path):
    trials = pd.DataFrame({"dose": [1, 2, 3, 4], "died": [1, 4, 9, 17], "total": [20, 21, 19, 22]})
    outcomes = np.c_[trials.died, trials.total - trials.died]
    theirs = sm.GLM(outcomes, sm.add_constant(trials.dose), sm.families.Binomial()).fit().params
    counts = pd.DataFrame({"dose": trials.dose.repeat(2), "n": outcomes.ravel(), "y": [1, 0] * 4})
    cases = counts.loc[:, ["dose", "y"]].iloc[np.repeat(range(8), counts.n)]
    with pd.ExcelWriter(content := io.BytesIO()) as book:
        cases.assign(y=cases.y.map({1: "x"})).to_excel(book, sheet_name="ticks", index=False)
        counts.to_excel(book, sheet_name="counts", index=False)
        trials.to_excel(book, sheet_name="trials", index=False)
    (tmp_path / "mine.xlsx").write_bytes(content.getvalue())

    notebook = run(10)
    form, _ = form_of(notebook)

    def choose(label, option):
        form.get_by_label(label, exact=True).select_option(option)
        expect(form).to_have_attribute("aria-busy", "false")

    def assert_same_theta():
        expect(form.locator("td").nth(2)).to_have_text(f"{np.exp(theirs['dose']):.4g}")
        ours = "fit((d := choice.data).X, d.y, weights=d.weights).theta.tolist()"
        assert eval(notebook.python(ours)) == pytest.approx(theirs.tolist())

    form.locator("input[type=file]").set_input_files(tmp_path / "mine.xlsx")
    form.get_by_role("button", name="ticks").click()
    choose("Predict", "y")
    form.get_by_role("button", name="A blank in y means 0").click()
    assert_same_theta()
    form.get_by_role("button", name="Undo").click()
    expect(form).to_contain_text("Does every blank mean no?")
    choose("Sheet", "counts")
    expect(form).to_contain_text("looks like a table of counts")
    choose("Counts", "n")
    assert_same_theta()
    choose("Sheet", "trials")
    choose("Predict", "died")
    choose("Trials", "total")
    assert_same_theta()
