"""`logreg present`: the course as live slides."""

import argparse
import asyncio
import os
import secrets
import signal
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from urllib.parse import quote

from tornado.httpserver import HTTPServer

from ..page.slidepage import address
from .server import LOOPBACK, Course, application, listen


def present(lessons: list[Path], first: Path | None, others: list[str]) -> None:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--port", type=int)
    parser.add_argument("--no-browser", action="store_true")
    options, unknown = parser.parse_known_args(others)
    if unknown:
        raise ValueError(f"There is no option {unknown[0]}. See logreg present --help.")
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(lessons, first or lessons[0], options.port, not options.no_browser))


async def _serve(lessons: list[Path], first: Path, port: int | None, opens_browser: bool) -> None:
    [listener] = listen(port)
    port = listener.getsockname()[1]
    course = Course(lessons, os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24), port)
    opening = course.decks()[lessons.index(first)].lesson
    HTTPServer(application(course)).add_socket(listener)

    # Being told to stop ends the workers as Ctrl+C does.
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stopped.set))

    url = f"http://{LOOPBACK}:{port}{address(opening)}?token="
    print(f"The slides are at {url}{quote(course.token, safe='')}")
    print("Press Ctrl+C to stop.", flush=True)
    if opens_browser:  # In a thread, since some browsers return only when they are closed.
        Thread(target=webbrowser.open, args=[url + course.new_ticket()], daemon=True).start()
    await stopped.wait()
