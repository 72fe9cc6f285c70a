"""Template sources, with a library's prefix in place of the placeholder."""

import re
from functools import cache
from importlib import resources
from pathlib import Path

ROOT = Path(str(resources.files("cuvette.templates")))

_PLACEHOLDER = re.compile("cvt|CVT")


@cache
def _read(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8")


def source(library: str, path: str) -> str:
    """The swap happens before rendering, so it never touches text from a spec."""
    prefixes = {"cvt": library, "CVT": library.upper()}
    return _PLACEHOLDER.sub(lambda match: prefixes[match[0]], _read(path))


@cache
def files_in(folder: str, suffixes: tuple[str, ...]) -> tuple[str, ...]:
    """Paths relative to `folder`, in the same order everywhere."""
    found = (path for path in (ROOT / folder).rglob("*") if path.suffix in suffixes)
    return tuple(sorted(path.relative_to(ROOT / folder).as_posix() for path in found))
