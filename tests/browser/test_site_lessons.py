"""The whole course as a live site, in Chromium."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from logreg_cli.command import main
from logreg_cli.export.packs import solved
from logreg_cli.page.lesson import read_lesson
from tests.browser.axe import violations
from tests.browser.sites import archives_fetched
from tests.test_tables_certain import TICKS, workbook
from tools.browser import LESSONS, Explorer

pytestmark = pytest.mark.exhaustive

COURSE = [read_lesson(path) for path in LESSONS]
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def course(sites, runtime):
    main(["export", str(sites.folder / "course"), "--pyodide", str(runtime)])
    return f"{sites.url}course/"


def saved_text(cell):
    """What the notebook saved, less the stills that stand in for pictures and views."""
    texts = []
    for output in cell.outputs:
        data = output.get("data", {})
        if "image/png" not in data and "text/html" not in data:
            texts.append(output.get("text") or data.get("text/plain", ""))
    return squeezed(texts)


def squeezed(texts):
    return re.sub(r"\s", "", "".join(texts))


def redraws(explorer):
    pictures = set()
    for slider in explorer.sliders.all()[:1]:
        for key in ("End", "Home", "PageUp"):
            slider.press(key)
            explorer.settle()
            pictures.add(explorer.picture())
    for menu in explorer.root.locator("select").all():
        for index in range(menu.locator("option").count()):
            menu.select_option(index=index)
            explorer.settle()
            pictures.add(explorer.picture())
    for button in explorer.root.locator(".logreg-buttons button, [type=checkbox]").all():
        button.click()
        explorer.settle()
        pictures.add(explorer.picture())
        problems = ".logreg-notice:not(.logreg-hint):visible, .logreg-advice:visible"
        assert not explorer.root.locator(problems).count()
    return len(pictures) > 1


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.name)
def test_a_lesson_prints_what_it_saved_redraws_and_can_be_solved(visit, course, sites, lesson):
    shown = visit(f"{course}{lesson.name}.html")
    shown.finish()
    for cell in lesson.code:
        output = shown.output(cell.id)
        assert squeezed(output.locator("> pre").all_text_contents()) == saved_text(cell), cell.id
        assert bool(output.locator(".view").count()) == (
            cell.shows_view and not cell.large_packages
        )
        for root in output.locator(".logreg-explorer").all():
            assert redraws(Explorer(root)), cell.id

    solutions = solved(lesson)
    assert list(solutions) == [cell.id for cell in lesson.cells if cell.checks]
    for cell_id, source in solutions.items():
        shown.run(cell_id, source)
    count = len(solutions)
    expect(shown.page.locator(".progress")).to_contain_text(f"{count} of {count}")
    assert archives_fetched(sites) == [], "the rehearsal missed a file"
    shown.finish()
    shown.page.evaluate("document.querySelectorAll('details').forEach(node => node.open = true)")
    assert violations(shown.page) == []


@pytest.mark.parametrize("name", ["index", *(lesson.name for lesson in COURSE)])
def test_a_handout_fits_a_phone(visit, course, sites, name):
    sites.refused.append("worker.js")
    page = visit(f"{course}{name}.html", **PHONE).page
    page.evaluate("document.querySelectorAll('details').forEach(node => node.open = true)")
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert violations(page) == []
    wrapping = "nodes => nodes.filter(node => getComputedStyle(node).whiteSpace !== 'pre').length"
    assert (
        page.locator(".cell:not([data-tags~=exercise]) :is(.stdout, .result)").evaluate_all(
            wrapping
        )
        == 0
    )


def test_panels_stack_on_a_phone_and_can_still_be_dragged(visit, course):
    explorer = visit(f"{course}{COURSE[5].name}.html#landscape-explorer", **PHONE)
    explorer.cell("landscape-explorer").scroll_into_view_if_needed()
    explorer = explorer.explorer("landscape-explorer")
    box, before = explorer.canvas.bounding_box(), explorer.readout.text_content()
    assert box["height"] > box["width"]
    explorer.page.touchscreen.tap(*explorer.place(0.5, 0.75))
    expect(explorer.readout).not_to_have_text(before)


def test_lesson_3_can_be_done_from_the_accessibility_tree(visit, course):
    shown = visit(f"{course}{COURSE[3].name}.html")
    shown.finish()
    page = shown.page
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    named = [(n["role"]["value"], n["name"]["value"]) for n in tree if not n["ignored"]]
    assert ("button", "A From 4 cm, where z equals 0 .") in named
    own = [name for role, name in named if role in ("button", "textbox")]
    own = [name for name in own if name.startswith(("Run", "Python code"))]
    assert len(own) == len(set(own)) > 10

    def heard(cell):
        return shown.cell(cell).locator(".logreg-unseen[role=status]")

    page.get_by_label("threshold, typed").fill("0.5")
    page.keyboard.press("Enter")
    expect(heard("steps-explorer")).to_contain_text("At x = 4.5: z = −0.50, h = 0.38, decision 0")
    for label in ["θ₁ · x₁, typed", "θ₂ · x₂, typed"]:
        page.get_by_label(label).fill("1")
        page.keyboard.press("Enter")
    expect(heard("plane-explorer")).to_contain_text("Arrow: 45°. Boundary: 135°.")
    shown.run("strict-stub", 'my_strict_choice = "a"\ncheck(my_strict_choice, "my_strict_choice")')
    expect(shown.cell("strict-stub").get_by_role("status").last).to_contain_text("Not yet")
    shown.run("strict-stub", "while True: pass")
    expect(page.locator(".status")).to_contain_text("Escape stops it")
    page.keyboard.press("Escape")
    shown.finish()


def test_lesson_4_works_by_touch_on_a_phone(visit, course):
    shown = visit(f"{course}{COURSE[4].name}.html", **PHONE)
    shown.finish()
    assert shown.page.evaluate("document.documentElement.scrollWidth") == 390
    shown.page.locator(".option").first.tap()
    expect(shown.page.locator(".option").first).to_have_attribute("aria-pressed", "true")
    explorer = Explorer(shown.page.locator(".logreg-explorer").first)
    before = explorer.readout.text_content()
    explorer.sliders.first.tap(position={"x": 5, "y": 10})
    expect(explorer.readout).not_to_have_text(before)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_lesson_10_reads_a_file_and_gives_back_predictions(visit, course, tmp_path, kind):
    rng = np.random.default_rng(0)
    dose = rng.normal(size=200).round(3)
    table = pd.DataFrame({"dose": dose, "cured": rng.binomial(1, 1 / (1 + np.exp(-2 * dose)))})
    path = tmp_path / f"trial.{kind}"
    (table.to_csv if kind == "csv" else table.to_excel)(path, index=False)

    page = visit(f"{course}{COURSE[10].name}.html").page
    page.locator(".logreg-form input[type=file]").set_input_files(path)
    expect(page.locator(".logreg-results")).to_contain_text("dose", timeout=90_000)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download predictions").click()
    saved = pd.read_csv(download.value.path())
    assert saved.dose.tolist() == dose.tolist()
    assert saved.sort_values("dose").iloc[:, 2].is_monotonic_increasing


def test_an_error_cell_is_no_blank_on_the_site_either(visit, course, tmp_path):
    (tmp_path / "ticks.xlsx").write_bytes(workbook([("age", "y"), *TICKS, *[(60, "#N/A")] * 10]))
    page = visit(f"{course}{COURSE[10].name}.html").page
    page.locator(".logreg-form input[type=file]").set_input_files(tmp_path / "ticks.xlsx")
    page.get_by_label("Predict", exact=True).select_option("y")
    page.get_by_role("button", name="A blank in y means 0").click()
    results = page.locator(".logreg-results")
    expect(results).to_contain_text("the error #N/A")
    expect(results).to_contain_text(f"{16 ** (1 / 30):.4g}")
