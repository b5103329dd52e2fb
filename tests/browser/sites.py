"""Fixtures for the tests of the exported site."""

import os
import pickle
from pathlib import Path
from unittest.mock import patch

import pytest

from logreg_cli.command import main
from logreg_cli.export import packs
from logreg_cli.export.pyodide import download
from tests.sample_lesson import NAME, write_sample
from tools import static_site
from tools.browser import SCREEN

__all__ = ["publish", "runtime", "sample", "sites", "visit"]


@pytest.fixture(scope="session")
def runtime():
    if folder := os.environ.get("LOGREG_PYODIDE"):
        return Path(folder)
    try:
        return download().folder
    except ValueError:
        pytest.skip("Pyodide could not be downloaded, and LOGREG_PYODIDE names no copy of it.")


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    """A static host. Each site is under a sub-path of it."""
    with static_site.host(tmp_path_factory.mktemp("sites")) as server:
        yield server


@pytest.fixture(scope="session")
def publish(sites, runtime, tmp_path_factory, worker_id):
    """Export the sample lesson, with the given changes, and return the address of its page."""
    own = tmp_path_factory.getbasetemp()
    kept, rehearse = (own if worker_id == "master" else own.parent) / "rehearsal", packs._rehearse

    def rehearse_once(*arguments):
        """Every edition of the sample opens the same files, in each process of this run."""
        if not kept.exists():
            (own / "partial").write_bytes(pickle.dumps(rehearse(*arguments)))
            (own / "partial").replace(kept)
        return pickle.loads(kept.read_bytes())

    def publish(site, **changes):
        source = write_sample(tmp_path_factory.mktemp("source"), **changes).parent
        write_sample(source, "03_the_threshold", title="md:# 3 · The next")
        options = ["--from", str(source), "--pyodide", str(runtime)]
        with patch.object(packs, "_rehearse", rehearse_once):
            main(["export", str(sites.folder / site), *options])
        return f"{sites.url}{site}/{NAME}.html"

    return publish


@pytest.fixture(scope="session")
def sample(publish):
    return publish("sample")


@pytest.fixture
def visit(browser, sites):
    """Open a page in one learner's browser, which must ask no other host and raise no error."""
    contexts, problems = [], []

    def note_request(request):
        if not request.url.startswith((sites.url, "blob:", "data:", "file:")):
            problems.append(request.url)
        if request.method != "GET":
            problems.append(f"{request.method} {request.url}")

    def visit(url, script="", gigabytes=2, **options):
        """With so little memory, a page starts no Python for the next lesson."""
        if not contexts:
            contexts.append(browser.new_context(**{"viewport": SCREEN, **options}))
            memory = f"Object.defineProperty(navigator, 'deviceMemory', {{value: {gigabytes}}})"
            contexts[0].add_init_script(f"{memory};{script}")
            contexts[0].on("request", note_request)
            contexts[0].on("weberror", lambda event: problems.append(event.error))
        return static_site.LessonPage(contexts[0].new_page(), url)

    sites.served.clear()
    yield visit
    sites.refused.clear()
    for context in contexts:
        context.close()
    assert not problems


def archives_fetched(sites):
    return [Path(path).name for path, _ in sites.served if path.endswith((".whl", ".zip"))]
