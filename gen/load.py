"""From a spec to its library: read, check, resolve, and refuse names that would not compile."""

from collections.abc import Callable
from pathlib import Path

from .errors import Report, SpecError
from .model import Library
from .names.collisions import check_names
from .spec.check import check
from .spec.read import parse, read_text
from .spec.resolve import resolve

Warn = Callable[[str], None]


def load(path: Path, warn: Warn | None = None) -> Library:
    return load_text(read_text(path), str(path), warn)


def load_text(text: str, filename: str = "<spec>", warn: Warn | None = None) -> Library:
    """Raises SpecError with every problem found. `warn` gets an accepted spec's warnings."""
    report = Report(filename, text)
    spec = check(parse(report), report)
    library = check_names(resolve(spec, report), spec, report)
    if report.problems:
        raise SpecError(report)
    if warn and report.warnings:
        warn(report.warning_text())
    return library
