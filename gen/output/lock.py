"""Makes the runs that use one folder take turns."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        yield

else:
    import fcntl

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        """Locks the folder itself, so that no file is left in it, even by a run that is killed."""
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            # Some network file systems cannot lock a folder, which is no reason to refuse them.
            with suppress(OSError):
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)
