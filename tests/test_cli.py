"""The commands that copy, update and open the lessons."""

import json
import os
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from logreg_cli import lab, lessons
from logreg_cli.command import main
from logreg_cli.copies import RECORD, out_of_date
from logreg_cli.lessons import lessons_in

NAMES = ["00_first.ipynb", "01_second.ipynb", "02_third.ipynb"]


def write(path, text):
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text)]), path)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("*.ipynb")}


@pytest.fixture(autouse=True)
def originals(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setattr(lessons, "ORIGINALS", tmp_path / "originals")
    lessons.ORIGINALS.mkdir()
    for name in NAMES:
        write(lessons.ORIGINALS / name, f"# {name}")
    return lessons.ORIGINALS


@pytest.fixture
def mine(tmp_path):
    """A learner's folder, with work in the first two lessons."""
    main(["copy", str(tmp_path / "mine")])
    for name in NAMES[:2]:
        write(tmp_path / "mine" / name, "my_work = 1")
    return tmp_path / "mine"


def test_copy_adds_what_is_missing_and_overwrites_nothing(mine, capsys):
    before = contents(mine)
    (mine / NAMES[2]).unlink()
    main(["copy", str(mine)])
    assert contents(mine) == before and "out of date" not in capsys.readouterr().out


def test_an_upgrade_is_announced_and_update_keeps_every_earlier_copy(mine, originals, capsys):
    for edition in ("second", "third"):
        for name in NAMES[1:]:
            write(originals / name, edition)
        before = contents(mine)
        main(["copy", str(mine)])
        notice = capsys.readouterr().out
        assert [name for name in NAMES if name in notice] == NAMES[1:]
        assert "logreg update" in notice and contents(mine) == before

        main(["update", str(mine)])
        after = contents(mine)
        assert set(before.values()) <= set(after.values()) and len(after) == len(before) + 2
        assert [after[name] == contents(originals)[name] for name in NAMES] == [False, True, True]
        assert not out_of_date(mine) and [file.name for file in lessons_in(mine)] == NAMES
        capsys.readouterr()


def test_new_outputs_alone_do_not_date_a_copy(mine, originals):
    notebook = nbformat.read(originals / NAMES[0], 4)
    notebook.cells[0].outputs = [nbformat.v4.new_output("stream", text="new")]
    nbformat.write(notebook, originals / NAMES[0])
    assert not out_of_date(mine)


@pytest.mark.parametrize("spoil", [None, "", "[]", "newer"])
def test_with_no_readable_record_whatever_differs_is_out_of_date(mine, spoil):
    record = mine / RECORD
    if spoil == "newer":
        spoil = json.dumps(json.loads(record.read_text()) | {"format": 2})
    record.unlink() if spoil is None else record.write_text(spoil)
    (mine / NAMES[1]).write_text("not a notebook")
    assert [copy.name for copy in out_of_date(mine)] == NAMES[:2]
    main(["copy", str(mine)])
    assert spoil is None or record.read_text() == spoil


def test_a_copy_that_was_cut_short_is_reported_and_update_replaces_it(mine, originals, capsys):
    whole = contents(originals)[NAMES[2]]
    (mine / NAMES[2]).write_bytes(whole[:50])
    main(["copy", str(mine)])
    assert f"{NAMES[2]} (it cannot be read)" in capsys.readouterr().out
    main(["update", str(mine)])
    assert contents(mine)[NAMES[2]] == whole and whole[:50] in contents(mine).values()
    assert "open in JupyterLab, close it" in capsys.readouterr().out


def test_with_nothing_to_update_it_says_what_to_do_first(mine, capsys):
    main(["update", str(mine)])
    said = capsys.readouterr().out
    assert "git pull" in said and "close any lessons" in said


def test_only_unedited_copies_are_trusted(mine):
    main(["copy", str(mine)])
    notary = NotebookNotary()
    trusted = [notary.check_signature(nbformat.read(copy, 4)) for copy in lessons_in(mine)]
    notary.store.close()
    assert trusted == [False, False, True]


def test_a_duplicate_is_not_a_second_lesson(mine):
    shutil.copy(mine / NAMES[1], mine / "01_second-Copy1.ipynb")
    assert [lesson.name for lesson in lessons_in(mine)] == NAMES


def test_a_snap_browser_gets_the_token_in_a_file_that_only_the_user_can_read(mine, monkeypatch):
    monkeypatch.setattr(os, "environ", {"HOME": str(mine), "USERPROFILE": str(mine)})
    monkeypatch.setattr(lab, "SNAPS", mine / "absent")
    lab.hide_token_from_other_users()
    assert "JUPYTER_RUNTIME_DIR" not in os.environ
    monkeypatch.setattr(lab, "SNAPS", mine)
    lab.hide_token_from_other_users()
    private = Path(os.environ["JUPYTER_RUNTIME_DIR"])
    assert private.parent == mine and not private.name.startswith(".")
    assert private.stat().st_mode & 0o077 == 0
    assert "redirect" not in str(lab.settings(mine, []))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["present", "99"], "no lesson 99(.|\n)*01_second"),
        (["export", "out", "--from", "."], "no lessons in"),
        (["update", "typo"], "no lessons in"),
        (["copy", "index.html"], "index.html"),
    ],
)
def test_mistakes_get_a_message_and_change_nothing(arguments, message, tmp_path, monkeypatch):
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    (here / "index.html").write_text("my site")
    with pytest.raises(SystemExit, match=message):
        main(arguments)
    assert [file.read_text() for file in here.iterdir()] == ["my site"]
