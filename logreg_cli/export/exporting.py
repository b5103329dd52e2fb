"""`logreg export`: the course as a static site, which with --live runs Python in the browser."""

import hashlib
from importlib.metadata import distribution
from pathlib import Path

from ..page.assets import PACKAGE, STATIC, assets
from ..page.lesson import read_course
from ..page.site import Pages
from . import packs
from .folder import refuse_if_in_the_way, write_site
from .pyodide import download, local_copy


def export(
    lessons: list[Path], folder: Path, live: bool = False, pyodide: Path | None = None
) -> None:
    course = read_course(lessons)
    refuse_if_in_the_way(folder, ["index.html", *(f"{lesson.name}.html" for lesson in course)])

    shipped = {name: file.read_bytes() for name, file in assets().items() if _is_for_site(name)}
    # Named after their content, so that no browser mixes the scripts of two editions.
    prefix = f"assets/{hashlib.sha256(b''.join(shipped.values())).hexdigest()[:10]}"
    files = {f"{prefix}/{name}": content for name, content in shipped.items()}
    licenses, runtime = _own_licenses(), None
    if live:
        python = local_copy(pyodide) if pyodide else download()
        runtime = packs.build_runtime(course, python)
        files |= runtime.files
        licenses.append(packs.licenses(python))
    # The mark at its start tells browsers that the text is UTF-8.
    files["licenses.txt"] = "\n\n".join(licenses).encode("utf-8-sig")
    write_site(folder, files | Pages(course, prefix, runtime).files)

    if live:
        print(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{folder}"')
    else:
        print(f"Open {folder / 'index.html'}")


def _is_for_site(asset: str) -> bool:
    return not asset.startswith(("slides/", "cli/", "pages/site/", "live/jupyter"))


def _own_licenses() -> list[str]:
    files = {"The data": "data/NOTICE.md", "The GPL": "data/GPL-2.0.txt"}
    files["The editor and the fonts"] = f"{STATIC}/vendor/LICENSES.txt"
    texts = {title: (PACKAGE / name).read_text(encoding="utf-8") for title, name in files.items()}
    own = distribution("logreg-lib").read_text("licenses/LICENSE")
    return [f"==== {title}\n\n{text}" for title, text in {"The course": own, **texts}.items()]
