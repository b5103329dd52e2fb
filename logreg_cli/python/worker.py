"""The process that runs one page's cells.

Each line of stdin and stdout is a JSON list: a message, and then its buffers in base 64.
"""

import json
import os
import signal
import sys
import traceback
from base64 import b64decode, b64encode
from collections.abc import Sequence
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, BinaryIO, TextIO


def main(folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends us.
    requests, replies = _take_pipes()
    inbox: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    writing = Lock()

    def post(message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        line = json.dumps([message, *(b64encode(buffer).decode() for buffer in buffers)])
        with writing:
            print(line, file=replies, flush=True)

    from .shell import NotebookRunner  # Only now, in case that an import prints.

    runner = NotebookRunner(post)
    os.chdir(folder)
    sys.path.insert(0, folder)
    while True:
        try:
            message, *buffers = json.loads(inbox.get())
            runner.handle(message, list(map(b64decode, buffers)))
        except Exception:  # One view's failure is not to end the others.
            traceback.print_exc()


def _take_pipes() -> tuple[BinaryIO, TextIO]:
    """Keep them from the lesson's code, and from any program that it starts."""
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "w")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def _listen(requests: BinaryIO, inbox: SimpleQueue[bytes]) -> None:
    for line in requests:
        inbox.put(line)
    os._exit(0)  # The server has gone, and a cell may be in an endless loop.


if __name__ == "__main__":
    main(sys.argv[1])
