"""A container's host functions, from the operations.yaml of its kind and of the algorithms.

The C header, the C++ owner and the README are all printed from these.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict

from ..kinds import KINDS
from ..model import Container, Field, Type
from ..output.sources import source
from . import algorithms


class Effect(BaseModel, frozen=True):
    """What a function promises about waiting, allocating and graph capture."""

    waits: str
    allocates: str
    captured: str

    def __str__(self) -> str:
        return f"Waits: {self.waits}. Allocates: {self.allocates}. Capturable: {self.captured}."


class _Entry(BaseModel):
    """One entry of an operations.yaml. The shared one explains the keys."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    doc: str
    takes: str = ""
    const: bool = False
    effect: Effect | None = None
    calls: str = ""
    returns: str = ""
    body: str = ""
    when: Literal["always", "whole", "split"] = "always"
    method: str | None = "<name>"
    result: bool = False
    # Of an algorithm's entries only.
    algorithm: str = ""
    needs: str = ""


@dataclass(frozen=True)
class Parameter:
    # With a space or a star at its end, ready for the name.
    type: str
    name: str

    def __str__(self) -> str:
        return self.type + self.name


@dataclass(frozen=True)
class Function:
    name: str
    doc: str
    # None for a function that cannot fail, and so takes no stream.
    effect: Effect | None
    const: bool
    # A declaration with `@` where the name and the parameters go.
    returns: str
    container: Parameter
    parameters: tuple[Parameter, ...]
    body: tuple[str, ...]
    # The owner's method, unless the owner has its own way. It returns `result`, if there is one.
    method: str | None
    result: Parameter | None
    # Its name in the table, and the number of the field that stands for FIELD there.
    operation: str
    field: int | None
    # Empty for one of the kind's own functions.
    algorithm: str


def parameters(text: str) -> tuple[Parameter, ...]:
    found = (re.fullmatch(r"(.*[ *&])(\w+)", part) for part in text.split(", ") if part)
    return tuple(Parameter(match[1], match[2]) for match in found if match)


@cache
def _table(library: str, folder: str) -> dict[str, Any]:
    text = source(library, f"{folder}/operations.yaml")
    table: dict[str, Any] = yaml.load(
        text, yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
    )
    return table


@cache
def _entries(library: str, kind: str) -> dict[str, _Entry]:
    shared = _table(library, "kinds/shared")
    original = KINDS[kind].extends
    inherited = _table(library, f"kinds/{original}") if original else {}
    entries = {}
    for name, own in _table(library, f"kinds/{kind}").items():
        keys = shared["operations"].get(name, {}) | (inherited.get(name) or {}) | (own or {})
        if "effect" in keys:
            keys["effect"] = shared["effects"][keys["effect"]]
        entries[name] = _Entry.model_validate(keys)
    return entries


@cache
def _algorithm_entries(library: str, kind: str, algorithm: str) -> dict[str, _Entry]:
    effects = _table(library, "kinds/shared")["effects"]
    entries = {}
    for name, own in _table(library, "parts/algorithms")[algorithm].items():
        keys = own | {"algorithm": algorithm}
        list_effect = keys.pop("list_effect", keys["effect"])
        keys["effect"] = effects[list_effect if kind == "list" else keys["effect"]]
        if kind == "mirror":
            keys |= {"const": False, "doc": f"{keys['doc']} It is an access from the device side."}
        entries[name] = _Entry.model_validate(keys)
    return entries


def _value_words(value: Type) -> dict[str, str]:
    return {"N": value.c_name, "S": algorithms.sum_type(value)}


def _field_words(number: int, field: Field) -> dict[str, str]:
    base = field.type.c_name
    return _value_words(field.type) | {
        "field": field.name,
        "number": str(number),
        "F": base,
        "column": field.declare("@", "*"),
        "column_type": field.declare("", "*"),
        "value_parameter": f"const {base} *value" if field.extents else f"{base} value",
        "value_address": "value" if field.extents else "&value",
    }


def _function(
    container: Container, operation: str, entry: _Entry, words: dict[str, str], field: int | None
) -> Function:
    name = operation
    if field is not None:
        words = words | _field_words(field, container.element.fields[field])
        name = operation.removesuffix("FIELD") + words["field"]
    const = "const " if entry.const else ""
    untyped = f"{container.library}_rt_{KINDS[container.kind].runtime}"
    words = words | {"name": name, "untyped": untyped, "self": f"({const}{untyped} *)self"}

    def fill(text: str) -> str:
        return re.sub(r"<(\w+)>", lambda match: words[match[1]], text) if "<" in text else text

    takes = parameters(fill(entry.takes))
    if entry.calls:
        callee, arguments = entry.calls.removesuffix(")").split("(", 1)
        body = f"return {callee}(<call>, <self>{', ' if arguments else ''}{arguments});"
    else:
        body = entry.body.rstrip()
    return Function(
        name=f"{container.c_name}_{name}",
        doc=fill(entry.doc),
        effect=entry.effect,
        const=entry.const,
        returns=fill(entry.returns) or f"{container.library}_status @",
        container=Parameter(f"{const}{container.c_name} *", "self"),
        parameters=takes,
        body=tuple(fill(body).split("\n")),
        method=entry.method and fill(entry.method),
        result=takes[-1] if entry.result else None,
        operation=operation,
        field=field,
        algorithm=entry.algorithm,
    )


def functions(container: Container) -> Iterator[Function]:
    element = container.element
    words = _value_words(element) | {
        "X": container.c_name,
        "T": element.c_name,
        "V": container.value.c_name if container.value else "",
        "schema": container.schema,
        "call": f"{container.library.upper()}_RT_CALL(&{container.schema}, stream)",
        "number": f"{container.library.upper()}_RT_ALL_FIELDS",
        "const": "" if container.kind == "mirror" else "const ",
    }
    entries = dict(_entries(container.library, container.kind))
    for algorithm in container.algorithms:
        entries |= _algorithm_entries(container.library, container.kind, algorithm)
    for name, entry in entries.items():
        if entry.when not in ("always", "split" if container.split else "whole"):
            continue
        if name.endswith("_FIELD"):
            for number, field in enumerate(element.fields):
                if not entry.needs or algorithms.meets(entry.needs, field.type, field.extents):
                    yield _function(container, name, entry, words, number)
        elif not entry.needs or algorithms.meets(entry.needs, element):
            yield _function(container, name, entry, words, None)
