"""The examples in the manual and the homework's solutions run, and their asserts hold."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, scope = page.read_text(encoding="utf-8"), {}
    is_a_notebook = page.name == "adapting.md"  # browser/test_site_adapted.py follows that page.
    for example in [] if is_a_notebook else re.findall(r"```python\n(.*?)```", text, re.S):
        exec(example, scope)
    for target, anchor in re.findall(r"\]\((?!http|#)([^)#]+)#?([^)]*)", text):
        assert (page.parent / target).exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.M)
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in anchors, anchor  # as GitHub makes them
