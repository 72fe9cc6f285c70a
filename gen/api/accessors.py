"""A view type, which collects its accessors from a template.

Each accessor is written once, and printed as a C function and as a C++ member.
"""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field

from ..model import Container, Field, Form, Type
from .operations import Parameter, parameters


@dataclass(frozen=True)
class Accessor:
    name: str
    # A declaration with `@` where the name and the parameters go.
    returns: str
    parameters: tuple[Parameter, ...]
    doc: str
    body: str
    # The C function returns a pointer, and the C++ member what it points to.
    dereferenced: bool

    @property
    def member_returns(self) -> str:
        return self.returns.replace("*@", "&@") if self.dereferenced else self.returns


@dataclass
class View:
    container: Container
    const: bool
    accessors: list[Accessor] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.container.c_name}_{'cview' if self.const else 'view'}"

    @property
    def proxy(self) -> str:
        """What indexing a split view gives in C++."""
        return f"{self.container.c_name}_{'cref' if self.const else 'ref'}"

    @property
    def target(self) -> str:
        """The element type, as the view points to it."""
        return ("const " if self.const else "") + self.container.element.c_name

    def pointer_to(self, field: Field, name: str = "", skip: int = 0) -> str:
        return field.declare(name, "*", const=self.const, skip=skip)

    def accessor(
        self,
        name: str,
        returns: str,
        takes: str = "",
        *,
        doc: str = "",
        dereferenced: bool = False,
        caller: Callable[[], str],
    ) -> str:
        """For a template's call block, whose text is the body."""
        body = textwrap.indent(textwrap.dedent(caller()).rstrip(), "    ")
        self.accessors.append(Accessor(name, returns, parameters(takes), doc, body, dereferenced))
        return ""


def views(container: Container) -> tuple[View, View]:
    """The read-only view comes first, because the other converts to it."""
    return View(container, const=True), View(container, const=False)


def atomic_suffix(element: Type) -> str | None:
    """Which of the runtime's atomics work on the type, if any."""
    letter = {Form.SIGNED: "i", Form.UNSIGNED: "u", Form.FLOAT: "f"}.get(element.form)
    return f"{letter}{8 * element.size}" if letter and element.size in (4, 8) else None
