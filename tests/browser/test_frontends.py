"""The course outside stock JupyterLab: `logreg lab`, Notebook 7 and dark mode."""

import re
import shutil
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tools.browser import LESSONS, SCREEN, Notebook, jupyter, serve

LOGREG = [sys.executable, "-m", "logreg_cli"]


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport=SCREEN)
    yield page
    page.close()


def assert_live(explorer):
    before = explorer.picture()
    explorer.sliders.first.press("Home")
    explorer.settle()
    assert explorer.picture() != before
    assert explorer.root.bounding_box()["height"] < 700


def wait_for_the_last_cell(page):
    cells = f"{Notebook.PANEL}.content.model.toJSON().cells.filter(cell => cell.outputs)"
    is_live = f"JSON.stringify({cells}).includes('widget-view')"
    page.wait_for_function(f"{is_live} && {cells}.at(-1).execution_count", timeout=90_000)


def assert_private(server, path):
    listening = [c.laddr.ip for c in server.process.net_connections() if c.status == "LISTEN"]
    assert set(listening) <= {"127.0.0.1", "::1"}
    with pytest.raises(HTTPError, match="403"):
        urlopen(f"http://127.0.0.1:{server.port}/{path}")


def test_lab_opens_the_first_lesson_and_one_click_makes_it_live(page, tmp_path):
    options = ["--no-browser", "--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"]
    with serve([*LOGREG, "lab", "new folder", *options], tmp_path) as server:
        notebook = Notebook(page, server.url())
        button = page.get_by_role("button", name="Make this lesson live").first
        expect(button).to_be_in_viewport(ratio=1)
        assert notebook.python("'figures' in dir()") == "False"
        button.click()
        wait_for_the_last_cell(page)
        expect(page.get_by_text("✓ Python is running")).to_be_in_viewport()
        assert page.locator(".jp-WindowedPanel-outer").evaluate("node => node.scrollTop") == 0
        assert_live(next(notebook.explorers()))
        assert_private(server, "api/contents")
    assert len(list((tmp_path / "new folder").glob("*.ipynb"))) == len(LESSONS)


@pytest.mark.exhaustive
def test_notebook_7(page, tmp_path):
    shutil.copy(LESSONS[3], tmp_path)
    with jupyter(tmp_path, "notebook") as server:
        notebook = Notebook(page, server.url(f"notebooks/{LESSONS[3].name}"))
        page.get_by_role("button", name="Make this lesson live").first.click()
        page.get_by_role("button", name="Run Once").click()  # This copy is not trusted.
        wait_for_the_last_cell(page)
        assert len([assert_live(explorer) for explorer in notebook.explorers()]) >= 3
        assert "saved picture" not in page.inner_text("body")


@pytest.mark.exhaustive
def test_the_dark_theme_is_legible(run):
    notebook = run(0)
    try:
        notebook.command("apputils:change-theme", theme="JupyterLab Dark")
        expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        explorer = next(notebook.explorers())
        for part in explorer.root.locator(".logreg-readout, button, input[type=text]").all():
            colors = part.evaluate("n => (s => [s.color, s.backgroundColor])(getComputedStyle(n))")
            text, background = (int(re.findall(r"\d+", color)[1]) for color in colors)
            assert text > 200 and background < 80
    finally:
        notebook.command("apputils:change-theme", theme="JupyterLab Light")


@pytest.mark.exhaustive
def test_a_broken_cell_costs_only_what_depends_on_it_and_a_restart_shows(page, tmp_path):
    text = LESSONS[4].read_text(encoding="utf-8")
    (tmp_path / "broken.ipynb").write_text(text.replace("def move(", "def move(("), "utf-8")
    with jupyter(tmp_path) as server:
        notebook = Notebook(page, server.url("lab/tree/broken.ipynb"))
        button = page.get_by_role("button", name="Make this lesson live").first
        button.click()
        page.get_by_role("button", name="Run Once").click()
        wait_for_the_last_cell(page)
        code = [cell for cell in notebook.cells() if "outputs" in cell]
        failed = [c["id"] for c in code if "error" in [o["output_type"] for o in c["outputs"]]]
        assert failed == ["move", "moving-explorer", "two-views-explorer"]
        assert len(list(notebook.explorers())) == 4

        notebook.cell(2)
        expect(page.get_by_text("✓ Python is running")).to_be_visible()
        page.evaluate(f"{Notebook.PANEL}.sessionContext.restartKernel()")
        expect(page.get_by_text("✓ Python is running")).to_be_hidden()
        expect(button).to_be_visible()
