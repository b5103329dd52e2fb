"""The scripts, styles and fonts that pages load."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
STATIC = "pages/static"
KINDS = ["js", "mjs", "css", "svg", "woff2"]


def assets() -> dict[str, Path]:
    """Each file by its path in the package. Served under those paths, they find each other."""
    found = (file for kind in KINDS for file in PACKAGE.rglob(f"*.{kind}"))
    return {file.relative_to(PACKAGE).as_posix(): file for file in sorted(found)}
