"""How lessons are cut into slides, and the server, with no browser."""

import json
import re
import shutil
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import nbformat
import psutil
import pytest
import websocket
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from logreg_cli.command import main
from logreg_cli.lessons import read_course
from logreg_cli.page.deck import cut
from logreg_cli.page.lesson import read_lesson
from logreg_cli.page.site import site_files
from logreg_cli.present import server
from tools.browser import LESSONS, serve

PRESENT = [sys.executable, "-m", "logreg_cli", "present"]
QUESTION = "**Predict.** Which way?\n\n- **A.** Up.\n- **B.** Down."
WHY = "<details>\n<summary>Why</summary>\n\n**B.** It falls.\n\n</details>"


def md(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def code(source, *tags, **saved):
    return new_code_cell(source, metadata={"tags": list(tags)}, **saved)


def write_lesson(folder, *cells, name="01_own"):
    path = folder / f"{name}.ipynb"
    nbformat.write(new_notebook(cells=[md("# 1 · Own\n\n**Why?**"), *cells]), path)
    return path


def deck_of(folder, *cells):
    return cut(read_lesson(write_lesson(folder, *cells)))


def words(nodes):
    return " ".join(" ".join(node.get_text(" ") for node in nodes).split())


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_question_leads_to_its_explorer_and_then_its_answer(tmp_path):
    deck = deck_of(
        tmp_path,
        md("## Slopes\n\nHere is a line."),
        md(QUESTION, "question"),
        code("pick('way', 'AB')", "pick"),
        code("slope = -1", "formula"),
        code("show(slope)", "explorer"),
        md("**Try it.** Drag.", "try"),
        md(WHY, "answer"),
    )
    prose, question, explorer, answer = deck.slides
    assert [slide.kind for slide in deck.slides] == ["prose", "question", "explorer", "answer"]
    assert words(prose.body) == "Here is a line. slope = - 1"
    assert words(question.body) == "Predict. Which way? A Up. B Down."
    assert words(explorer.beside) == "Try it. Drag."
    assert words(answer.body) == "Why B. It falls."
    assert answer.answers == (question.body[0]["data-cell"], "B")
    assert [cell.source for cell in deck.code] == ["slope = -1", "show(slope)"]


def test_tags_and_not_headings_decide_what_is_shown_and_run(tmp_path):
    deck = deck_of(
        tmp_path,
        code("a = 1", "setup"),
        md("## Exercise caution with odds\n\nKept."),
        code("b = 2", "aside"),
        md("## Practice\n\nDropped.", "exercise"),
        code("check(c)", "exercise"),
        code("a + b"),
        code("import sklearn", "aside"),
    )
    [slide] = deck.slides
    assert (slide.heading, words(slide.body)) == ("Exercise caution with odds", "Kept. a + b")
    assert [cell.source for cell in deck.code] == ["a = 1", "b = 2", "a + b"]


def test_an_untagged_lesson_keeps_its_answer_until_after_the_explorer(tmp_path):
    deck = deck_of(
        tmp_path,
        code("import numpy"),
        md(f"## Slopes\n\nA line.\n\n**Predict.** Which way?\n\n{WHY}"),
        code("helper = 1\n" * 20, execution_count=2),
        code("explore(draw)"),
        md("**Try it.**\n1. Drag.\n\nSo it goes."),
    )
    assert [(slide.kind, words(slide.body + slide.beside)) for slide in deck.slides] == [
        ("prose", "A line."),
        ("question", "Predict. Which way?"),
        ("explorer", "The picture's cell explore ( draw ) Try it. Drag."),
        ("answer", "Why B. It falls."),
        ("prose", "So it goes."),
    ]
    assert len(deck.code) == 3 and deck.slides[3].answers[1] == "B"


def test_long_prose_is_split_with_nothing_lost_and_no_formula_cut_off(tmp_path):
    parts = [
        f"Part {n} {'goes on and ' * 15}says\n\n$$x = {n}$$\n\nwhere it ends." for n in range(9)
    ]
    deck = deck_of(tmp_path, md("## Long\n\n" + "\n\n".join(parts)))
    texts = [words(slide.body) for slide in deck.slides]
    assert len(texts) > 3
    assert all(text.startswith("Part") and text.endswith("where it ends.") for text in texts)
    assert re.findall(r"Part (\d)", " ".join(texts)) == list("012345678")
    assert len({slide.id for slide in deck.slides}) == len(texts)


def test_a_cell_cannot_break_the_page_around_it(tmp_path):
    source = 'print("</script><b>")'
    deck = deck_of(tmp_path, md("## A\n\n<div><table>open"), md("## B"), code(source, "formula"))
    files = site_files(read_course(tmp_path), [deck], lambda lesson: None)
    soup = BeautifulSoup(files["01_own.html"], "html.parser")
    assert len(soup.select("article > .cell")) == 3 and len(deck.slides) == 2
    assert json.loads(soup.select_one("#lesson").string)["cells"][0]["source"] == source


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_explorer_question_and_answer_of_the_course_gets_a_slide(path):
    lesson = read_lesson(path)
    slides = cut(lesson).slides
    shown = [cell for cell in lesson.cells if not cell.tags & {"aside", "exercise"}]
    for kind in ["explorer", "question", "answer"]:
        assert sum(s.kind == kind for s in slides) == sum(kind in cell.tags for cell in shown)
    tries = [slide for slide in slides if slide.kind == "explorer" and slide.beside]
    assert len(tries) == sum("try" in cell.tags for cell in shown)


def test_the_next_free_port_is_taken_and_only_on_loopback(monkeypatch):
    [taken] = server.listen(0)
    port = taken.getsockname()[1]
    monkeypatch.setattr(server, "PORTS", [port, 0])
    with taken, server.listen(None)[0] as free:
        assert free.getsockname()[0] == "127.0.0.1" and free.getsockname()[1] != port
        with pytest.raises(SystemExit, match=f"Port {port} is taken"):
            main(["present", f"--port={port}"])


def test_bad_input_is_named(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["present", "--theme=dark"])
    assert "unrecognized arguments: --theme=dark" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="no port 70000"):
        main(["present", "--port=70000"])
    (tmp_path / "03_broken.ipynb").write_text("{")
    with pytest.raises(SystemExit, match="03_broken.ipynb is not a notebook"):
        main(["present", "--from", str(tmp_path), "--port=0"])


@pytest.fixture(scope="module")
def slides(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides") / "lessons"
    folder.mkdir()
    write_lesson(folder, md("First."))
    (folder / "marks.csv").write_text("7")
    (folder / "helper.py").write_text("factor = 6")
    for place in (folder, folder.parent):
        Image.new("RGB", (2, 2)).save(place / "photo.png")
    with serve([*PRESENT, "--no-browser", "--from", "."], folder) as running:
        yield running


def get(running, path, cookie=""):
    with closing(HTTPConnection("127.0.0.1", running.port)) as connection:
        connection.request("GET", path, headers={"Cookie": cookie})
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        return response


def log_in(running):
    return get(running, f"/?token={running.token}").getheader("Set-Cookie").partition(";")[0]


@contextmanager
def python(running, **options):
    options = options or {"cookie": log_in(running)}
    line = websocket.create_connection(f"ws://127.0.0.1:{running.port}/_python", 60, **options)
    try:
        yield line
    finally:
        line.shutdown()


def start(line, source):
    line.send(json.dumps([{"type": "run", "cell": "c", "source": source}]))
    while json.loads(line.recv())[0]["type"] != "start":
        pass  # The last cell's "idle".


def run(line, source):
    start(line, source)
    outputs = []
    while (message := json.loads(line.recv())[0])["type"] != "done":
        outputs.append(message.get("text") or message.get("html") or message["kind"])
    return "".join(outputs)


def worker_of(line):
    return psutil.Process(int(run(line, "import os; os.getpid()")))


def test_nothing_is_served_without_the_token(slides):
    cookie = log_in(slides)
    script = re.search(r'<script defer src="(.*?)"', get(slides, "/01_own.html", cookie).text)[1]
    for path in ["/01_own.html", "/photo.png", f"/{script}", "/notebooks/01_own.json"]:
        assert get(slides, path, cookie).status == 200
        assert get(slides, path).status == get(slides, f"{path}?token=wrong").status == 403
    for path in ["/marks.csv", "/../photo.png", "/helper.py", "/02_none.html"]:
        assert get(slides, path, cookie).status in (403, 404)
    for options in [{"cookie": "a=b"}, {"cookie": cookie, "origin": "http://example.invalid"}]:
        refused = pytest.raises(websocket.WebSocketBadStatusException, match="403")
        with refused, python(slides, **options):
            pass


def test_reloading_shows_an_edited_notebook_or_says_what_is_wrong_with_it(slides):
    cookie = log_in(slides)
    (slides.folder / "01_own.ipynb").write_text("{")
    assert "01_own.ipynb is not a notebook" in get(slides, "/01_own.html", cookie).text
    write_lesson(slides.folder, md("Added."), name="05_added")
    assert "Added." in get(slides, "/05_added.html", cookie).text
    write_lesson(slides.folder, md("Second."))
    assert "Second." in get(slides, "/01_own.html", cookie).text


def test_an_instructors_own_cells_run_or_say_why_not(slides):
    cells = {
        "import helper\nhelper.factor * int(open('marks.csv').read())": "42",
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]);": 'alt="A plot"',
        "%time x = 3": "Wall time",
        "from IPython.display import *\ndisplay(Markdown('**bold**'))": "<strong>bold</strong>",
        "Image('photo.png')": '<img src="data:image/png;base64,iVBOR',
        "Math('x^2')": "<msup>",
        "HTML('<script>draw()</script>')": "Show this one in JupyterLab",
        "import ipywidgets\nipywidgets.IntSlider()": "cannot show an ipywidget",
        "import os\nos.write(1, b'past sys.stdout')": "15",
        "input()": "cannot ask for input",
        "1 / 0": "line 1: 1 / 0\nZeroDivisionError",
        "x": "3",
    }
    with python(slides) as line:
        for source, expected in cells.items():
            assert expected in run(line, source), source


def test_a_worker_ends_with_its_page_and_takes_nothing_with_it(slides):
    with python(slides) as looping, python(slides) as crashing:
        stuck, crashed = worker_of(looping), worker_of(crashing)
        start(looping, "while True: pass")
        start(crashing, "os._exit(1)")
        assert not crashing.recv()
        assert get(slides, "/01_own.html", log_in(slides)).status == 200
        assert not has_ended(stuck)
    with python(slides):
        pass  # A page that closes at once.
    wait_until(lambda: not slides.process.children())
    assert has_ended(stuck) and has_ended(crashed)


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")
@pytest.mark.parametrize(
    "signal", [2, *(pytest.param(number, marks=pytest.mark.exhaustive) for number in (9, 15))]
)
def test_the_browser_opens_on_the_lesson_and_workers_end_with_the_server(
    tmp_path, monkeypatch, signal
):
    write_lesson(tmp_path)
    write_lesson(tmp_path, name="02_next")
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!{shutil.which("sh")}\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with serve([*PRESENT, "2", "--from", "."], tmp_path) as running, python(running) as line:
        wait_until(lambda: opened.exists() and opened.read_text())
        url = urlsplit(opened.read_text().strip())
        assert url.scheme == "http" and running.token not in url.query
        assert get(running, f"{url.path}?{url.query}").getheader("Location") == "/02_next.html"
        assert get(running, f"{url.path}?{url.query}").status == 403

        worker = worker_of(line)
        start(line, "while True: pass")
        running.process.send_signal(signal)
        running.process.wait(60)
        wait_until(lambda: has_ended(worker))
        assert "Traceback" not in running.log.read_text()
