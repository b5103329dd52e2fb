"""course.toml, and what an export refuses or tells. browser/test_adapting.py follows the manual."""

import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup

from logreg_cli.lessons import ORIGINALS, find_lesson, read_course
from tests.sample_lesson import NAME, write_sample
from tests.test_export import contents, export


def settings(folder, lessons, files=(), more=""):
    text = f"{more}\nfiles = {list(files)}\n[[path]]\nname = '<One>'\nlessons = {list(lessons)}"
    (folder / "course.toml").write_text(text, encoding="utf-8")


def page(site, name):
    return BeautifulSoup((site / f"{name}.html").read_text(encoding="utf-8"), "html.parser")


def refusal(source, site):
    with pytest.raises(SystemExit) as stopped:
        export(source, site)
    return str(stopped.value)


def test_our_course_lists_every_notebook():
    assert read_course(None).passed_over == []


def test_lessons_are_dropped_reordered_and_renamed_with_no_other_edit(tmp_path, capsys):
    source, site = shutil.copytree(ORIGINALS, tmp_path / "source"), tmp_path / "site"
    find_lesson("1", source).rename(source / "why not a line?.ipynb")
    kept = ["02_the_sigmoid.ipynb", "why not a line?.ipynb", "00_start_here.ipynb"]
    settings(source, kept, more="title = 'Mine <b>'\nlanguage = 'de'")
    export(source, site)
    start, index = page(site, "00_start_here"), page(site, "index")
    links = {a.get_text(): a["href"] for a in start.select("[data-cell=map] a")}
    assert links == {
        "1 · Linear regression fails": "why%20not%20a%20line%3F.html",
        "2 · The sigmoid": "02_the_sigmoid.html",
    }
    assert "3 · The threshold" in start.select_one("[data-cell=map]").get_text()
    assert page(site, "02_the_sigmoid").select_one("a.next")["href"].startswith("why")
    assert (index.h1.get_text(), index.h2.get_text(), start.html["lang"]) == (
        "Mine <b>",
        "<One>",
        "de",
    )
    assert {node.get("translate") for node in start.select("math, code, pre")} == {"no"}
    assert "Passed over: 03_the_threshold.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize("link", ["[x](nowhere.ipynb)", "![x](photo.png)", "[x](#No-heading)"])
def test_a_dead_link_stops_the_export_and_leaves_the_site(tmp_path, link):
    source, site = write_sample(tmp_path / "source").parent, tmp_path / "site"
    export(source, site)
    before = contents(site)
    (source / "photo.png").write_bytes(b"not listed")
    write_sample(source, why=f"md:{link}")
    assert f"{NAME}, cell why: the link to" in refusal(source, site)
    assert contents(site) == before


def test_only_listed_files_are_published(tmp_path, capsys):
    source = write_sample(tmp_path / "source", why="md:[Data](data/my%20loans.csv)").parent
    (source / "data").mkdir()
    for name in ["data/my loans.csv", "grades.csv"]:
        (source / name).write_text("a,b")
    settings(source, [f"{NAME}.ipynb"], ["data/my loans.csv"])
    export(source, tmp_path / "site")
    assert [path.name for path in (tmp_path / "site").rglob("*.csv")] == ["my loans.csv"]
    assert "\n  data/my loans.csv\n" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["../secret.txt", "link.txt", "linked/secret.txt", "absolute"])
def test_nothing_from_outside_the_folder_is_published(tmp_path, name):
    source = write_sample(tmp_path / "source").parent
    (secret := tmp_path / "secret.txt").write_text("secret")
    (source / "link.txt").symlink_to(secret)
    (source / "linked").symlink_to(tmp_path)
    settings(source, [f"{NAME}.ipynb"], [name.replace("absolute", str(secret))])
    assert "leads outside" in refusal(source, tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_with_no_list_a_linked_notebook_is_not_published_either(tmp_path):
    (source := tmp_path / "source").mkdir()
    (source / f"{NAME}.ipynb").symlink_to(write_sample(tmp_path))
    assert "leads outside" in refusal(source, tmp_path / "site")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = Mine", "course.toml: Invalid value"),
        ("titel = 'Mine'", "'titel' is not one of title"),
        ("files = 'a.csv'", "files must be a list"),
        ("[[path]]\nlessons = ['gone.ipynb']", "no file 'gone.ipynb'"),
        (f"[[path]]\nlessons = ['{NAME}.ipynb', '{NAME}.ipynb']", "listed twice"),
        ("files = ['index.html']", "Rename yours"),
    ],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, text, message):
    write_sample(tmp_path)
    (tmp_path / "index.html").write_text("")
    (tmp_path / "course.toml").write_text(text)
    assert message in refusal(tmp_path, tmp_path / "site")


def test_a_saved_error_stops_the_export_unless_it_is_meant(tmp_path):
    notebook = nbformat.read(path := write_sample(tmp_path), as_version=4)
    (cell,) = [cell for cell in notebook.cells if cell.id == "free"]
    cell.outputs = [nbformat.v4.new_output("error", ename="KeyError", evalue="x", traceback=[])]
    nbformat.write(notebook, path)
    assert f"{NAME}, cell free: it was saved with KeyError" in refusal(tmp_path, tmp_path / "site")
    cell.metadata.tags.append("raises-exception")
    nbformat.write(notebook, path)
    export(tmp_path, tmp_path / "site")


def test_a_homework_with_its_solutions_and_a_copied_id_are_refused(tmp_path):
    shutil.copy(ORIGINALS.parent / "homework/source/core/homework.ipynb", tmp_path / "01_hw.ipynb")
    for name in ["02_a.ipynb", "03_b.ipynb"]:
        shutil.copy(find_lesson("3", None), tmp_path / name)
    message = refusal(tmp_path, tmp_path / "site")
    assert "01_hw.ipynb holds a homework's solutions" in message and "03_b has the id of" in message


@pytest.mark.parametrize(
    ("changes", "doubt"),
    [
        ({"guess": "md:**Predict.** Which?\n\n* **A.** Up.\n* B. Down."}, ""),
        ({"guess": "md:**Predict.** Which? A, up, or B, down?"}, "guess: this question has no"),
        ({"why": "md:**A.** It doubles."}, "guess: no <details> block"),
        ({"title": "md:Which?\n\n- A. Up.\n- B. Down."}, "title: it has options"),
    ],
)
def test_what_only_looks_like_a_question_is_told(tmp_path, capsys, changes, doubt):
    export(write_sample(tmp_path, **changes).parent, tmp_path / "site")
    told = capsys.readouterr().out
    assert f"cell {doubt}" in told if doubt else "cell" not in told.replace(str(tmp_path), "")
