"""The names that the languages and the system's headers have taken."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_DATA = Path(__file__).resolve().parents[1] / "data"


@dataclass(frozen=True)
class SystemNames:
    keywords: frozenset[str]
    macros: frozenset[str]
    # These expand only before a parenthesis.
    function_macros: frozenset[str]
    # Declared at file scope.
    globals: frozenset[str]
    # Paths within an include directory, in lower case.
    headers: frozenset[str]
    # The headers that scripts/update-reserved-names started from.
    scanned: frozenset[str]


def _text(name: str) -> str:
    return re.sub("#.*", "", (_DATA / name).read_text(encoding="utf-8"))


@cache
def system_names() -> SystemNames:
    sections = re.findall(r"\[(\w+)\]([^\[]*)", _text("system_names.txt"))
    return SystemNames(
        keywords=frozenset(_text("keywords.txt").split()),
        **{section: frozenset(words.split()) for section, words in sections},
    )
