"""Template sources, with a library's prefix in place of the placeholder."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

ROOT = Path(str(resources.files("cuvette.templates")))

C_SUFFIXES = (".h", ".c", ".hpp", ".cpp", ".cuh", ".cu")

_PLACEHOLDER = re.compile("cvt|CVT")


class File(NamedTuple):
    """One file of a generated folder."""

    path: str
    template: str
    # What the template needs beyond the usual.
    context: Mapping[str, object] = {}


@cache
def _read(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8")


def source(library: str, path: str) -> str:
    """The swap happens before rendering, so it never touches text from a spec."""
    prefixes = {"cvt": library, "CVT": library.upper()}
    return _PLACEHOLDER.sub(lambda match: prefixes[match[0]], _read(path))


@cache
def _c_files_in(folder: str) -> tuple[str, ...]:
    """Paths relative to `folder`, in the same order everywhere."""
    found = (path for path in (ROOT / folder).rglob("*") if path.suffix in C_SUFFIXES)
    return tuple(sorted(path.relative_to(ROOT / folder).as_posix() for path in found))


def copied(folder: str, target: str) -> list[File]:
    """A folder's plain C, which only has its prefix swapped."""
    return [File(f"{target}/{path}", f"{folder}/{path}") for path in _c_files_in(folder)]


def runtime_files(library: str, folder: str) -> list[File]:
    """The same for a part of the runtime, whose include/cvt holds the headers that users see."""
    return [
        file._replace(path=file.path.replace("src/rt/include/cvt/", f"include/{library}/"))
        for file in copied(folder, "src/rt")
    ]
