"""Which algorithms an element allows, and the files that they add to a library."""

from collections.abc import Mapping

from .model import Container, Form, Library, Type

NAMES = ("sort", "reduce", "scan", "select", "gather")

File = tuple[str, str, Mapping[str, object]]

_ADDABLE = frozenset({Form.SIGNED, Form.UNSIGNED, Form.FLOAT})
_NUMBERS = _ADDABLE | {Form.HALF, Form.BFLOAT16}

# The forms that each algorithm reads, and how to say so. The rest only move elements.
_READS = {
    "sort": (_NUMBERS | {Form.BOOL, Form.ENUM}, "a number, a bool or an enum"),
    "reduce": (_NUMBERS, "a number"),
    "scan": (_ADDABLE, "an integer, a float or a double"),
}


def why_not(name: str, element: Type) -> str | None:
    """Why algorithm `name` would give a container of `element` no function at all."""
    if name not in _READS:
        return None
    forms, wanted = _READS[name]
    if element.form in forms or any(f.type.form in forms and not f.extents for f in element.fields):
        return None
    return f"{name} needs {wanted}, or a struct with such a field, and {element.name} is neither"


def shared_files(library: Library) -> list[File]:
    return []


def container_files(library: Library, container: Container) -> list[File]:
    return []
