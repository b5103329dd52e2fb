"""What a learner can do on the exported site, tried on a sample lesson in Chromium."""

import re
import shutil
from pathlib import Path
from urllib.request import urlopen

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.sites import archives_fetched
from tests.sample_lesson import BLANK, FORMULA, NAME, SOLVED

exhaustive = pytest.mark.exhaustive
TRIPLED = "def h(a):\n    return 3 * a"


def readout(lesson):
    return lesson.cell("picture").locator(".view .logreg-readout")


def option(lesson, letter):
    return lesson.cell("guess").locator(f"[data-letter={letter}]")


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def downloaded(lesson):
    with lesson.page.expect_download() as download:
        lesson.page.locator("a.download").click()
    assert download.value.suggested_filename == f"{NAME}.ipynb"
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    return {cell.id: cell.source for cell in notebook.cells}


def test_a_learner_works_through_a_lesson_and_finds_it_all_after_a_reload(visit, sample, sites):
    lesson = visit(sample)
    option(lesson, "B").click()
    explorer = lesson.explorer("picture")
    before = explorer.picture()
    explorer.sliders.first.press("ArrowRight")
    expect(readout(lesson)).to_have_text("h = 8")
    assert explorer.picture() != before

    lesson.run("formula", TRIPLED)
    expect(readout(lesson)).to_have_text("h = 9")
    expect(lesson.output("free")).to_have_text("15")
    lesson.run("stub", SOLVED)
    expect(lesson.page.locator(".progress")).to_contain_text("done: 1 of")
    lesson.finish()

    lesson.page.reload()
    lesson.finish()
    expect(option(lesson, "B")).to_have_attribute("aria-pressed", "true")
    expect(readout(lesson)).to_have_text("h = 9")
    expect(lesson.output("stub")).to_contain_text("Correct")
    cells = downloaded(lesson)
    assert (cells["formula"], cells["stub"]) == (TRIPLED, SOLVED)
    assert cells["guess-pick"] == 'pick("way", "AB", picked="B")'

    lesson.page.get_by_role("link", name="Contents").click()
    expect(lesson.page.locator(".tally").first).to_have_text("1 of 1 predicted · 1 of 1 solved")
    assert archives_fetched(sites) == []


@exhaustive
def test_a_moving_frame_shows_what_the_picture_at_rest_will(visit, sample):
    pictures = """async (root) => {
        const [canvas, slider] = ["canvas", "[type=range]"].map((it) => root.querySelector(it));
        const once = async (sharp) => {
            while (canvas.dataset.sharp !== sharp) await new Promise((go) => setTimeout(go, 2));
            return canvas.toDataURL();
        };
        const before = await once("true");
        slider.value = 0;
        slider.dispatchEvent(new Event("input"));
        return [before, await once("false"), await once("true")];
    }"""
    before, moving, rest = (
        np.asarray(Image.open(urlopen(address)).convert("RGB").resize((80, 50)), float)
        for address in visit(sample).explorer("picture").root.evaluate(pictures)
    )
    assert np.abs(moving - rest).sum() < np.abs(before - rest).sum() / 4


@exhaustive
@pytest.mark.parametrize(
    ("cell", "source"),
    [("free", "while True:\n    print(1)"), ("formula", "def h(a):\n    while True: pass")],
)
def test_an_endless_loop_is_stopped_and_kept_and_does_not_run_again(visit, sample, cell, source):
    lesson = visit(sample)
    lesson.run("stub", SOLVED)
    expect(lesson.output("stub")).to_contain_text("Correct")
    for escape in (lambda: press(lesson.page, "Stop"), lesson.page.reload):
        lesson.run(cell, source)
        expect(lesson.page.get_by_role("button", name="Stop")).to_be_visible()
        escape()
        lesson.finish()
        expect(readout(lesson)).to_have_text("h = 6")
        expect(lesson.page.locator(".progress")).to_contain_text("done: 1 of")
        expect(lesson.editor(cell)).to_contain_text("while True")
        expect(lesson.cell(cell)).to_contain_text("This edit has not run")


@exhaustive
def test_a_formula_that_loops_at_one_value_is_stopped_too(visit, sample):
    lesson = visit(sample)
    lesson.run("formula", "def h(a):\n    while a == 4: pass\n    return a")
    expect(readout(lesson)).to_have_text("h = 3")
    lesson.finish()
    lesson.explorer("picture").sliders.first.press("ArrowRight")
    press(lesson.page, "Stop")
    lesson.finish()
    expect(readout(lesson)).to_have_text("h = 3")  # It starts afresh, on the learner's formula.
    expect(lesson.editor("formula")).to_contain_text("while a == 4")


@exhaustive
def test_a_broken_formula_shows_its_error_and_reset_mends_the_picture(visit, sample):
    lesson = visit(sample)
    lesson.run("formula", "def h(a):\n    return b")
    expect(lesson.output("picture")).to_contain_text("In h, line 2: `b` is an unknown name")
    press(lesson.cell("formula"), "Reset code")
    expect(readout(lesson)).to_have_text("h = 6")
    assert downloaded(lesson)["formula"] == FORMULA
    lesson.page.reload()
    lesson.cell("formula").get_by_label("Earlier code").select_option(index=1)
    expect(lesson.cell("formula")).to_contain_text("return b")


@exhaustive
def test_answers_survive_a_new_edition_without_hiding_its_corrections(visit, publish):
    lesson = visit(publish("editions"))
    option(lesson, "B").click()
    lesson.type("free", "print('mine')")
    lesson.run("stub", SOLVED)
    expect(lesson.output("stub")).to_contain_text("Correct")
    lesson.finish()

    swapped = "md:**Predict.** Which way?\n\n- **A.** Down.\n- **B.** Up."
    publish("editions", formula=TRIPLED, free=None, guess=swapped, stub=f"# Think.\n{BLANK}")
    lesson.page.reload()
    lesson.finish()
    expect(readout(lesson)).to_have_text("h = 9")
    expect(option(lesson, "A")).to_have_attribute("aria-pressed", "true")
    expect(lesson.output("stub")).to_contain_text("Correct")
    expect(lesson.cell("stub")).to_contain_text("newer version")
    expect(lesson.page.locator(".strays")).to_contain_text("print('mine')")

    publish("editions", guess=swapped.replace("Down", "It falls"), stub=None)
    cells = downloaded(lesson)  # The tab was left open.
    assert {SOLVED, "print('mine')"} <= {*cells.values()} and "picked" not in cells["guess-pick"]
    lesson.page.reload()
    lesson.finish()
    expect(lesson.page.locator(".option[aria-pressed=true]")).to_have_count(0)


@exhaustive
def test_two_tabs_share_their_work_and_two_courses_do_not(visit, sample, sites):
    first, second = visit(sample), visit(sample)
    first.type("formula", TRIPLED)
    second.type("stub", SOLVED)
    option(second, "A").click()
    expect(second.editor("formula")).to_contain_text("3 * a")
    expect(option(first, "A")).to_have_attribute("aria-pressed", "true")
    second.page.close()
    assert {TRIPLED, SOLVED} <= set(downloaded(first).values())

    shutil.copytree(sites.folder / "sample", sites.folder / "other")
    cells = downloaded(visit(sample.replace("/sample/", "/other/")))
    assert (cells["formula"], cells["guess-pick"]) == (FORMULA, 'pick("way", "AB")')


@exhaustive
def test_where_storage_is_refused_the_page_says_so_and_still_works(visit, sample):
    refusal = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('No.') }})"
    lesson = visit(sample, refusal)
    lesson.run("formula", TRIPLED)
    expect(readout(lesson)).to_have_text("h = 9")
    assert "refuses to store" in lesson.notices()
    assert downloaded(lesson)["formula"] == TRIPLED


@exhaustive
@pytest.mark.parametrize("missing", [".wasm", ".pack", "pyodide.asm.js", "worker.js"])
def test_without_python_a_page_stays_a_handout_and_says_why(visit, sample, sites, missing):
    sites.refused.append(missing)
    lesson = visit(sample)
    expect(lesson.page.locator(".notices")).to_contain_text("Python is not running")
    expect(lesson.output("free")).to_have_text("saved <output>")
    option(lesson, "A").click()
    assert "picked" in downloaded(lesson)["guess-pick"]
    sites.refused.clear()
    press(lesson.cell("free"), "Run")
    expect(lesson.output("free")).to_have_text("10", timeout=60_000)
    assert lesson.notices() == ""


@exhaustive
def test_opened_as_a_file_a_page_says_how_to_make_it_live(visit, sample, sites):
    lesson = visit((sites.folder / "sample" / f"{NAME}.html").as_uri())
    assert "http.server" in lesson.notices()
    option(lesson, "A").click()
    expect(option(lesson, "A")).to_have_attribute("aria-pressed", "true")
    for needs_scripts in ["↓ Notebook", "Present", "Save my work"]:
        expect(lesson.page.get_by_text(needs_scripts)).to_be_hidden()


@exhaustive
def test_large_packages_load_only_on_request(visit, sample, sites):
    lesson = visit(sample)
    lesson.finish()
    expect(lesson.output("peer")).to_have_text("saved <output>")
    lacks = not list((sites.folder / "sample/python").glob("statsmodels*"))
    offer = "This site lacks statsmodels" if lacks else "Load statsmodels"
    expect(lesson.cell("other-peer")).to_contain_text(offer)
    assert archives_fetched(sites) == []
    button = lesson.cell("peer-again").locator(".run")
    promised = int(re.fullmatch(r"Load scikit-learn \((\d+) MB\), and run", button.inner_text())[1])
    button.click()
    expect(lesson.output("peer-again")).to_have_text("[0 1]", timeout=120_000)
    sizes = {Path(path).name.partition("-")[0]: size for path, size in sites.served}
    assert promised == pytest.approx((sizes["scikit_learn"] + sizes["scipy"]) / 1e6, abs=2)


@exhaustive
def test_what_the_lesson_never_imports_is_fetched_when_a_learner_does(visit, sample, sites):
    lesson = visit(sample)
    source = """import tomllib, numpy.fft, pandas, matplotlib.pyplot as plt
plt.plot([1, 2])
plt.title(r"$e^x$", weight="bold")
print(tomllib.loads("a = 1"), numpy.fft.fft([1, 1]).real, pandas.Series([1, 3]).mean())
assert False, "asserts work"
"""
    sites.refused.append("python_stdlib.zip")
    lesson.run("free", source)
    expect(lesson.output("free")).to_contain_text("Network is down")
    sites.refused.clear()
    lesson.run("free", source)
    expect(lesson.output("free")).to_contain_text("{'a': 1} [2. 0.] 2.0", timeout=90_000)
    expect(lesson.output("free")).to_contain_text("AssertionError: asserts work")
    expect(lesson.output("free").locator("img")).to_be_visible()


@exhaustive
def test_an_export_with_no_usable_node_is_live_too(visit, publish, monkeypatch, capsys, tmp_path):
    (node := tmp_path / "node").write_text("#!/bin/sh\necho v12.22.9\n")
    node.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    lesson = visit(publish("no-node"))
    assert "or later was not found" in capsys.readouterr().out
    lesson.finish()
    expect(readout(lesson)).to_have_text("h = 6")


@exhaustive
def test_the_keyboard_alone_can_pick_slide_and_edit(visit, sample):
    lesson = visit(sample)
    lesson.finish()
    keys = lesson.page.keyboard

    def tab_to(target):
        for _ in range(20):
            keys.press("Tab")
            if target.evaluate("node => node === document.activeElement"):
                return
        pytest.fail("Tab never got there.")

    tab_to(option(lesson, "B"))
    keys.press("Space")
    tab_to(lesson.cell("picture").locator("input[type=range]"))
    keys.press("End")
    expect(readout(lesson)).to_have_text("h = 20")
    tab_to(lesson.editor("free"))
    keys.type("if True:\n")
    keys.press("Tab")
    keys.press("Shift+Enter")
    expect(lesson.output("free")).to_have_text("10")
    keys.press("Escape")
    tab_to(lesson.cell("free").locator(".run"))
    cells = downloaded(lesson)
    assert (cells["formula"], cells["free"]) == (FORMULA, f"if True:\n{' ' * 8}print(h(5))")
    assert "picked" in cells["guess-pick"]


STATE = """import sys, matplotlib, logreg_lib
from logreg_lib.exercises.work import this_kernel
seeded = np.random.get_state()[1][0] == 7
print(matplotlib.rcParams["lines.linewidth"], seeded, this_kernel().history("pick", "way"))
print(logreg_lib.sigmoid(0), "mess" in globals())"""
MESS = """import matplotlib, logreg_lib
matplotlib.rcParams["lines.linewidth"] = 9
np.random.seed(7)
pick("way", "AB", picked="A")
logreg_lib.sigmoid = mess = lambda z: 7
print("done")"""


@exhaustive
def test_the_next_lesson_equals_a_fresh_one_and_back_still_works(visit, sample, sites):
    def state():
        lesson.finish()
        picture = lesson.explorer("picture").picture()
        lesson.run("free", STATE)
        expect(lesson.output("free")).to_contain_text("0.5")
        return picture, lesson.output("free").inner_text()

    lesson = visit(sample, gigabytes=8)
    page, fresh = lesson.page, state()
    lesson.run("free", MESS)
    expect(lesson.output("free")).to_contain_text("done")
    page.wait_for_selector("html[data-next=ready]")
    page.get_by_role("link", name="Next →").click()
    expect(page.locator("h1").first).to_have_text("The next")
    assert page.url.endswith("/03_the_threshold.html") and page.title() == "3 · The next"
    assert state() == fresh

    page.go_back()
    expect(lesson.editor("free")).to_contain_text("mess = ")
    assert page.url == sample and page.evaluate("scrollY") > 0
    page.wait_for_selector("html[data-next=ready]")
    assert len(page.workers) == 2  # Those of the lessons that were left have ended.
    assert archives_fetched(sites) == []


@exhaustive
def test_a_page_that_was_left_is_freed(visit, sample):
    page = visit(sample).page  # A locator, or a handle of an element, would keep the page too.
    page.wait_for_function("!!document.querySelector('.cm-content')")
    page.evaluate("() => { window.left = new WeakRef(document.body) }")
    page.evaluate("document.querySelector('.home').click()")
    page.wait_for_function("!!document.querySelector('.contents')")
    page.request_gc()
    assert page.evaluate("left.deref() === undefined")


@exhaustive
def test_the_published_page_is_presented_with_nothing_stored_or_read(visit, sample):
    lesson = visit(sample)
    page = lesson.page
    lesson.run("formula", TRIPLED)
    expect(readout(lesson)).to_have_text("h = 9")
    lesson.finish()
    stored = page.evaluate("({...localStorage})")
    lesson.cell("picture").evaluate("node => node.scrollIntoView()")
    page.get_by_role("link", name="Present").click()
    expect(page.locator(".slide:visible .logreg-readout")).to_have_text("h = 6", timeout=90_000)

    page.keyboard.press("PageUp")
    option(lesson, "A").click()
    page.keyboard.press("PageDown")
    page.keyboard.press("e")
    expect(page.locator("dialog .cm-focused")).to_contain_text("2 * a")
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type(" + 1")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".slide:visible .logreg-readout")).to_have_text("h = 7")
    assert page.evaluate("({...localStorage})") == stored

    page.get_by_role("link", name="Read as a page").click()
    expect(readout(lesson)).to_have_text("h = 9", timeout=90_000)
    expect(lesson.cell("picture")).to_be_in_viewport()


@exhaustive
def test_long_output_scrolls_in_a_box_and_input_is_explained(visit, sample):
    lesson = visit(sample)
    lesson.run("free", "for i in range(10000): print(i)\ninput()")
    expect(lesson.output("free")).to_contain_text("cannot ask for input", timeout=60_000)
    assert lesson.output("free").bounding_box()["height"] < 768
