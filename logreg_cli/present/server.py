"""Serves the decks to whoever has the token, and runs a worker for each open one."""

import asyncio
import errno
import secrets
import socket
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from tornado import netutil, web, websocket

from ..page.assets import PACKAGE, assets
from ..page.deck import Deck, cut
from ..page.lesson import read_lesson
from ..page.slidepage import ASSETS, address, page
from ..python.parcels import LENGTH, with_length

LOOPBACK = "127.0.0.1"
PORTS = range(8866, 8966)
MEDIA = "png|jpe?g|gif|svg|webp|avif|mp4|webm|mp3|pdf"


class Course:
    """What the handlers share."""

    def __init__(self, lessons: list[Path], token: str, port: int) -> None:
        self.lessons, self.token = lessons, token
        self.folder = lessons[0].resolve().parent
        self.cookie = f"logreg-slides-{port}"  # Browsers share a host's cookies among its ports.
        self._ticket: str | None = None

    def decks(self) -> list[Deck]:
        """As the notebooks are now, so that reloading a page shows an edit."""
        return [_deck(path, path.stat().st_mtime_ns) for path in self.lessons]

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


def application(course: Course) -> web.Application:
    routes: list[Any] = [
        (r"/(?:([^/]+)\.html)?", DeckPage),
        (r"/_python", Python),
        (rf"{ASSETS}/(.+)", Asset, {"path": str(PACKAGE)}),
        (rf"/(.+\.(?i:{MEDIA}))", File, {"path": str(course.folder)}),
    ]
    # Tornado would log refused addresses, and the token with them.
    return web.Application(
        routes,
        course=course,
        session=secrets.token_hex(24),
        assets=set(assets()),
        log_function=lambda handler: None,
    )


class Guarded(web.RequestHandler):
    @property
    def course(self) -> Course:
        return self.settings["course"]

    def prepare(self) -> None:
        session = self.settings["session"]
        if self.course.admits(self.get_query_argument("token", "")):
            self.set_cookie(self.course.cookie, session, httponly=True, samesite="Lax")
        elif not _same(self.get_cookie(self.course.cookie) or "", session):
            self.refuse(403, "Open the address that `logreg present` printed, with its token.")

    def refuse(self, status: int, reason: str) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        raise web.Finish(reason)


class DeckPage(Guarded):
    def get(self, name: str | None) -> None:
        try:
            decks = self.course.decks()
        except (OSError, ValueError) as problem:
            return self.refuse(500, str(problem))
        deck = next((deck for deck in decks if name in (deck.lesson.name, None)), None)
        if deck is None:
            return self.refuse(404, f"There is no lesson {name} in {self.course.folder}.")
        if name is None or self.request.query:  # The room is not to read the token off the screen.
            return self.redirect(address(deck.lesson))
        self.set_header("Cache-Control", "no-store")
        self.write(page(deck, decks))


class File(Guarded, web.StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")


class Asset(File):
    def validate_absolute_path(self, root: str, absolute_path: str) -> str | None:
        if self.path_args[0] not in self.settings["assets"]:
            raise web.HTTPError(404)
        return super().validate_absolute_path(root, absolute_path)

    def get_content_type(self) -> str:
        # Windows may have .js on record as plain text, which browsers refuse to run.
        is_script = self.path_args[0].endswith("js")
        return "text/javascript" if is_script else super().get_content_type()


class Python(Guarded, websocket.WebSocketHandler):
    """Passes parcels between a page and its worker. Tornado refuses pages of other origins."""

    _relay: asyncio.Task[None] | None = None
    _is_ending = False

    async def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        command = [sys.executable, "-m", f"{__package__}.worker", str(self.course.folder)]
        self._worker = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
        self._relay = asyncio.create_task(self._pass_on_replies())
        if self.ws_connection is None:  # The page went away while its worker was starting.
            self.on_close()

    def on_message(self, message: str | bytes) -> None:
        # No waiting for a busy worker here, or we would not see the page close.
        if self._worker.stdin and isinstance(message, bytes):
            self._worker.stdin.write(with_length(message))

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
            while True:
                [size] = LENGTH.unpack(await replies.readexactly(LENGTH.size))
                await self.write_message(await replies.readexactly(size), binary=True)
        except asyncio.IncompleteReadError:
            self._is_ending = True
        except websocket.WebSocketClosedError:
            pass
        finally:  # Also when the server stops, which cancels this task.
            self._end_worker()
            self.close()
            await self._worker.communicate()
