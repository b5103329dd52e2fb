"""A message and its buffers as one run of bytes. static/python.js has the page's half.

A parcel is the message's JSON and then each buffer, every one of them after its length.
"""

import json
import struct
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, BinaryIO

LENGTH = struct.Struct(">I")


def with_length(content: bytes) -> bytes:
    return LENGTH.pack(len(content)) + content


def pieces(stream: BinaryIO) -> Iterator[bytes]:
    """Undo `with_length`, until the stream ends."""
    while header := stream.read(LENGTH.size):
        yield stream.read(*LENGTH.unpack(header))


def pack(message: dict[str, Any], buffers: Sequence[bytes] = ()) -> bytes:
    return b"".join(map(with_length, [json.dumps(message).encode(), *buffers]))


def unpack(parcel: bytes) -> tuple[dict[str, Any], list[bytes]]:
    message, *buffers = pieces(BytesIO(parcel))
    return json.loads(message), buffers
