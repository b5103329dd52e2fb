import shutil

import pytest

from tests.browser.sites import *  # noqa: F403
from tools import browser as driver


@pytest.fixture(scope="package")
def browser():
    with driver.chromium(driver.LIGHTEST) as found:
        yield found


def pytest_runtest_setup(item):
    if not driver.has_browser():
        pytest.skip("No Chrome, Edge or Chromium was found, so the browser tests were skipped.")


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    """JupyterLab on a copy of the lessons, far from the checkout."""
    folder = tmp_path_factory.mktemp("lessons")
    for lesson in driver.LESSONS:
        shutil.copy(lesson, folder)
    with driver.jupyter(folder) as server:
        yield server


@pytest.fixture(scope="package")
def tabs():
    """An open JupyterLab for each density of screen. Loading one takes longer than most tests."""
    return {}


@pytest.fixture
def run(browser, lab, tabs, request):
    """Open a lesson by its number, or a new notebook of the given cells, and run it all."""
    failures = request.session.testsfailed

    def run(*cells, density=1):
        if isinstance(cells[0], int):
            name = driver.LESSONS[cells[0]].name
        else:
            name = driver.write_notebook(lab.folder / f"{request.node.name}.ipynb", *cells)
        if density in tabs:
            tabs[density].replace(name)
        else:
            tabs[density] = driver.open_notebook(browser, lab, name, density)
        tabs[density].run_all()
        return tabs[density]

    yield run
    while tabs and request.session.testsfailed > failures:  # It may have left a dialog open.
        tabs.popitem()[1].page.context.close()
