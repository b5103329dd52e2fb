"""The process that runs one page's cells. Parcels come on stdin, and go back on stdout."""

import os
import signal
import sys
import traceback
from collections.abc import Sequence
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, BinaryIO

from .parcels import pack, pieces, unpack, with_length


def main(folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends us.
    requests, replies = _take_pipes()
    inbox: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    writing = Lock()

    def post(message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        with writing:
            replies.write(with_length(pack(message, buffers)))
            replies.flush()

    from .shell import NotebookRunner  # Only now, in case that an import prints.

    runner = NotebookRunner(post)
    os.chdir(folder)
    sys.path.insert(0, folder)
    while True:
        try:
            runner.handle(*unpack(inbox.get()))
        except Exception:  # One view's failure is not to end the others.
            traceback.print_exc()


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Keep them from the lesson's code, and from any program that it starts."""
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def _listen(requests: BinaryIO, inbox: SimpleQueue[bytes]) -> None:
    for parcel in pieces(requests):
        inbox.put(parcel)
    os._exit(0)  # The server has gone, and a cell may be in an endless loop.


if __name__ == "__main__":
    main(sys.argv[1])
