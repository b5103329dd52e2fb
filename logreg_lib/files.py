"""Every file is written here, so that it is whole or absent, even on a full disk or after a kill.

We replace or delete a file only if a record of ours says that we wrote it, and it has not changed
since. An export keeps such a record. Whatever keeps none can only `write_new`.
"""

import errno
import os
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write a file, in place of any that has its name."""
    # The name is always the same, so a second try clears away what a killed one left.
    partial = path.with_name(f".{path.name}.logreg-partial")
    try:
        partial.unlink(missing_ok=True)
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if os.path.lexists(partial):
            partial.unlink()


def write_new(path: Path, content: bytes) -> None:
    """Write a file, or raise FileExistsError if its name is taken."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    write_whole(path, content)
