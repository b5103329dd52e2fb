"""Serve a folder on loopback as a static host would, and drive a lesson's page in a browser.

The site's tests and its benchmark both go through here.
"""

import gzip
import mimetypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Locator, Page

from tools.browser import PATIENCE, Explorer

# As on GitHub Pages, text and WebAssembly are compressed on the way, and archives are not.
COMPRESSED = {".html", ".css", ".js", ".mjs", ".json", ".ipynb", ".svg", ".txt", ".wasm"}
# A stock nginx does not know .mjs.
TYPES = {suffix: kind for suffix, kind in mimetypes.types_map.items() if suffix != ".mjs"}
CHUNK = 16_384


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path, compress: bool) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.compress = folder, compress
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.megabits: float | None = None
        """A second's worth, shared by all requests. Browsers do not throttle their workers."""
        self.extra_types: dict[str, str] = {}
        self.refused: list[str] = []
        """The endings of paths that get status 404."""
        self.served: list[tuple[str, int]] = []
        """The path and the size of each answer."""
        self._line, self._free_at = threading.Lock(), 0.0

    def wait_for_the_line(self, size: int) -> None:
        if self.megabits:
            with self._line:
                self._free_at = max(self._free_at, time.monotonic() - 0.005)
                self._free_at = arrival = self._free_at + size * 8e-6 / self.megabits
            time.sleep(max(0, arrival - time.monotonic()))


class Handler(BaseHTTPRequestHandler):
    server: Host
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        file = self.server.folder / path[1:] / ("index.html" if path.endswith("/") else "")
        if ".." in path or not file.is_file() or path.endswith(tuple(self.server.refused)):
            return self.send_error(404)
        compressed = self.server.compress and file.suffix in COMPRESSED
        content = gzipped(file.read_bytes()) if compressed else file.read_bytes()
        self.send_response(200)
        kind = (TYPES | self.server.extra_types).get(file.suffix)
        self.send_header("Content-Type", kind or "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache" if file.suffix == ".html" else "max-age=600")
        if compressed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.server.served.append((path, len(content)))
        with suppress(ConnectionError):
            for start in range(0, len(content), CHUNK):
                self.server.wait_for_the_line(min(CHUNK, len(content) - start))
                self.wfile.write(content[start : start + CHUNK])

    def log_message(self, format: str, *args: object) -> None:
        pass


@cache
def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)


@contextmanager
def host(folder: Path, compress: bool = False) -> Iterator[Host]:
    with Host(folder, compress) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class LessonPage:
    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(url)

    def finish(self) -> None:
        """Wait until Python has run every cell that is due."""
        self.page.wait_for_selector(".status:is([data-finished=true], [data-state=off])")
        assert self.page.locator(".status").get_attribute("data-state") != "off", self.notices()

    def notices(self) -> str:
        return self.page.locator(".notices").inner_text()

    def cell(self, cell_id: str) -> Locator:
        return self.page.locator(f'[data-cell="{cell_id}"]')

    def output(self, cell_id: str) -> Locator:
        return self.cell(cell_id).locator(".outputs")

    def editor(self, cell_id: str) -> Locator:
        return self.cell(cell_id).locator(".cm-content")

    def explorer(self, cell_id: str) -> Explorer:
        return Explorer(self.cell(cell_id).locator(".logreg-explorer"))

    def type(self, cell_id: str, source: str) -> None:
        self.editor(cell_id).click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run(self, cell_id: str, source: str) -> None:
        self.type(cell_id, source)
        self.page.keyboard.press("Shift+Enter")
