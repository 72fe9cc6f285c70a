"""Finds the names and files that each part of a spec really produces.

An entry is rendered under markers in place of its names, and the words that hold a marker are read
back. So a new function in a template is covered with no list to keep.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache

from . import algorithms
from .builtin_types import builtin_types
from .kinds import KINDS
from .model import Container, Library, Type
from .render import render_container, render_shared, render_type
from .spec import KINDS_WITH_ALGORITHMS, type_keys

# No name in a spec holds two underscores in a row.
_NAME = "zz__name__"
_PART = re.compile(r"(zz|ZZ)__(\d+)__")

_C_SUFFIXES = (".h", ".c", ".hpp", ".cpp", ".cuh", ".cu")
_NOT_CODE = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|# *include *<[^>]*>""", re.DOTALL
)
_WORD = re.compile(r"\b[A-Za-z_]\w*\(?")
_DEFINE = re.compile(r"# *define +(\w+\(?)")
_INCLUDE = re.compile(r'# *include *"([^"]+)"')
# Criterion pastes these two into the names of global symbols.
_TEST = re.compile(r"\bTest\(\s*(\w+),\s*(\w+)")


@dataclass(frozen=True)
class Word:
    text: str
    # Whether a parenthesis follows it somewhere.
    called: bool
    # The index of the field or enumerator that it is made from.
    part: int | None


@dataclass(frozen=True)
class Emission:
    # What holds the entry's name, and is more than the name. A text may come twice.
    symbols: list[Word]
    # The name by itself, and what holds a field's name alone: these live in an inner scope.
    members: list[Word]
    paths: list[str]
    # Where the compiler looks first for one of the library's headers, and must find nothing.
    detours: list[str]
    # Words that the headers use, and macros that they define, whatever the names are.
    fixed_words: frozenset[str]
    # One that takes arguments ends in a parenthesis.
    fixed_macros: frozenset[str]

    def named(self, name: str) -> "Emission":
        upper, marker_upper = name.upper(), _NAME.upper()

        def fill(text: str) -> str:
            return text.replace(_NAME, name).replace(marker_upper, upper)

        return replace(
            self,
            symbols=[Word(fill(word.text), word.called, word.part) for word in self.symbols],
            members=[Word(fill(word.text), word.called, word.part) for word in self.members],
            paths=[fill(path) for path in self.paths],
            detours=[fill(path) for path in self.detours],
        )


class Scanner:
    def __init__(self, library: str) -> None:
        self._library = Library(library)
        self._containers: dict[tuple[object, ...], Emission] = {}

    def shared(self) -> Emission:
        return _shared().named(self._library.name)

    def of_type(self, entry: Type) -> Emission:
        files = render_type(self._library, replace(_with_marked_parts(entry), name=_NAME))
        return _scan(files, self._library.name, _parts(entry)).named(entry.name)

    def of_container(self, entry: Container) -> Emission:
        key = (entry.kind, entry.layout, entry.element, entry.value, entry.algorithms)
        if key not in self._containers:
            marked = replace(entry, name=_NAME, doc="", element=_with_marked_parts(entry.element))
            files = render_container(self._library, marked)
            self._containers[key] = _scan(files, self._library.name, _parts(entry.element))
        return self._containers[key].named(entry.name)


@cache
def _shared() -> Emission:
    """With every feature in use, so that adding a container never takes another one's name."""
    number = builtin_types(_NAME)["int"]
    containers = tuple(
        Container(
            _NAME,
            f"rt_{kind}",
            kind,
            number,
            value=number if "value" in type_keys(kind, ()) else None,
            algorithms=algorithms.NAMES if kind in KINDS_WITH_ALGORITHMS else (),
        )
        for kind in KINDS
    )
    return _scan(render_shared(Library(_NAME, (), containers)), _NAME, ())


def _parts(entry: Type) -> tuple[str, ...]:
    return entry.enumerators or tuple(part.name for part in entry.fields)


def _with_marked_parts(entry: Type) -> Type:
    if entry.builtin:
        return entry
    return replace(
        entry,
        doc="",
        fields=tuple(replace(f, name=f"zz__{i}__", doc="") for i, f in enumerate(entry.fields)),
        enumerators=tuple(f"zz__{i}__" for i in range(len(entry.enumerators))),
        extern=entry.extern and replace(entry.extern, name="int", print="fprintf"),
    )


def _scan(files: Mapping[str, str], library: str, parts: tuple[str, ...]) -> Emission:
    words: set[str] = set()
    header_words: set[str] = set()
    macros: set[str] = set()
    detours: set[str] = set()
    for path, text in files.items():
        if not path.endswith(_C_SUFFIXES):
            continue
        code = _NOT_CODE.sub(" ", text)
        found = set(_WORD.findall(code))
        words |= found | {f"{suite}_{name}_impl" for suite, name in _TEST.findall(code)}
        if path.startswith(("include/", "tests/")):
            header_words |= found
            macros.update(_DEFINE.findall(code))
        detours.update(_detours(path, text, library))

    symbols: list[Word] = []
    members: list[Word] = []
    for pattern in sorted({word.removesuffix("(") for word in words if _is_marked(word)}):
        is_symbol = pattern != _NAME and _NAME in pattern.lower()
        (symbols if is_symbol else members).append(_fill(pattern, f"{pattern}(" in words, parts))
    return Emission(
        symbols,
        members,
        list(files),
        sorted(detours),
        frozenset(word.removesuffix("(") for word in header_words if not _is_marked(word)),
        frozenset(macro for macro in macros if not _is_marked(macro)),
    )


def _is_marked(word: str) -> bool:
    return "zz__" in word or "ZZ__" in word


def _fill(pattern: str, called: bool, parts: tuple[str, ...]) -> Word:
    def part(match: re.Match[str]) -> str:
        name = parts[int(match[2])]
        return name if match[1] == "zz" else name.upper()

    first = _PART.search(pattern)
    return Word(_PART.sub(part, pattern), called, int(first[2]) if first else None)


def _detours(path: str, text: str, library: str) -> Iterable[str]:
    folder = posixpath.dirname(path)
    if not path.startswith("include/"):
        for target in _INCLUDE.findall(text):
            if re.match(f"{library}[./]", target):
                yield f"{folder}/{target}"
