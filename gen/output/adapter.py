"""How the tests' adapter passes the members of a cvt_rt_test_args to a typed function."""

import enum
from itertools import count
from typing import NamedTuple

from ..api.effects import Allocates, Captured, Waits
from ..api.operations import Function, Trait
from ..api.signatures import Parameter, Role
from ..kinds import KindTrait

# The enums that the adapter's header repeats in C.
PROMISES: dict[str, type[enum.Enum]] = {
    "waits": Waits,
    "allocates": Allocates,
    "captured": Captured,
}
FLAGS: dict[str, type[enum.Enum]] = {"takes": Role, "function": Trait, "kind": KindTrait}

# Each role's parameters take these members in turn.
_MEMBERS = {
    Role.COUNT: ("n", "capacity"),
    Role.INDEX: ("first",),
    Role.ROOM: ("capacity",),
    Role.VALUE: ("src",),
    Role.ARRAY_IN: ("src",),
    Role.ARRAY_OUT: ("dst",),
    Role.RESULT: ("dst",),
    Role.HOST_RESULT: ("dst",),
    Role.FILE: ("dst",),
    Role.SOURCE: ("other",),
    Role.CONTAINER: ("other",),
    Role.PLACE: ("place",),
}
_MEMBERS_BY_NAME = {"offsets", "row_of", "counts", "indices", "flags", "found", "side", "order"}
_MEMBERS_BY_NAME |= {"stride", "radius", "period", "limit"}


class Argument(NamedTuple):
    # What turns the member into the parameter's type.
    cast: str
    member: str


def _cast(parameter: Parameter, member: str) -> str:
    if parameter.is_element_by_value:
        return f"*(const {parameter.type.name} *)"
    is_exact = parameter.type.name == "size_t" and not member.startswith("numbers")
    return "" if parameter.type.indirection or is_exact else f"({parameter.type.name})"


def _candidates(parameter: Parameter) -> tuple[str, ...]:
    if parameter.name in _MEMBERS_BY_NAME:
        return (parameter.name,)
    return ("values",) if parameter.type.symbol == "V" else _MEMBERS.get(parameter.role, ())


def arguments(function: Function) -> list[Argument]:
    """A parameter that finds none of its members free takes the next of the spares."""
    numbers, pointers = count(), count()
    taken: dict[str, Parameter] = {}
    for parameter in function.parameters:
        member = next((name for name in _candidates(parameter) if name not in taken), None)
        if member is None:
            is_pointer = parameter.type.indirection or parameter.role is Role.VALUE
            member = f"pointers[{next(pointers)}]" if is_pointer else f"numbers[{next(numbers)}]"
        taken[member] = parameter
    return [Argument(_cast(parameter, member), member) for member, parameter in taken.items()]
