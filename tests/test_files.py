"""What is left after a kill at each step, or on a full disk, and that a second run mends it."""

import json
import os
import shutil
import signal
import sys
from contextlib import contextmanager
from itertools import count

import pandas as pd
import pytest

from logreg_cli import copies, lessons
from logreg_cli.command import main
from logreg_cli.export.folder import MANIFEST, write_site
from logreg_lib import prepare, save_predictions
from tests.sample_lesson import NAME, write_sample

resource = pytest.importorskip("resource", reason="These need fork and limits on a file's size.")
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")

EDITIONS = [
    {"index.html": b"%d" % n, "same.txt": b"same", f"assets/{n}/page.js": b"js", f"{n}.html": b"p"}
    for n in range(3)
]


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def killed_at(step, action):
    """Run `action` in a child that dies at its `step`th use of the disk. False if it ends."""
    if child := os.fork():
        status = os.waitpid(child, 0)[1]
        assert os.WIFSIGNALED(status) or status == 0
        return os.WIFSIGNALED(status)
    steps = count()

    def watch(event, arguments):
        if event in ("open", "os.rename", "os.remove", "os.rmdir") and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
    try:
        action()
        os._exit(0)
    finally:
        os._exit(1)


@contextmanager
def room_for(size):
    """The system refuses to make any file longer than this, as it does on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_an_export_that_is_killed_twice_at_any_step_is_mended_by_the_next(tmp_path):
    for step in count():
        write_site(site := tmp_path / str(step), EDITIONS[0])
        (site / "CNAME").write_bytes(b"mine")
        was_killed = killed_at(step, lambda site=site: write_site(site, EDITIONS[1]))
        assert (site / "index.html").read_bytes() in (b"0", b"1")
        killed_at(step + 3, lambda site=site: write_site(site, EDITIONS[2]))
        write_site(site, EDITIONS[0])
        found = contents(site)
        assert json.loads(found.pop(MANIFEST)).keys() == {"version", "files"}
        assert found == EDITIONS[0] | {"CNAME": b"mine"}
        if not was_killed:
            break
    assert step > 20


def test_a_full_disk_leaves_the_earlier_export_whole(tmp_path):
    command = ["export", str(tmp_path / "site"), "--from", str(write_sample(tmp_path).parent)]
    main(command)
    before = contents(tmp_path / "site")
    write_sample(tmp_path, title="md:# 2 · Renamed")
    with room_for(100_000), pytest.raises(SystemExit, match="too large"):
        main(command)
    assert contents(tmp_path / "site") == before


@pytest.fixture
def original(tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "_trust_originals", lambda: None)
    monkeypatch.setattr(lessons, "ORIGINALS", tmp_path / "originals")
    return write_sample(lessons.ORIGINALS)


def test_on_a_full_disk_a_lesson_is_copied_whole_or_not_at_all(original, tmp_path):
    with room_for(500), pytest.raises(SystemExit, match=f"too large.*{NAME}.ipynb"):
        main(["copy", str(tmp_path / "mine")])
    assert not contents(tmp_path / "mine")


def test_an_update_that_is_killed_at_any_step_loses_nothing(original, tmp_path):
    work = write_sample(tmp_path / "work", formula="my_work = 1")
    for step in count():
        mine = shutil.copytree(work.parent, tmp_path / str(step))
        was_killed = killed_at(step, lambda mine=mine: main(["update", str(mine)]))
        main(["update", str(mine)])
        found = contents(mine)
        assert json.loads(found.pop(copies.RECORD))["editions"].keys() == {original.name}
        kept = {original.name: original.read_bytes(), f"{NAME}-earlier1.ipynb": work.read_bytes()}
        assert found == kept
        if not was_killed:
            break
    assert step > 10


def test_on_a_full_disk_no_half_of_the_predictions_is_left(tmp_path):
    table = pd.DataFrame({"x": range(100), "y": [0, 1] * 50})
    with room_for(100), pytest.raises(ValueError, match="Cannot write"):
        save_predictions(table, prepare(table, "y", "x", 1), [0.5] * 100, tmp_path / "out.csv")
    assert not contents(tmp_path)
