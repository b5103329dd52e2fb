"""An instructor's own course: docs/adapting.md step by step, and homework on the link."""

import gzip
import io
import re
import shlex
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from logreg_cli.command import main
from logreg_cli.lessons import ORIGINALS
from tests.homework import NOTEBOOKS, secrets, solved
from tests.sample_lesson import NAME, write_sample
from tests.test_export import contents
from tests.test_homework_grading import SEED, handed_out, nbgrader
from tools.refresh import refresh

pytestmark = pytest.mark.exhaustive

ROOT = Path(__file__).parents[2]


def test_the_manual_leads_from_a_fork_to_a_published_course(visit, sites, runtime, monkeypatch):
    manual = (ROOT / "docs/adapting.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(\w+)\n(.*?)```", manual, re.S)
    folder = shutil.copytree(ORIGINALS, sites.folder / "fork/notebooks")
    (folder / "loans.csv").write_text(dict(blocks)["csv"])
    (folder / "course.toml").write_text(dict(blocks)["toml"])
    makers = {"markdown": new_markdown_cell, "python": new_code_cell}
    cells = [makers[kind](text.strip()) for kind, text in blocks if kind in makers]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=cells, metadata=kernel), folder / "loans.ipynb")
    monkeypatch.chdir(folder)
    refresh(folder / "loans.ipynb")
    monkeypatch.chdir(folder.parent)
    _, *command = shlex.split(dict(blocks)["bash"])
    main([*command, "--pyodide", str(runtime)])
    assert " ".join(command[2:]) in (ROOT / ".github/workflows/pages.yml").read_text()

    lesson = visit(f"{sites.url}fork/site/03_the_threshold.html")
    page = lesson.page
    page.get_by_role("link", name="Next →").click()
    expect(page.locator("h1").first).to_have_text("Who repays?")
    lesson.finish()
    expect(page.locator(".logreg-readout")).to_contain_text("of 6 right")
    page.get_by_role("button", name="Yes.").click()
    page.get_by_text("Was I right?").click()
    expect(page.locator(".verdict")).to_contain_text("the answer is B. Someone with 34 repaid")
    stub = next(cell for cell in cells if "my_share" in cell.source)
    lesson.run(stub.id, stub.source.replace("...", "3"))
    expect(lesson.output(stub.id)).to_contain_text("That is a count")
    lesson.run(stub.id, stub.source.replace("...", "1 / 2"))
    expect(page.locator(".progress")).to_contain_text("✓ Done: The share that repaid")
    page.get_by_role("link", name="Contents").click()
    expect(page.locator(".hero h1")).to_have_text("Credit risk, week 1")
    expect(page.locator(".tally").nth(2)).to_have_text("1 of 1 predicted · 1 of 1 solved")


def test_a_cell_that_fails_in_a_browser_stops_the_export(runtime, tmp_path):
    (tmp_path / "unlisted.csv").write_text("a,b")
    write_sample(tmp_path, free="open('unlisted.csv')")
    with pytest.raises(SystemExit, match=f"(?s){NAME}, cell free: .*unlisted.csv"):
        main(["export", str(tmp_path / "site"), "--from", str(tmp_path), "--pyodide", str(runtime)])
    assert not (tmp_path / "site").exists()


def unpacked(content):
    """The content, and that of every archive within it."""
    yield content
    if content.startswith(b"\x1f\x8b"):
        yield from unpacked(gzip.decompress(content))
    elif content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))


def letters_of(content):
    """Only these are the same in a notebook, in JSON and in highlighted HTML."""
    return re.sub(rb"</?span[^>]*>|&#?\w+;|\\u....|\\n|[^A-Za-z0-9]", b"", content)


def leaks(files):
    """The secrets in them. A line so short that other code has it too says nothing."""
    wanted = {letters_of(line.encode()): line for line in secrets()}
    wanted = {letters: line for letters, line in wanted.items() if len(letters) > 30}
    assert len(wanted) > 100
    theirs = re.compile(r"(?!logreg).*\.(whl|wasm)|python_stdlib.zip")  # as Pyodide has them
    ours = [content for path, content in files.items() if not theirs.fullmatch(path.name)]
    text = b" ".join(letters_of(part) for content in ours for part in unpacked(content))
    return {line for letters, line in wanted.items() if letters in text}


def test_homework_is_done_on_the_link_and_graded(visit, sites, runtime, tmp_path):
    homework, source = handed_out(tmp_path, NOTEBOOKS), tmp_path / "notebooks"
    source.mkdir()
    for part in NOTEBOOKS:
        shutil.copy(
            homework / "release" / part / "homework.ipynb", source / f"homework_{part}.ipynb"
        )
    names = [f"homework_{part}.ipynb" for part in NOTEBOOKS]
    (source / "course.toml").write_text(f"[[path]]\nlessons = {names}")
    main(["export", str(sites.folder / "set"), "--from", str(source), "--pyodide", str(runtime)])
    assert leaks(contents(sites.folder / "set")) == set()
    planted = max(secrets(), key=len)
    with zipfile.ZipFile(inner := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("deep/answers.pack", gzip.compress(planted.encode()))
    assert planted in leaks({Path("logreg_lib-0.zip"): inner.getvalue()})

    lesson, theirs = visit(f"{sites.url}set/homework_core.html"), solved(SEED, "s1234")
    page = lesson.page
    lesson.run("student", 'STUDENT = "S1234"')
    lesson.run("growth", f"growth = {theirs['growth']:.4g}")
    lesson.run("expected_benign", "expected_benign = (1 - p0.h).sum()")
    page.get_by_label("Written answer 1").fill("No line parts the diagonals.")
    lesson.finish()
    page.reload()
    lesson.finish()
    expect(lesson.output("given-2")).to_contain_text(f"factor = {theirs['p2'].factor}")
    expect(lesson.output("growth-test")).to_contain_text("the right form")
    expect(lesson.output("cuts-test")).to_contain_text("no answer yet")
    expect(lesson.editor("growth-test")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("link", name="Hand in").click()
    file = homework / "downloaded/core/archive" / f"ada_{download.value.suggested_filename}"
    download.value.save_as(file)
    assert "No line parts the diagonals." in file.read_text(encoding="utf-8")
    for step in ["zip_collect", "autograde", "export"]:
        assert nbgrader(step, homework, "core").returncode == 0
    assert re.search(
        r"^core,.*,ada,.*,5.0,27.0,s1234,$", (homework / "grades.csv").read_text(), re.M
    )
