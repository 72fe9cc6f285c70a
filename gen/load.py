"""From a spec to its library: read, check, resolve, and refuse names that would not compile."""

from pathlib import Path

from .errors import Report, SpecError
from .model import Library
from .names.collisions import check_names
from .spec.check import check
from .spec.read import parse, read_text
from .spec.resolve import resolve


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
