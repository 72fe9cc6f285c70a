"""The functions of a library's kinds and algorithms, for its README.

They are those of a container NAME, of a type T that has a FIELD of type F.
"""

from dataclasses import replace

from ..kinds import KINDS, Kind
from ..model import Container, Field, Form, Library, Type
from . import algorithms, operations
from .operations import Function


def _placeholder(container: Container) -> Container:
    field = Field("FIELD", Type(container.library, "F", Form.OPAQUE, 1, 1, builtin=True), 0)
    element = replace(field.type, name="T", fields=(field,))
    return replace(container, name="NAME", element=element, value=field.type, algorithms=())


def of_kinds(library: Library) -> list[tuple[Kind, list[Function]]]:
    first = {container.kind: container for container in reversed(library.containers)}
    return [
        (kind, list(operations.overview(_placeholder(first[name]))))
        for name, kind in KINDS.items()
        if name in first
    ]


def of_algorithms(library: Library) -> list[Function]:
    users = [container for container in library.containers if container.algorithms]
    if not users:
        return []
    used = tuple(name for name in algorithms.NAMES if any(name in c.algorithms for c in users))
    # A kind's note on every algorithm would not hold for the other kinds.
    plainest = min(
        users, key=lambda c: len(rules.note) if (rules := KINDS[c.kind].algorithms) else 0
    )
    sample = replace(_placeholder(plainest), algorithms=used)
    return [function for function in operations.overview(sample) if function.algorithm]
