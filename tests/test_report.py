"""`logreg report`, on records as the site and JupyterLab write them."""

import csv
import zipfile

import pytest
from bs4 import BeautifulSoup

from logreg_cli.command import main
from logreg_cli.lessons import find_lesson
from logreg_cli.page.lesson import read_lesson
from logreg_lib.exercises.lessons.common import TIE
from logreg_lib.exercises.record import MOST_BYTES, record_of
from tests.sample_lesson import write_sample

LESSON = read_lesson(find_lesson("3", None))
OPTIONS = LESSON.questions[0].options
HOSTILE = "<script>alert(1)</script> =cmd()"


def record(picks="", verdicts=(), lesson=LESSON.id, cell="predict-stub"):
    entries = [
        {"cell": "flip-question", "kind": "pick", "letter": letter, "text": OPTIONS[letter]}
        for letter in picks
    ]
    for mistake in verdicts:
        status = "Not yet" if mistake else "Correct"
        texts = {"status": status, "mistake": mistake, "source": "raise SystemExit"}
        entries.append({"cell": cell, "kind": "verdict", **texts})
    return record_of([{"lesson": lesson, "at": at, **each} for at, each in enumerate(entries)])


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def report(files, *options, as_zip=False):
        (folder := tmp_path / "handed in").mkdir(exist_ok=True)
        with zipfile.ZipFile("lms.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        if not as_zip:
            zipfile.ZipFile("lms.zip").extractall(folder)
        main(["report", "lms.zip" if as_zip else str(folder), *options])
        page = BeautifulSoup((tmp_path / "class-report.html").read_bytes(), "html.parser")
        with open("class-report.csv", encoding="utf-8-sig", newline="") as table:
            return page, {row["student"]: row for row in csv.DictReader(table)}

    return report


def counts(page, title):
    table = page.find("h3", string=title).find_next("table")
    return [int(bar["value"]) for bar in table.select("progress")], table.get_text()


def test_first_picks_and_mistakes_are_counted_for_each_student(report):
    files = {
        "ada.json": record("BA", [TIE, TIE, ""]),
        "bob_logreg-work.json": record("BA", [TIE, TIE, ""]),  # honestly the same
        "cy/logreg-work.json": record("A", [HOSTILE]),
        "=dee.json": record("C"),
    }
    page, rows = report(files, "--site", "https://example.org/course/")
    assert counts(page, "where yes begins")[0] == [1, 2, 1]
    sizes, words = counts(page, "Predict")
    assert sizes == [2, 1] and TIE in words and "Another mistake" in words
    assert "2 of 3 solved it" in page.get_text() and not page.script
    assert not any(word in str(page) for word in ["ada", "bob", "alert", "SystemExit"])
    first = page.ol.a["href"]
    assert first == "https://example.org/course/03_the_threshold.html?view=slides#flip-question/1"
    assert list(rows) == ["'=dee", "ada", "bob", "cy"]
    assert [rows[name]["right at first"] for name in ("ada", "cy")] == ["0", "1"]
    assert [row["03_the_threshold: Predict"] for row in rows.values()] == [
        "",
        *["solved"] * 2,
        "tried",
    ]


def test_an_lms_zip_is_read_as_it_comes_and_bad_files_are_named(report, capsys):
    files = {
        "Ada Byron_12_assignsubmission_file/logreg-work.json": record("A"),
        "Ada Byron_13_assignsubmission_file_/logreg-work (1).json": record("B"),
        "kimbo_LATE_10231_998877_logreg-work-2.json": record("B"),
        "kimbo_10231_998801_logreg-work.json": record("", [""]),
        "__MACOSX/._x.json": b"",
        "cut.json": record("A")[:-5],
        "essay.pdf": b"%PDF\xff",
        "huge.json": b" " * 10 * MOST_BYTES,
        "deep.json": b"[" * 100_000,
    }
    _, rows = report(files, as_zip=True)
    assert list(rows) == ["Ada Byron_12", "Ada Byron_13", "kimbo_10231"]
    assert rows["kimbo_10231"]["predictions made"] == rows["kimbo_10231"]["exercises solved"] == "1"
    skipped = [
        line.split("'")[1] for line in capsys.readouterr().out.splitlines() if "Skip" in line
    ]
    assert skipped == ["cut.json", "deep.json", "essay.pdf", "huge.json"]


def test_an_adapted_course_has_its_own_words_and_no_report_is_replaced(report, tmp_path):
    stub = 'check(..., Exercise(1, mistakes={"Too " "large.": 2}, title="Mine"))'
    write_sample(tmp_path / "mine", stub=stub)
    files = {"ada.json": record("A", ["Too large."], "02_sample", "stub")}
    page, _ = report(files, "--from", "mine")
    assert counts(page, "Mine") == ([1], " 1Too large.")
    assert report({"bob.json": record("A")})[0] == page
    assert (tmp_path / "class-report-2.csv").exists()


def test_a_folder_with_no_record_is_refused(report):
    with pytest.raises(SystemExit, match="holds no record"):
        report({"a.txt": b"hello"})
