"""The links within a course: from notebooks to their pages, and those that lead nowhere."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup

from ..lessons import Course, lessons_in
from .deck import Deck


def linked_articles(course: Course, decks: list[Deck]) -> Iterator[tuple[str, list[str]]]:
    """Each deck's article with its links resolved, and what is wrong with those that are dead."""
    soups = {deck.lesson.name: BeautifulSoup(deck.article, "html.parser") for deck in decks}
    # A lesson's id is the name that it first had, so links to it outlast a rename.
    names = {deck.lesson.id: deck.lesson.name for deck in decks} | {name: name for name in soups}
    left_out = {path.stem for path in [*course.passed_over, *lessons_in(None)]}
    for own, soup in soups.items():
        dead = []
        for node in soup.select("[data-cell] a[href], .prose-cell [src]"):
            url = urlsplit(str(node.get("href") or node.get("src") or ""))
            path, heading = PurePosixPath(unquote(url.path)), unquote(url.fragment)
            if url.scheme or url.netloc or str(path) in (*course.files, "index.html"):
                continue
            stem = str(path.with_suffix("")) if path.suffix in (".ipynb", ".html") else url.path
            target, heading = names.get(stem or own), heading.replace("cell-id=", "cell-")
            if target and (not heading or soups[target].find(id=heading)):
                node["href"] = quote(f"{target}.html") + (heading and f"#{quote(heading)}")
            elif not target and stem in left_out:
                node.unwrap()
            else:
                cell = next(p["data-cell"] for p in node.parents if p.has_attr("data-cell"))
                dead.append(f"{own}, cell {cell}: the link to {url.geturl()} leads nowhere.")
        yield str(soup), dead
