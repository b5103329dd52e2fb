"""`logreg present`: the course as live slides."""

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

from ..page.lesson import read_lesson
from ..page.site import address
from .server import LOOPBACK, Site, application, listen


def present(first: Path, port: int | None, opens_browser: bool) -> None:
    """Serve the lessons in the folder of `first`."""
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(first, port, opens_browser))


async def _serve(first: Path, port: int | None, opens_browser: bool) -> None:
    opening, [listener] = read_lesson(first), listen(port)
    port = listener.getsockname()[1]
    site = Site(first.parent, os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24), port)
    HTTPServer(application(site)).add_socket(listener)

    # Ctrl+C is named outright, since a shell's background job starts with it ignored.
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: loop.call_soon_threadsafe(stopped.set))

    url = f"http://{LOOPBACK}:{port}/{address(opening)}?token="
    print(f"The slides are at {url}{quote(site.token, safe='')}")
    print("Press Ctrl+C to stop.", flush=True)
    if opens_browser:  # In a thread, since some browsers return only when they are closed.
        Thread(target=webbrowser.open, args=[url + site.new_ticket()], daemon=True).start()
    await stopped.wait()
