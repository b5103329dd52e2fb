"""axe-core's rules for WCAG 2.2 AA, run on a page."""

import shutil
import subprocess
import tarfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

PACKAGE = "axe-core@4.14.2"
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


@cache
def _script():
    if not (npm := shutil.which("npm")):
        pytest.skip("axe-core is fetched with npm, which was not found.")
    with TemporaryDirectory() as folder:
        subprocess.run([npm, "pack", PACKAGE], cwd=folder, check=True, capture_output=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            return archive.extractfile("package/axe.min.js").read().decode()


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(content=_script())
    options = {"runOnly": RULES, "resultTypes": ["violations"], "preload": False}
    found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    return [(rule["id"], node["html"][:90]) for rule in found for node in rule["nodes"][:2]]
