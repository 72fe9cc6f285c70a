"""From a spec to its library: read, check, resolve, and refuse names that would not compile."""

from pathlib import Path

from .check import check
from .errors import Report, SpecError
from .model import Library
from .names import check_names
from .read import parse, read_text
from .resolve import resolve


def load(path: Path) -> Library:
    return load_text(read_text(path), str(path))


def load_text(text: str, filename: str = "<spec>") -> Library:
    """Raises SpecError with every problem found."""
    report = Report(filename, text)
    spec = check(parse(report), report)
    library = resolve(spec, report)
    check_names(library, spec, report)
    if report.problems:
        raise SpecError(report)
    return library
