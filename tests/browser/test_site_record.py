"""The learner's record on the site: marking, saving, restoring, and what earlier releases kept."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from logreg_cli.command import main
from logreg_lib.exercises.record import MOST_BYTES, read_record, record_of
from tests.sample_lesson import NAME, SOLVED
from tools.browser import LESSONS

pytestmark = pytest.mark.exhaustive

# What the site of 72f78c9 left in a browser, at /course/, after some work on lesson 3.
VERSION_1 = Path(__file__).with_name("storage_72f78c9.json").read_text(encoding="utf-8")
MINE, THEIRS = "print('mine')", "print('theirs')"


def pick(lesson, letter):
    lesson.page.locator(f"[data-letter={letter}]").first.click()


def saved(lesson):
    with lesson.page.expect_download() as download:
        lesson.page.get_by_role("button", name="Save my work").click()
    with download.value.path().open("rb") as file:
        return read_record(file)


def restore(lesson, content):
    file = {"name": "work.json", "mimeType": "application/json", "buffer": content}
    lesson.page.locator(".kept [type=file]").set_input_files(file)
    return lesson.page.locator(".kept [role=status]")


def test_a_pick_is_marked_when_asked_and_a_miss_is_listed(visit, sample):
    lesson = visit(sample)
    page, verdict = lesson.page, lesson.page.locator(".verdict")
    pick(lesson, "B")
    expect(verdict).to_be_hidden()
    page.get_by_text("Was I right?").click()
    expect(verdict).to_have_text("✗ You picked B, but the answer is A. 2>0.")
    pick(lesson, "A")
    expect(verdict).to_have_text("✓ You picked A, which is right. Your first pick was B.")
    page.locator(".progress").get_by_role("link", name="way").click()
    expect(lesson.cell("guess")).to_be_in_viewport()


def test_no_verdict_stands_under_code_that_it_did_not_check(visit, sample):
    lesson = visit(sample)
    lesson.run("formula", "def h(a):\n    return 3 * a")
    lesson.run("stub", SOLVED)
    expect(lesson.output("stub")).to_contain_text("Correct")
    lesson.finish()
    lesson.run("stub", SOLVED.replace("    return", "    while True: pass\n    return"))
    expect(lesson.output("stub")).to_be_hidden()
    lesson.page.get_by_role("button", name="Stop").click()
    lesson.finish()
    expect(lesson.output("stub")).to_be_hidden()
    expect(lesson.page.locator(".logreg-readout")).to_have_text("h = 9")


def test_work_moves_to_another_device_where_nothing_is_lost_and_nothing_runs(visit, sample):
    lesson = visit(sample)
    page = lesson.page
    pick(lesson, "B")
    lesson.run("stub", SOLVED.replace("-z", "z"))
    expect(lesson.output("stub")).to_contain_text("Not yet")
    lesson.run("stub", SOLVED)
    lesson.run("free", THEIRS)
    expect(lesson.output("free")).to_have_text("theirs")
    record = saved(lesson)
    verdicts = [each for each in record if each["kind"] == "verdict"]
    assert [each["status"] for each in verdicts] == ["Not yet", "Correct"] and verdicts[0][
        "mistake"
    ]

    page.evaluate("localStorage.clear()")
    page.reload()
    pick(lesson, "A")
    lesson.type("free", MINE)
    later = [each | {"at": each["at"] + 10**7} for each in record]
    expect(restore(lesson, record_of(later))).to_contain_text("added to what you had")
    merged = saved(lesson)
    assert len(merged) == len(record) + 2
    restore(lesson, record_of(later))
    page.reload()
    lesson.finish()
    assert saved(lesson) == merged
    expect(lesson.editor("free")).to_have_text(THEIRS)
    expect(lesson.output("free")).to_have_text("10")
    expect(page.locator(".progress")).to_contain_text("done: 1 of 1")
    lesson.cell("free").get_by_label("Earlier code").select_option(index=1)
    expect(lesson.editor("free")).to_have_text(MINE)


def test_a_bad_file_changes_nothing(visit, sample):
    lesson = visit(sample)
    pick(lesson, "A")
    before = lesson.page.evaluate("({...localStorage})")
    code = {"lesson": NAME, "cell": "free", "kind": "code", "at": 1, "source": MINE, "original": ""}
    for content, message in [
        (record_of([code])[:-9], "damaged"),
        (b" " * MOST_BYTES + record_of([code]), "larger than 5 MB"),
        (LESSONS[0].read_bytes(), "not made by Save my work"),
        (record_of([code, code | {"kind": "proven"}]), "damaged"),
        (record_of([code, code | {"source": 5}]), "damaged"),
        (record_of([code]).replace(b'"version": 2', b'"version": 3'), "damaged"),
    ]:
        lesson.page.locator(".kept [role=status]").evaluate("node => node.textContent = ''")
        expect(restore(lesson, content)).to_contain_text(message)
        assert lesson.page.evaluate("({...localStorage})") == before


def test_all_that_version_1_stored_opens_whole(visit, sites, runtime, tmp_path, monkeypatch):
    monkeypatch.setattr("logreg_cli.export.packs._node", lambda: None)  # to spare the rehearsal
    (tmp_path / "03_renamed.ipynb").write_bytes(LESSONS[3].read_bytes())
    main(["export", str(sites.folder / "old"), "--from", str(tmp_path), "--pyodide", str(runtime)])
    lesson = visit(f"{sites.url}old/index.html")
    page = lesson.page
    page.evaluate("items => Object.assign(localStorage, items)", stored := _stored_at("/old/"))
    page.reload()
    expect(page.locator(".tally")).to_have_text("2 of 3 predicted · 1 of 5 solved")
    page.get_by_role("link", name="Begin with").click()
    lesson.finish()
    expect(page.locator(".option[aria-pressed=true] .letter")).to_have_text(["B", "D"])
    expect(lesson.output("score-cut-stub")).to_contain_text("Correct")
    expect(lesson.cell("predict-stub")).to_contain_text("This edit has not run")
    sources = {json.loads(value)["source"] for key, value in stored.items() if ":code:" in key}
    assert {each["source"] for each in saved(lesson) if each["kind"] == "code"} == sources


def _stored_at(path):
    return json.loads(VERSION_1.replace("/course/", path))
