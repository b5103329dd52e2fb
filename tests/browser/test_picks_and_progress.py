"""A learner's work in JupyterLab: marked, listed at the end, and there again after a restart."""

import shutil

import pytest
from playwright.sync_api import expect

from tools.browser import LESSONS, open_notebook


@pytest.mark.exhaustive
def test_picks_and_verdicts_are_marked_and_outlast_a_restart(browser, lab):
    (folder := lab.folder / "own").mkdir()
    shutil.copy(LESSONS[0], folder)
    notebook = open_notebook(browser, lab, f"own/{LESSONS[0].name}")
    places = {cell["id"]: place for place, cell in enumerate(notebook.cells())}

    def cell(name):
        return notebook.cell(places[name])

    def saved(name):
        return str(notebook.cells()[places[name]]["outputs"])

    notebook.run_all()
    assert not (folder / "logreg-work.json").exists()
    cell("best-pick").get_by_role("button", name="C", exact=True).click()
    expect(cell("best-pick")).to_contain_text("You picked C")
    cell("best-pick").get_by_role("button", name="A", exact=True).press("Enter")
    cell("best-reveal").get_by_role("button", name="Was I right?").click()
    expect(cell("best-reveal")).to_contain_text("You picked A, but the answer is B. Where the")
    expect(cell("best-reveal")).to_contain_text("Your first pick was C.")

    answer = "my_percent = lambda p: 100 * p\ncheck(my_percent)"
    model = f"{notebook.PANEL}.content.model.cells.get({places['percent-stub']}).sharedModel"
    notebook.page.evaluate(f"source => {model}.setSource(source)", answer)
    notebook.run_cell(places["percent-stub"])
    expect(cell("progress")).to_contain_text("Exercises done: 1 of 2")
    assert "done: 1 of 2" in saved("progress") and "You picked A" in saved("best-pick")

    notebook.page.evaluate(f"{notebook.PANEL}.sessionContext.restartKernel()")
    for name in ["imports", "best-pick", "progress"]:
        notebook.run_cell(places[name])
    expect(cell("progress")).to_contain_text("Exercises done: 1 of 2")
    cell("progress").get_by_role("link", name="how many right").click()
    expect(notebook.page.get_by_text("how many of the 569 will").last).to_be_in_viewport()
    expect(cell("best-pick").locator("[aria-pressed=true]")).to_have_text("A")
    notebook.close()
