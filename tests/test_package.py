"""What the package promises to editors, to pip, and to the authors of its data."""

import ast
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import logreg_lib
from logreg_lib import datasets

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for file in ROOT.glob("logreg_*/**/*.py")
}


def test_editors_see_exactly_the_names_that_exist():
    tree = ast.parse(Path(logreg_lib.__file__).read_text(encoding="utf-8"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and node.level]
    assert sorted(name.name for node in imports for name in node.names) == logreg_lib.__all__
    assert all(hasattr(logreg_lib, name) for name in logreg_lib.__all__)
    assert not hasattr(logreg_lib, "explor")


@pytest.mark.exhaustive
def test_mypy_knows_each_signature_and_rejects_a_misspelling(tmp_path):
    lines = [f"reveal_type(lib.{name})" for name in logreg_lib.__all__]
    program = tmp_path / "program.py"
    program.write_text("\n".join(["import logreg_lib as lib", *lines, "lib.explor"]))
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", program]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert report.count("Revealed type") == len(lines) and 'type is "Any"' not in report
    assert report.count("error:") == 1 and 'has no attribute "explor"' in report


def test_no_requirement_rules_out_a_version_that_colab_has():
    lines = (ROOT / ".ci" / "oldest.txt").read_text().splitlines()
    oldest = dict(line.replace("*", "0").split("==") for line in lines if "==" in line)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    shared = [need for need in map(Requirement, project["dependencies"]) if need.name in oldest]
    assert len(shared) >= 8
    assert not [need for need in shared if oldest[need.name] not in need.specifier]


def test_every_data_file_has_its_credit_beside_it():
    folder = datasets.path("iris").parent
    notice = (folder / "NOTICE.md").read_text(encoding="utf-8")
    assert not [file.name for file in folder.glob("*.csv") if f"`{file.name}`" not in notice]


# Each may import those before it, and none after it.
LAYERS = [
    "files inputs formatting advice",
    "model features metrics splits geometry datasets",
    "solver",
    "descent",
    "tables",
    "plots live",
    "figures",
    "exercises",
    "workbench",
]


def imported_by(file):
    """The project's modules that a file imports, even inside a function."""
    package = ".".join(file.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (
                f"{base}.{n.name}" if f"{base}.{n.name}" in MODULES else base for n in node.names
            )


def test_imports_run_one_way():
    graph = {name: set(imported_by(file)) & MODULES.keys() for name, file in MODULES.items()}
    TopologicalSorter(graph).prepare()  # It raises at a circle.
    layer = {part: number for number, parts in enumerate(LAYERS) for part in parts.split()}
    for name, imported in graph.items():
        if name.startswith("logreg_lib."):
            for other in imported:
                assert other.startswith("logreg_lib."), (name, other)
                assert layer[other.split(".")[1]] <= layer[name.split(".")[1]], (name, other)


def test_the_math_and_the_tables_load_nothing_that_draws():
    program = """
import sys, logreg_lib
logreg_lib.fit([[1, 0], [1, 1]], [0, 1], l2=1)
print("pandas" in sys.modules)
logreg_lib.read_table(b"x,y\\n1,0")
print("pandas" in sys.modules, "matplotlib" in sys.modules, "logreg_cli" in sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True)
    assert loaded.stdout.split() == [b"False", b"True", b"False", b"False"], loaded.stderr
