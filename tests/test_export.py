"""The pages and the folder that `logreg export` writes, and the runner of their cells."""

import json
import re
from html import unescape

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from logreg_cli.command import main
from logreg_cli.export.folder import MANIFEST
from logreg_cli.lessons import lessons_in
from logreg_cli.page.article import element_of
from logreg_cli.page.lesson import read_lesson
from logreg_cli.page.markup import inline, markdown
from logreg_cli.python.runner import MOST_PRINTED, Runner
from tests.sample_lesson import NAME, write_sample


def export(source, site):
    main(["export", str(site), "--from", str(source)])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_course_exports_with_no_broken_link_and_no_other_host(tmp_path):
    main(["export", str(tmp_path)])
    pages = sorted(tmp_path.glob("*.html"))
    assert [page.stem for page in pages] == [*sorted(p.stem for p in lessons_in(None)), "index"]
    for page in pages:
        html = re.sub(r'<script type="application/json".*', "", page.read_text(encoding="utf-8"))
        for tag, address in re.findall(r'<(\w+) [^>]*?(?:href|src)="([^"#?]+)', html):
            is_own = address.startswith("data:") or (tmp_path / address).is_file()
            assert is_own or (tag == "a" and address.startswith("https://")), (page.name, address)
        assert not re.search(r"<(mi|mo|code)>[^<]*\\[a-zA-Z]{2}", html), "LaTeX was left as it was"
        if page.stem != "index":
            assert all(len(alt) > 20 for alt in re.findall(r'<img [^>]*alt="([^"]*)"', html))
    assert "GNU GENERAL PUBLIC LICENSE" in (tmp_path / "licenses.txt").read_text(encoding="utf-8")


def test_tags_decide_what_a_page_shows(tmp_path):
    hostile = "print('</script><b>')"
    write_sample(tmp_path, "03_the_threshold", title="md:# 3 · The next")
    export(write_sample(tmp_path, free=hostile).parent, tmp_path / "site")
    html = (tmp_path / "site" / f"{NAME}.html").read_text(encoding="utf-8")
    assert "Only in Jupyter" not in html and "guess-pick" not in html.partition('id="lesson"')[0]
    assert re.findall(r'data-letter="(\w)"', html) == ["A", "B"]
    assert 'href="03_the_threshold.html"' in html and "saved &lt;output&gt;" in html
    data = json.loads(re.search(r'id="lesson">(.*?)</script>', html)[1])
    cells = {cell["id"]: cell for cell in data["cells"]}
    assert cells["free"]["source"] == hostile and cells["peer"]["packages"] == ["scikit-learn"]
    assert [(each["id"], each["pick"]) for each in data["questions"]] == [("guess", "guess-pick")]


def test_a_lesson_is_cut_into_its_title_question_and_options(tmp_path):
    lesson = read_lesson(write_sample(tmp_path))
    assert (lesson.number, lesson.title, lesson.question) == (2, "A sample", "What does $h$ do?")
    assert lesson.cells[0].source.startswith("See")
    options = element_of(lesson.cells[2]).select(".option")
    assert [option.get_text() for option in options] == ["AUp, by 2a.", "BDown."]


def test_exercises_without_tags_are_known_by_their_checks_and_not_by_their_headings(tmp_path):
    prose = ["# T", "## Exercise caution\n\nOdds.", "## Practice", "### One\n\nDo it.", "## End"]
    cells = [new_markdown_cell(text) for text in prose]
    cells.insert(4, new_code_cell("check(f)"))
    notebook = new_notebook(cells=cells, nbformat_minor=5)
    for cell in notebook.cells:
        del cell["id"]
    (tmp_path / "01_old.ipynb").write_text(json.dumps(notebook | {"nbformat_minor": 4}))
    first, again = (read_lesson(tmp_path / "01_old.ipynb").cells for _ in range(2))
    assert ["exercise" in cell.tags for cell in first] == [False, True, True, True, False]
    assert [cell.id for cell in first] == [cell.id for cell in again]


@pytest.mark.parametrize("text", ["200.", "- 3", "# of errors", "1) one", ""])
def test_an_option_is_never_taken_for_a_list_or_a_heading(text):
    assert inline(text) == text


def test_a_copy_is_not_a_second_lesson(tmp_path):
    for name in (f"{NAME}-Copy1", NAME, "03_the_threshold"):
        write_sample(tmp_path, name)
    assert [path.stem for path in lessons_in(tmp_path)] == [NAME, "03_the_threshold"]


def test_a_title_that_comes_from_a_files_name_stays_text(tmp_path):
    export(write_sample(tmp_path, "01_<i>a $b$ *c*", title=None).parent, tmp_path / "site")
    for page in (tmp_path / "site").glob("*.html"):
        soup = BeautifulSoup(page.read_bytes(), "html.parser")
        assert soup.select_one("article h1, .lessons h2").string == "<i>a $b$ *c*"
        assert page.stem == "index" or soup.title.string == "1 · <i>a $b$ *c*"


def test_every_import_of_a_cell_is_seen(tmp_path):
    source = "import os, scipy.stats\nif True: from sklearn import svm\n'import statsmodels'"
    cells = {cell.id: cell for cell in read_lesson(write_sample(tmp_path, free=source)).cells}
    assert cells["free"].large_packages == ["scikit-learn", "scipy"]


@pytest.mark.parametrize(
    "content",
    [b"", b'{"cells": [', b"[]", b"\xff\xfe", b'{"nbformat": 4, "nbformat_minor": 5, "cells": 1}'],
)
def test_a_corrupt_notebook_is_named_and_the_earlier_export_stays(tmp_path, content):
    export(write_sample(tmp_path).parent, tmp_path / "site")
    before = contents(tmp_path / "site")
    (tmp_path / "03_broken.ipynb").write_bytes(content)
    with pytest.raises(SystemExit, match="03_broken.ipynb is not a notebook"):
        export(tmp_path, tmp_path / "site")
    assert contents(tmp_path / "site") == before


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"y \log h", "y_log_h"),
        (r"\log(1 - h) + \log_2 x", "log(1−h)+log2_x"),
        (r"\operatorname{logit} p", "logit_p"),
        (r"\text{<b>} a < b", "<b>a<b"),
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", "a=bc=d"),
        (r"\frac{1}{", r"\frac{1}{"),
    ],
)
def test_math_is_spaced_as_in_tex_and_stays_text(latex, expected):
    html = re.sub(r"<mspace[^>]*>", "_", markdown(f"${latex}$"))
    assert unescape(re.sub(r"<[^>]+>", "", html)).strip() == expected


def test_an_export_replaces_an_earlier_one_and_nothing_else(tmp_path):
    site, dropped = tmp_path / "site", write_sample(tmp_path, "03_the_threshold")
    write_sample(tmp_path)
    export(tmp_path, site)
    own = {site / "CNAME": b"mine", site / "notebooks/mine.json": b"{}"}
    for path, content in own.items():
        path.write_bytes(content)
    dropped.unlink()
    write_sample(tmp_path, title="md:# 2 · Renamed")
    export(tmp_path, site)
    export(tmp_path, tmp_path / "fresh")
    fresh = {
        site / p.relative_to(tmp_path / "fresh"): c for p, c in contents(tmp_path / "fresh").items()
    }
    assert contents(site) == fresh | own
    assert b"Renamed" in fresh[site / "index.html"]


def test_with_no_manifest_nothing_is_ours(tmp_path):
    export(write_sample(tmp_path).parent, site := tmp_path / "site")
    (other := tmp_path / "other").mkdir()
    (copy := other / f"{NAME} - Copy.html").write_bytes(page := (site / "index.html").read_bytes())
    export(tmp_path, other)
    assert copy.read_bytes() == page
    (other / MANIFEST).unlink()
    with pytest.raises(SystemExit, match="index.html is in the way"):
        export(tmp_path, other)


@pytest.mark.parametrize("name", ["index.html", "licenses.txt", f"notebooks/{NAME}.json"])
def test_an_edited_file_is_named_and_nothing_changes(tmp_path, name):
    export(write_sample(tmp_path).parent, site := tmp_path / "site")
    (site / name).write_bytes((site / name).read_bytes() + b"my line")
    before = contents(site)
    with pytest.raises(SystemExit, match=f"{name} is in the way"):
        export(write_sample(tmp_path, title="md:# 2 · Renamed").parent, site)
    assert contents(site) == before


def test_the_edited_page_of_a_dropped_lesson_stays(tmp_path):
    write_sample(tmp_path)
    dropped = write_sample(tmp_path, "03_the_threshold")
    export(tmp_path, site := tmp_path / "site")
    (site / "03_the_threshold.html").write_text("mine")
    dropped.unlink()
    export(tmp_path, site)
    assert (site / "03_the_threshold.html").read_text() == "mine"


def test_a_manifest_of_another_version_is_refused(tmp_path):
    export(write_sample(tmp_path).parent, site := tmp_path / "site")
    manifest = json.loads((site / MANIFEST).read_text())
    (site / MANIFEST).write_text(json.dumps(manifest | {"version": 2}))
    before = contents(site)
    with pytest.raises(SystemExit, match="another version"):
        export(tmp_path, site)
    assert contents(site) == before


@pytest.mark.parametrize("name", ["index.html", f"{NAME}.html", "licenses.txt", "assets", MANIFEST])
def test_a_file_in_the_way_is_named_and_nothing_changes(tmp_path, name):
    site = tmp_path / "site"
    site.mkdir()
    (site / name).write_text("mine")
    with pytest.raises(SystemExit, match=name):
        export(write_sample(tmp_path).parent, site)
    assert contents(site) == {site / name: b"mine"}


def test_the_notebook_that_a_page_offers_is_valid(tmp_path):
    export(write_sample(tmp_path).parent, tmp_path / "site")
    offered = nbformat.read(tmp_path / "site" / "notebooks" / f"{NAME}.json", 4)
    assert offered == nbformat.read(tmp_path / f"{NAME}.ipynb", 4)


@pytest.fixture
def printed(host, monkeypatch):
    """Run a cell, and return what it printed or showed. `host` restores the host afterwards."""
    monkeypatch.setattr("matplotlib.use", lambda backend: None)
    messages = []
    runner = Runner(lambda message, buffers: messages.append(message))

    def printed(source):
        messages.clear()
        runner.run("cell", source)
        return "".join(message.get("text", message.get("html", "")) for message in messages)

    return printed


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a = 2\nprint(a)\na * 'x'", "2\n'xx'"),
        ("1 + 1;", ""),
        ("1 + 1;  # quiet", ""),
        ("'a;' # not quiet;", "'a;'"),
        ("# nothing", ""),
        ("class A:\n    _repr_html_ = lambda self: '<i>'\nA()", '<div class="markup"><i></div>'),
        (
            "def f():\n    1 / 0\nf()",
            "line 3: f()\nline 2: 1 / 0\nZeroDivisionError: division by zero",
        ),
        ("x = (", "line 1: x = (\nSyntaxError: '(' was never closed"),
        ("raise SystemExit('bye')", "line 1: raise SystemExit('bye')\nSystemExit: bye"),
    ],
)
def test_a_cell_runs_as_in_a_notebook(printed, source, expected):
    assert printed(source) == expected


def test_a_cell_cannot_flood_the_page(printed):
    flood = printed("for _ in range(9999): print('x' * 99)")
    assert len(flood) < MOST_PRINTED + 99 and flood.endswith("too long to show.")
    assert printed("print(1)") == "1\n"
