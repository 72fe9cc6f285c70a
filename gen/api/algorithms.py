"""Which algorithms an element allows."""

from ..model import Form, Type

NAMES = ("sort", "reduce", "scan", "select", "gather")

INTEGERS = frozenset({Form.SIGNED, Form.UNSIGNED})
HALVES = frozenset({Form.HALF, Form.BFLOAT16})

# What `needs` may say in the table of operations, besides `comparable`.
_FORMS = {
    "addable": INTEGERS | {Form.FLOAT},
    "number": INTEGERS | {Form.FLOAT} | HALVES,
    "ordered": INTEGERS | {Form.FLOAT, Form.BOOL, Form.ENUM} | HALVES,
}

# What each algorithm needs, and how to say so. The others can move any element.
_NEEDS = {
    "sort": ("ordered", "a number, a bool or an enum"),
    "reduce": ("number", "a number"),
    "scan": ("addable", "an integer, a float or a double"),
}


def meets(need: str, value: Type, extents: tuple[int, ...] = ()) -> bool:
    """Whether an element, or a field with these array lengths, is what an operation needs."""
    if need == "comparable":
        # Nothing is known of an extern type's padding.
        return value.form is not Form.OPAQUE and all(meets(need, f.type) for f in value.fields)
    return value.form in _FORMS[need] and not extents


def operands(name: str, element: Type) -> list[Type]:
    """The element, or those of its fields' types, that algorithm `name` reads."""
    candidates = [(element, ()), *((field.type, field.extents) for field in element.fields)]
    return [value for value, extents in candidates if meets(_NEEDS[name][0], value, extents)]


def why_not(name: str, element: Type) -> str | None:
    """Why algorithm `name` would give a container of `element` no function at all."""
    if name not in _NEEDS or operands(name, element):
        return None
    wanted = _NEEDS[name][1]
    return f"{name} needs {wanted}, or a struct with such a field, and {element.name} is neither"


def sum_type(number: Type) -> str:
    if number.form in INTEGERS:
        return "int64_t" if number.form is Form.SIGNED else "uint64_t"
    return "float" if number.form in HALVES else number.c_name
