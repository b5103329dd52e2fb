"""The slides, driven as a presenter would."""

import io
import shutil
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.test_slides import PRESENT, code, md, wait_until, write_lesson
from tools import browser as driver
from tools.firefox import PROGRAM, firefox

SCREENS = [{"width": 1366, "height": 768}, {"width": 1920, "height": 1080}]
UNTAGGED = "2ca914f"
SLIDE = ".slide:not([hidden])"
PAGE_UP = "\ue00e"  # WebDriver's code for it
CLICKER = ["PageDown", "PageUp", "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", "Space"]

# Whatever is drawn outside the room above the footer. Lists that scroll by design are passed over,
# and so is what the editor keeps off the screen for screen readers.
POKING_OUT = """slide => {
    const room = document.querySelector(".stage > main").getBoundingClientRect();
    return [...slide.querySelectorAll("*")].filter((node) => {
        const box = node.getBoundingClientRect();
        const isExempt = node.closest(".logreg-columns, .logreg-results, .cm-announced");
        if (!node.checkVisibility() || isExempt) return false;
        const isCut = getComputedStyle(node).overflowX === "auto" &&
            node.scrollWidth > node.clientWidth + 1;
        return isCut || box.left < -1 || box.top < -1 ||
            box.right > innerWidth + 1 || box.bottom > room.bottom + 1;
    }).map((node) => node.outerHTML.slice(0, 80));
}"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    with driver.serve([*PRESENT, "--no-browser"], tmp_path_factory.mktemp("present")) as server:
        yield server


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=SCREENS[0]) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors


def address(page):
    """Playwright's own record of it can lag behind a key press."""
    return page.evaluate("location.href")


def wait_for_python(page, state="ready"):
    states = {"ready": "[data-finished=true]", "starting": "", "stopped": "[data-state=off]"}
    expect(page.locator(f".stage .status{states[state]}")).to_be_visible(timeout=90_000)


def open_deck(page, server, lesson, state="ready"):
    page.goto(server.url(f"{lesson.stem}.html"))
    wait_for_python(page, state)


def step_to(page, selector):
    while not page.locator(selector).count():
        assert not address(page).endswith("#end")
        page.keyboard.press("PageDown")


def next_explorer(page):
    step_to(page, f"{SLIDE} .logreg-explorer:visible")
    return driver.Explorer(page.locator(f"{SLIDE} .logreg-explorer"))


def walk(page):
    """Each screen of a deck, once it has come to rest."""
    while True:
        expect(page.locator(f"{SLIDE} [aria-busy=true]")).to_have_count(0)
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        yield page.locator(SLIDE)
        if address(page).endswith("#end"):
            return
        page.keyboard.press("PageDown")


def assert_still_and_tidy(explorer):
    place = explorer.settle().canvas_box
    for slider in explorer.sliders.all():
        start = slider.input_value()
        for value in ["0", slider.get_attribute("max"), start]:
            slider.fill(value)
            assert explorer.settle(sharp=False).canvas_box == place, explorer.readout.inner_text()
    wrapped = "labels => labels.filter(each => each.offsetHeight > 40).map(each => each.innerText)"
    assert explorer.root.locator(".logreg-row > span").evaluate_all(wrapped) == []


def test_a_lesson_is_presented_with_a_clicker(page, course):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    open_deck(page, course, driver.LESSONS[4])
    assert course.token not in address(page)

    step_to(page, f"{SLIDE}.question")
    expect(page.locator(f"{SLIDE} .option").first).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.locator(f"{SLIDE} .option").first).to_be_visible()
    page.keyboard.press("ArrowRight")
    explorer = driver.Explorer(page.locator(f"{SLIDE} .logreg-explorer"))
    expect(page.locator(SLIDE)).to_contain_text("Try it")
    assert violations(page) == []

    start, slider, here = explorer.readout.inner_text(), explorer.sliders.first, address(page)
    slider.click(position={"x": 20, "y": 8})
    explorer.settle()
    moved = explorer.readout.inner_text()
    assert moved != start
    box = explorer.root.locator("[type=text]").first
    for control, keys in [
        (slider, CLICKER),
        (explorer.button("Reset"), ["Space"]),
        (box, ["Space"]),
    ]:
        for key in keys:
            control.focus()
            page.keyboard.press(key)
            assert address(page) != here
            page.keyboard.press("PageDown" if key.endswith(("Up", "Left")) else "PageUp")
            assert address(page) == here
    explorer.settle()
    assert explorer.readout.inner_text() == moved
    slider.press("Shift+ArrowRight")
    expect(explorer.readout).not_to_have_text(moved)

    for key in "b.":
        page.keyboard.press(key)
        assert Image.open(io.BytesIO(page.screenshot())).convert("L").getextrema() == (0, 0)
        page.keyboard.press("PageDown")
        assert address(page) == here and page.locator(".blank").is_hidden()

    [worker] = course.process.children()
    page.reload()
    expect(page.locator(f"{SLIDE} canvas")).to_be_visible(timeout=90_000)
    assert address(page) == here and not worker.is_running() and len(course.process.children()) == 1
    page.keyboard.press("PageDown")
    expect(page.locator(f"{SLIDE}.answer [data-right=true]")).to_be_visible()

    assert all(url.startswith(f"http://127.0.0.1:{course.port}/") for url in asked)
    page.close()
    wait_until(lambda: not course.process.children())


@pytest.mark.exhaustive
def test_lessons_lead_into_each_other_and_the_menu_leads_anywhere(page, course):
    open_deck(page, course, driver.LESSONS[1])
    page.keyboard.press("PageUp")
    page.wait_for_url(f"**/{driver.LESSONS[0].stem}.html#end")
    expect(page.locator(SLIDE)).to_have_attribute("data-id", "end")
    page.keyboard.press("PageDown")
    page.wait_for_url(f"**/{driver.LESSONS[1].stem}.html#start")
    expect(page.locator(SLIDE)).to_have_attribute("data-id", "start")
    for lesson in (driver.LESSONS[1], driver.LESSONS[-1]):
        page.keyboard.press("m")
        link = page.locator(f"dialog.menu div a[href*='{lesson.stem}']").nth(1)
        heading = link.inner_text()
        link.click()
        expect(page.locator(f"{SLIDE} > h2")).to_have_text(heading)
        expect(page.locator("dialog.menu")).to_be_hidden()
    wait_for_python(page)
    page.go_back()
    wait_for_python(page)
    wait_until(lambda: len(course.process.children()) == 1)


@pytest.mark.exhaustive
@pytest.mark.parametrize("lesson", driver.LESSONS, ids=lambda path: path.stem)
def test_every_slide_fits_its_screen_and_can_be_read(page, course, lesson):
    open_deck(page, course, lesson)
    for screen in SCREENS:
        page.set_viewport_size(screen)
        page.evaluate("location.hash = 'start'")
        expect(page.locator(SLIDE)).to_have_attribute("data-id", "start")
        for slide in walk(page):
            assert slide.evaluate(POKING_OUT) == [], address(page)
            assert slide.evaluate("node => parseFloat(getComputedStyle(node).fontSize)") >= 20
            assert not slide.locator(".error, .logreg-notice:visible").count(), address(page)
            for canvas in slide.locator("canvas:visible").all():
                box = canvas.bounding_box()
                share = max(box[side] / screen[side] for side in screen)
                assert share > 0.55, address(page)
                if screen == SCREENS[0]:
                    assert_still_and_tidy(driver.Explorer(slide.locator(".logreg-explorer")))


@pytest.mark.exhaustive
@pytest.mark.parametrize("lesson", driver.LESSONS, ids=lambda path: path.stem)
def test_saved_pictures_show_and_fit_with_no_python(page, course, lesson):
    page.route_web_socket("**/_python", lambda line: None)
    open_deck(page, course, lesson, "starting")
    for slide in walk(page):
        assert slide.evaluate(POKING_OUT) == [], address(page)
        if "explorer" in slide.get_attribute("class"):
            expect(slide.locator("img:visible, .logreg-caption.alone:visible")).to_have_count(1)


@pytest.mark.exhaustive
def test_released_lessons_which_have_no_tags_are_presented(page, tmp_path):
    for lesson in driver.LESSONS[:11]:
        command = ["git", "-C", driver.ROOT, "show", f"{UNTAGGED}:notebooks/{lesson.name}"]
        released = subprocess.run(command, capture_output=True)
        if released.returncode:
            pytest.skip(f"This needs a clone whose history has {UNTAGGED}.")
        (tmp_path / lesson.name).write_bytes(released.stdout)
    with driver.serve([*PRESENT, "--no-browser", "--from", "."], tmp_path) as server:
        for lesson in sorted(tmp_path.glob("*.ipynb")):
            open_deck(page, server, lesson)
            live = 0
            for slide in walk(page):
                assert slide.evaluate(POKING_OUT) == [], address(page)
                live += slide.locator("canvas:visible").count()
            assert live >= lesson.read_bytes().count(b"This is a saved picture") > 0


@pytest.mark.exhaustive
@pytest.mark.skipif(not PROGRAM, reason="Firefox was not found.")
def test_firefox_steps_past_a_slider_and_moves_it_with_shift(course):
    readout, slider = f"{SLIDE} .logreg-readout", f"{SLIDE} [type=range]"
    text = f"document.querySelector({readout!r}).textContent"
    with firefox() as fox:
        fox.goto(course.url(f"{driver.LESSONS[4].stem}.html") + "#line-explorer")
        fox.focus(slider)
        start = fox.evaluate(text)
        fox.press("ArrowRight")
        fox.wait_for(f"{SLIDE}.answer")
        fox.press(PAGE_UP)
        fox.focus(slider)
        assert fox.evaluate(text) == start
        fox.press("Shift", "ArrowRight")
        wait_until(lambda: fox.evaluate(text) != start)
        assert fox.evaluate(f"({POKING_OUT})(document.querySelector({SLIDE!r}))") == []


@pytest.mark.exhaustive
def test_lesson_10_follows_an_uploaded_file(page, course, tmp_path):
    rows = [f"{n % 23},{'yes' if (n * 7) % 23 < n % 23 else 'no'},{'x' * 999}" for n in range(5000)]
    (tmp_path / "trial.csv").write_text("\n".join(["dose,cured,note", *rows]))
    open_deck(page, course, driver.LESSONS[10])
    step_to(page, f"{SLIDE} .logreg-form")
    form = page.locator(".logreg-form")
    form.locator("[type=file]").set_input_files(tmp_path / "trial.csv")
    expect(form.locator(".logreg-results")).to_contain_text("dose")
    assert page.locator(SLIDE).evaluate(POKING_OUT) == []
    with page.expect_download() as download:
        form.get_by_role("button", name="Download predictions").click()
    assert len(download.value.path().read_text().splitlines()) == 5001

    form.get_by_label("Predict", exact=True).focus()
    page.keyboard.press("ArrowDown")
    explorer = driver.Explorer(page.locator(f"{SLIDE} .logreg-explorer"))
    assert "dose" in explorer.canvas.get_attribute("aria-label")


@pytest.mark.exhaustive
def test_an_edited_formula_reaches_the_picture_even_after_an_endless_loop(page, course):
    open_deck(page, course, driver.LESSONS[4])
    before = next_explorer(page).readout.inner_text()
    page.keyboard.press("e")
    box = page.locator("dialog.editor .cm-content:focus")
    formula = box.inner_text()
    box.fill("while True: pass")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".status")).to_contain_text("Running “while True: pass”")
    page.keyboard.press("e")
    box.fill(formula)
    expect(box).to_contain_text("x2")
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type(" - 2.5")
    expect(box).to_contain_text("x2 - 2.5")
    page.keyboard.press("Shift+Enter")
    wait_for_python(page)
    assert next_explorer(page).readout.inner_text() != before
    assert len(course.process.children()) == 1 and page.evaluate("localStorage.length") == 0


@pytest.mark.exhaustive
def test_an_instructors_own_cells_are_shown_with_their_code(page, tmp_path):
    Image.new("RGB", (3000, 3000), "teal").save(tmp_path / "my photo.png")
    lesson = write_lesson(
        tmp_path,
        code("open('missing.csv')", "setup"),
        md("## Photo\n\n![Teal](my%20photo.png)"),
        md("## Plot"),
        code("import matplotlib.pyplot as plt\nplt.plot([1, 2]);"),
        md("## Wide"),
        code("print('word ' * 300)"),
        md("## Long"),
        code("print(*range(90), sep='\\n')"),
        md("## Crash"),
        code("import os; os._exit(1)"),
    )
    with driver.serve([*PRESENT, "--no-browser", "--from", "."], tmp_path) as server:
        open_deck(page, server, lesson, "stopped")
        expect(page.locator(".notices")).to_contain_text("stopped in “import os; os._exit(1)”")
        page.keyboard.press("e")
        page.locator("dialog.editor .cm-content").last.fill("1 / 0")
        page.keyboard.press("Shift+Enter")
        wait_for_python(page)
        expect(page.locator(".status")).to_contain_text("No such file or directory: 'missing.csv'")

        slide = page.locator(SLIDE)
        for text in ["Photo", "plt.plot"]:
            page.keyboard.press("PageDown")
            expect(slide).to_contain_text(text)
            expect(slide.locator("img")).not_to_have_js_property("naturalWidth", 0)
            wait_until(lambda: slide.evaluate(POKING_OUT) == [])
        page.keyboard.press("PageDown")
        assert slide.evaluate("node => node.scrollWidth === node.clientWidth")
        page.keyboard.press("PageDown")
        assert slide.evaluate(POKING_OUT), "Ninety lines cannot fit, so they are paged through."
        page.keyboard.press("PageDown")
        assert slide.evaluate("node => node.scrollTop") > 0
        step_to(page, f"{SLIDE} .error")
        expect(slide).to_contain_text("ZeroDivisionError")


@pytest.mark.exhaustive
def test_shift_and_an_arrow_move_the_slider_that_was_last_touched(page, course):
    open_deck(page, course, driver.LESSONS[4])
    explorer, here = next_explorer(page), address(page)
    slider, box = explorer.sliders.nth(1), explorer.root.locator("[type=text]").nth(1)

    def type_in_box():
        box.fill("15")
        box.press("ArrowLeft")
        page.keyboard.type(".")
        page.keyboard.press("Enter")

    for touch in [type_in_box, explorer.button("Reset").click]:
        touch()
        explorer.settle()
        assert touch is not type_in_box or float(box.input_value()) == 1.5
        before = box.input_value()
        page.keyboard.press("Shift+ArrowLeft")
        expect(box).not_to_have_value(before)
        expect(slider).to_be_focused()
    page.keyboard.press("m")
    page.keyboard.press("ArrowDown")
    expect(page.locator("dialog.menu div a:focus")).to_be_visible()
    assert address(page) == here


@pytest.mark.exhaustive
def test_outputs_are_cleared_and_updated_and_saved_pictures_outlast_the_command(page, tmp_path):
    shutil.copy(driver.LESSONS[4], tmp_path)
    lesson = write_lesson(
        tmp_path,
        md("## Count"),
        code("from IPython.display import *\nfor i in range(3):\n    clear_output()\n    print(i)"),
        code("shown = display('old', display_id=True)\nshown.update(Markdown('new'))"),
    )
    with driver.serve([*PRESENT, "--no-browser", "--from", "."], tmp_path) as server:
        open_deck(page, server, lesson)
        expect(page.locator(".outputs")).to_have_text(["2", "new"])
        open_deck(page, server, driver.LESSONS[4])
    wait_for_python(page, "stopped")
    step_to(page, f"{SLIDE}.explorer")
    expect(page.locator(f"{SLIDE} img")).not_to_have_js_property("naturalWidth", 0)
