"""Turns a checked entry of `kernels` into the model."""

from collections.abc import Callable, Iterator, Mapping

from ..api import algorithms
from ..api.kernels import kinds_with_indices
from ..errors import Report, Span, quote
from ..model import Container, Kernel, KernelParameter, Reduction, Type, round_up
from . import limits, spellings
from .check import Declaration
from .read import Node
from .schema import REDUCTIONS, KernelSpec

# No view takes more than this, besides a pointer for each column.
_VIEW_BYTES = 64


class KernelResolver:
    """`containers` has None for one that was refused. `find_type` reports what it cannot find."""

    def __init__(
        self,
        library: str,
        containers: Mapping[str, Container | None],
        find_type: Callable[[Node], Type | None],
        report: Report,
        *,
        cpp: bool,
    ) -> None:
        self.library = library
        self.containers = containers
        self.find_type = find_type
        self.report = report
        self.cpp = cpp

    def kernel(self, entry: Declaration[KernelSpec]) -> Kernel | None:
        spec, node = entry.spec, entry.node
        taken = {name: self._parameter(name, value) for name, _, value in node.entries("takes")}
        reduced = [self._reduction(name, value) for name, _, value in node.entries("reduces")]
        if spec is None:
            return None
        mistakes = list(self._mistakes(node, spec, taken))
        for mistake in mistakes:
            self.report.error(*mistake)
        if mistakes or None in taken.values() or None in reduced:
            return None
        return Kernel(
            self.library,
            entry.name,
            spec.header,
            spec.function or entry.name,
            tuple(filter(None, taken.values())),
            spec.over,
            tuple(filter(None, reduced)),
            spec.doc,
        )

    def _parameter(self, name: str, node: Node) -> KernelParameter | None:
        if not isinstance(node.value, str):
            return None
        try:
            base, const, pointer = spellings.parameter_type(node.value)
        except ValueError as error:
            self.report.error(node.span, str(error))
            return None
        held: Container | Type | None
        if base not in self.containers:
            held = self.find_type(Node(node.span, base))
        elif pointer:
            self.report.error(node.span, f"a container is taken by its name alone, as in {base}")
            return None
        else:
            held = self.containers[base]
        return KernelParameter(name, held, const, pointer) if held else None

    def _reduction(self, name: str, node: Node) -> Reduction | None:
        operation = next((key for key in node.keys if key in REDUCTIONS), None)
        number = self.find_type(node.at(operation)) if operation else None
        if not operation or not number:
            return None
        if not algorithms.meets("atomic", number):
            message = f"a {operation} is of a 32- or 64-bit number, which {number.name} is not"
            self.report.error(node.at(operation).span, message)
            return None
        return Reduction(name, operation, number)

    def _mistakes(
        self, node: Node, spec: KernelSpec, taken: Mapping[str, KernelParameter | None]
    ) -> Iterator[tuple[Span, str]]:
        if spec.over not in taken:
            listing = f"it takes {', '.join(taken)}" if taken else "add it under takes"
            advice = self.report.advice(spec.over, taken, listing)
            yield node.at("over").span, f"the kernel has no parameter {quote(spec.over)}; {advice}"
        elif (over := taken[spec.over]) and (reason := self._why_not_over(over)):
            yield node.at("over").span, reason
        if spec.function and "::" in spec.function and not self.cpp:
            message = f"{quote(spec.function)} is a C++ name, but bodies are C++ only in a spec "
            yield node.at("function").span, message + "that has an extern type with language: c++"
        size = 0
        for parameter in filter(None, taken.values()):
            size = _size_with(size, parameter)
        if size > limits.KERNEL_ARGUMENT_BYTES:
            message = f"a kernel's parameters hold at most {limits.KERNEL_ARGUMENT_BYTES} bytes, "
            yield node.keys["takes"], message + f"not {size}; pass a large element in a var"

    def _why_not_over(self, over: KernelParameter) -> str | None:
        kinds = kinds_with_indices(self.library)
        if isinstance(over.held, Container):
            if over.held.kind in kinds:
                return None
            what = f"a {over.held.kind}"
        elif over.held.form in algorithms.INTEGERS and not over.pointer:
            return None
        else:
            what = "a pointer" if over.pointer else f"a {over.held.name}"
        return f"a kernel runs over an integer or a {', '.join(kinds)}, and {over.name} is {what}"


def _size_with(size: int, parameter: KernelParameter) -> int:
    held = parameter.held
    if isinstance(held, Container):
        return round_up(size, 8) + _VIEW_BYTES + 8 * len(held.element.fields) * held.split
    return round_up(size, 8) + 8 if parameter.pointer else round_up(size, held.align) + held.size
