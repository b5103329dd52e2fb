"""Fetching Pyodide, from a server on loopback that holds a mock release."""

import hashlib
import json
from dataclasses import replace

import pytest

from logreg_cli.command import main
from logreg_cli.export import pyodide
from logreg_cli.export.pyodide import ENGINE, LOCK, STDLIB, Release, download, local_copy
from tests.sample_lesson import write_sample
from tools.static_site import host

DEPENDS = {
    "numpy": [],
    "matplotlib": ["numpy", "python_dateutil"],
    "python-dateutil": [],
    "pandas": ["numpy"],
    "python-calamine": [],
    "charset-normalizer": [],
    "scikit-learn": ["numpy", "joblib"],
    "joblib": [],
    "unrelated": [],
}


@pytest.fixture
def server(tmp_path):
    def publish(name, content):
        (tmp_path / "release").mkdir(exist_ok=True)
        (tmp_path / "release" / name).write_text(content)
        return hashlib.sha256(content.encode()).hexdigest()

    packages = {
        name: {"file_name": f"{name}.whl", "sha256": publish(f"{name}.whl", name), "depends": needs}
        for name, needs in DEPENDS.items()
    }
    lock = json.dumps({"info": {"python": "3.14.2"}, "packages": packages})
    hashes = {name: publish(name, name) for name in [STDLIB, *ENGINE]} | {LOCK: publish(LOCK, lock)}
    with host(tmp_path / "release") as running:
        running.release = Release(running.url, hashes, running.url, newer={})
        yield running


def test_what_is_needed_is_fetched_once_and_a_damaged_file_again(server, tmp_path):
    cache = tmp_path / "cache"
    found = download(server.release, cache)
    assert {wheel.stem for wheel in cache.glob("*.whl")} == set(DEPENDS) - {"unrelated"}
    depends = {name: about["depends"] for name, about in found.optional_lock()["packages"].items()}
    assert depends == {"scikit-learn": ["joblib"], "joblib": []}

    server.served.clear()
    (cache / "numpy.whl").write_text("num")
    download(server.release, cache)
    assert server.served == [("/numpy.whl", 5)]


def test_a_newer_wheel_takes_the_place_of_pyodides_own(server, tmp_path, monkeypatch):
    monkeypatch.setattr(pyodide, "user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    wheel = server.folder / "python_calamine-9-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
    newer = {"python-calamine": (wheel.name, hashlib.sha256(b"newer").hexdigest())}
    with pytest.raises(ValueError, match=f"pip could not fetch {wheel.name} .*--pyodide"):
        local_copy(server.folder, replace(server.release, newer=newer))
    wheel.write_bytes(b"newer")
    found = local_copy(server.folder, replace(server.release, newer=newer))
    assert found.wheel("python-calamine") == wheel and wheel in found.wheel_hashes()


@pytest.mark.parametrize("name", [LOCK, "pyodide.asm.wasm", "joblib.whl"])
def test_a_file_with_the_wrong_hash_is_not_kept(server, tmp_path, name):
    (server.folder / name).write_text("tampered")
    with pytest.raises(ValueError, match=f"{name} has the wrong hash"):
        download(server.release, tmp_path / "cache")
    assert not (tmp_path / "cache" / name).exists()


def test_a_failed_download_says_so_and_leaves_the_earlier_export(server, tmp_path, monkeypatch):
    command = ["export", str(tmp_path / "site"), "--from", str(write_sample(tmp_path).parent)]
    main(command)
    files = [path for path in (tmp_path / "site").rglob("*") if path.is_file()]
    before = [path.read_bytes() for path in files]
    release = replace(server.release, package_address=f"{server.url}gone/")
    monkeypatch.setattr(
        "logreg_cli.export.exporting.download", lambda: download(release, tmp_path / "c")
    )
    with pytest.raises(SystemExit, match="Could not fetch .*gone/.*whl .*--pyodide FOLDER"):
        main([*command, "--live"])
    assert [path.read_bytes() for path in files] == before


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("pyodide.mjs", None, f"not a copy of Pyodide {pyodide.VERSION}: it has no pyodide.mjs"),
        ("numpy.whl", None, "numpy.whl is missing"),
        ("numpy.whl", "other", "numpy.whl is missing, or is not the file"),
        (LOCK, "<html>", "not Pyodide's lock file"),
        (LOCK, '{"info": {"python": "3.12.7"}, "packages": {}}', "has Python 3.12.7"),
        (LOCK, '{"info": {"python": "3.14.2"}, "packages": {}}', "lacks"),
    ],
)
def test_a_faulty_local_copy_is_refused(server, name, content, message):
    (server.folder / name).unlink()
    if content:
        (server.folder / name).write_text(content)
    with pytest.raises(ValueError, match=message):
        local_copy(server.folder, server.release)
