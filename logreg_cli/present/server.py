"""Serves the pages to whoever has the token, and runs a worker for each open one."""

import asyncio
import errno
import mimetypes
import re
import secrets
import socket
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tornado import netutil, web, websocket

from ..lessons import Course, read_course
from ..page.deck import Deck, cut
from ..page.lesson import read_lesson
from ..page.site import site_files

LOOPBACK = "127.0.0.1"
LONGEST_REPLY = 2**31  # bytes
PORTS = range(8866, 8966)
MEDIA = re.compile(r".+\.(png|jpe?g|gif|svg|webp|avif|mp4|webm|mp3|pdf)", re.IGNORECASE)
# Python's own list, since Windows may have .js on record as plain text, which browsers refuse.
TYPES = mimetypes.MimeTypes()


class Site:
    """What the handlers share."""

    def __init__(self, folder: Path, token: str, port: int) -> None:
        self.folder, self.token = folder, token
        self.cookie = f"logreg-slides-{port}"  # Browsers share a host's cookies among its ports.
        self._ticket: str | None = None

    def files(self) -> dict[str, bytes | ValueError]:
        """As the notebooks are now, so that reloading a page shows an edit."""
        course = read_course(self.folder)
        return _files(course, *((path, path.stat().st_mtime_ns) for path in course.lessons))

    def new_ticket(self) -> str:
        """A token that works once. The machine's other users can read a browser's command line."""
        self._ticket = secrets.token_hex(24)
        return self._ticket

    def admits(self, given: str) -> bool:
        if self._ticket and _same(given, self._ticket):
            self._ticket = None
            return True
        return _same(given, self.token)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


@lru_cache(maxsize=1)
def _files(course: Course, *lessons: tuple[Path, int]) -> dict[str, bytes | ValueError]:
    """A lesson that cannot be read has its problem in place of its page."""
    decks, problems = [], {}
    for path, changed in lessons:
        try:
            decks.append(_deck(path, changed))
        except ValueError as problem:
            problems[f"{path.stem}.html"] = problem
    files = site_files(course, decks, lambda lesson: {"isLocal": True}) if decks else {}
    return {**files, **problems}


@lru_cache(maxsize=128)
def _deck(path: Path, changed: int) -> Deck:
    return cut(read_lesson(path))


def listen(port: int | None) -> list[socket.socket]:
    """On the given port, or else on the next free one."""
    if port is not None and not 0 <= port <= 65535:
        raise ValueError(f"There is no port {port}. Give a number up to 65535.")
    for candidate in PORTS if port is None else [port]:
        try:
            return netutil.bind_sockets(candidate, LOOPBACK)
        except OSError as problem:
            if problem.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    tried = f"Ports {PORTS[0]} to {PORTS[-1]} are" if port is None else f"Port {port} is"
    raise ValueError(f"{tried} taken. Choose another with --port.")


def application(site: Site) -> web.Application:
    routes: list[Any] = [
        (r"/_python", Python),
        (r"/(.*)", File, {"path": str(site.folder)}),
    ]
    # Tornado would log refused addresses, and the token with them.
    return web.Application(
        routes,
        site=site,
        session=secrets.token_hex(24),
        log_function=lambda handler: None,
    )


class Guarded(web.RequestHandler):
    @property
    def site(self) -> Site:
        return self.settings["site"]

    def prepare(self) -> None:
        session = self.settings["session"]
        if self.site.admits(self.get_query_argument("token", "")):
            self.set_cookie(self.site.cookie, session, httponly=True, samesite="Lax")
        elif not _same(self.get_cookie(self.site.cookie) or "", session):
            self.refuse(403, "Open the address that `logreg present` printed, with its token.")

    def refuse(self, status: int, reason: str) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        raise web.Finish(reason)


class File(Guarded, web.StaticFileHandler):
    """One of the site's own files, or else a picture or the like from the lessons' folder."""

    async def get(self, path: str, include_body: bool = True) -> None:
        if self.get_query_argument("token", ""):  # The room is not to read it off the screen.
            return self.redirect(f"/{quote(Path(path).name)}")
        self.set_header("Cache-Control", "no-cache")
        try:
            content = self.site.files().get(name := path or "index.html")
        except (OSError, ValueError) as problem:
            return self.refuse(500, str(problem))
        if isinstance(content, ValueError):
            return self.refuse(500, str(content))
        if content is None and (
            MEDIA.fullmatch(path) or path in read_course(self.site.folder).files
        ):
            return await super().get(path, include_body)
        if content is None:
            return self.refuse(404, f"There is no lesson {path} in {self.site.folder}.")
        self.set_header("Content-Type", TYPES.guess_type(name)[0] or "application/octet-stream")
        self.write(content)

    def compute_etag(self) -> None:
        """Tornado would keep a file's first hash for good."""


class Python(Guarded, websocket.WebSocketHandler):
    """Passes lines between a page and its worker. Tornado refuses pages of other origins."""

    _relay: asyncio.Task[None] | None = None
    _is_ending = False

    async def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        command = [sys.executable, "-m", "logreg_cli.python.worker", str(self.site.folder)]
        self._worker = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, limit=LONGEST_REPLY
        )
        self._relay = asyncio.create_task(self._pass_on_replies())
        if self.ws_connection is None:  # The page went away while its worker was starting.
            self.on_close()

    def on_message(self, message: str | bytes) -> None:
        # No waiting for a busy worker here, or we would not see the page close.
        if self._worker.stdin and isinstance(message, str):
            self._worker.stdin.write(f"{message}\n".encode())

    def on_close(self) -> None:
        if self._relay:
            self._end_worker()

    def _end_worker(self) -> None:
        # Killing one that has just ended would take its exit status from asyncio, which complains.
        if not self._is_ending:
            self._is_ending = True
            with suppress(ProcessLookupError):
                self._worker.kill()

    async def _pass_on_replies(self) -> None:
        replies = self._worker.stdout
        assert replies
        try:
            async for line in replies:
                await self.write_message(line)
            self._is_ending = True
        except websocket.WebSocketClosedError:
            pass
        finally:  # Also when the server stops, which cancels this task.
            self._end_worker()
            self.close()
            await self._worker.communicate()
