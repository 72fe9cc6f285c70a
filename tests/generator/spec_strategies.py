"""Hypothesis strategies for specs: odd types, hostile names and docs, every kind and option."""

import json
import math
import re
from dataclasses import dataclass, field

from hypothesis import strategies as st

from cuvette.api import algorithms
from cuvette.api.kernels import kinds_with_indices
from cuvette.builtin_types import builtin_types
from cuvette.kinds import KINDS

HOSTILE = """
    const class new errno threadIdx linux EOF NULL assert offsetof size_t uint8_t FILE std main
    status stream place usage error memory size data view cview ref value values self other load
    store at i j j0 n first row rows length columns elements async csr rt RT_x types tests table
    buffer on no null True float3 half a A a_b b a_view a_size a_element sim sim_a SIM_OK x_ Test
    check suite support time index min max kernels list copy with given launch totals sqrt
"""
DOC_PIECES = ["*/", "/*", "//", "\\", "\n", "??/", "{{ x }}", "{% if %}", '"', "%s", "-->", "${x}"]
LARGEST_BYTES = 6000
LARGEST_BY_VALUE = 512
INDEXED_KINDS = kinds_with_indices("sim")
RESULTS = [{key: t} for key in ("sum", "min", "max") for t in ("int", "size_t", "float", "double")]
NUMBERS = {
    name for name, t in builtin_types("").items() if t.form.name in ("SIGNED", "UNSIGNED", "FLOAT")
}

names = st.sampled_from(HOSTILE.split()) | st.from_regex(
    r"[A-Za-z][A-Za-z0-9_]{0,20}", fullmatch=True
)
docs = st.lists(st.sampled_from(DOC_PIECES) | st.text(max_size=8), max_size=5).map("".join)


@dataclass
class Draft:
    """A spec that can only be wrong in its names, which stand in it as @0@, @1@ and so on."""

    names: list = field(default_factory=list)
    tree: dict = field(default_factory=dict)
    # The text of user.h, which declares the extern types.
    header: str = "#pragma once\n#include <stdio.h>\n"

    def text(self):
        text = json.dumps(self.tree, indent=1)
        return re.sub(r"@(\d+)@", lambda match: self.names[int(match[1])], text)

    def rename(self, name):
        """Gives everything of that name a harmless one. False if nothing has it."""
        found = name in self.names
        self.names = [f"q{i}q" if old == name else old for i, old in enumerate(self.names)]
        return found


@st.composite
def drafts(draw):
    draft = Draft()
    # Each usable type's alignment, and a bound on its size.
    layouts = {name: (t.align, t.size) for name, t in builtin_types("").items()}
    builtins, types = sorted(layouts), {}
    # What may be a key, and what every algorithm can read.
    keys = {name for name in builtins if not re.search("float|double|half", name)}
    numbers = set(builtins) - {"bool", "half", "bfloat16"}

    def name():
        draft.names.append(draw(names))
        return f"@{len(draft.names) - 1}@"

    def documented(entry):
        return entry | ({"doc": draw(docs).replace("@", "")} if draw(st.booleans()) else {})

    def any_type():
        return draw(st.sampled_from(list(types) if types and draw(st.booleans()) else builtins))

    def struct():
        fields, align, size = {}, 1, 0
        for _ in range(draw(st.integers(0, 5))):
            held, extents = any_type(), draw(st.lists(st.integers(1, 3), max_size=4))
            room = layouts[held][0] + layouts[held][1] * math.prod(extents)
            if size + room <= LARGEST_BYTES:
                align, size = max(align, layouts[held][0]), size + room
                spelling = held + "".join(f"[{extent}]" for extent in extents)
                fields[name()] = documented({"type": spelling}) if draw(st.booleans()) else spelling
        entry = {"fields": fields}
        if draw(st.booleans()):
            align = entry["align"] = max(align, 1 << draw(st.integers(0, 8)))
        return entry, align, size + align

    def enum():
        return {"enum": [name() for _ in range(draw(st.integers(1, 4)))]}, 4, 4

    def extern():
        align, tag = 1 << draw(st.integers(0, 6)), f"user{len(types)}"
        size = align * draw(st.integers(1, 3))
        entry = {"header": "user.h", "size": size, "align": align}
        if draw(st.booleans()):
            entry |= {"name": f"{tag}::box<char, {size}>", "language": "c++"}
            draft.header += (
                f"#ifdef __cplusplus\nnamespace {tag} {{ template <class T, int N>\n"
                f"struct alignas({align}) box {{ T bytes[N]; }}; }}\n#endif\n"
            )
        else:
            entry |= {"name": f"struct {tag}", "print": f"show_{tag}"}
            draft.header += (
                f"struct {tag} {{ __attribute__((aligned({align}))) char bytes[{size}]; }};\n"
                f"static inline void show_{tag}(FILE *file, const struct {tag} *value)\n"
                '{ fprintf(file, "%d", value->bytes[0]); }\n'
            )
        return {"extern": entry}, align, size

    library = name()
    for _ in range(draw(st.integers(1, 5))):
        entry, *layout = draw(st.sampled_from([struct, struct, struct, enum, extern]))()
        key = name()
        types[key], layouts[key] = documented(entry), layout
        held = [f["type"] if isinstance(f, dict) else f for f in entry.get("fields", {}).values()]
        if "extern" not in entry and keys.issuperset(part.partition("[")[0] for part in held):
            keys.add(key)
        if any(part in NUMBERS for part in held):
            numbers.add(key)
    containers = {}
    for kind in draw(st.lists(st.sampled_from(list(KINDS)), min_size=2, max_size=4)):
        element = draw(st.sampled_from([*types, any_type()]))
        if KINDS[kind].elements:
            element = draw(st.sampled_from(KINDS[kind].elements))
        entry = {"kind": kind, "of": element}
        if KINDS[kind].hashed:
            key = draw(st.sampled_from([key for key in types if key in keys] or sorted(keys)))
            entry = {"kind": kind, "key": key} | (
                {"value": element} if "value" in KINDS[kind].types else {}
            )
        for option, allowed in KINDS[kind].keys.items():
            entry[option] = draw(st.integers(allowed.least, allowed.most))
        if KINDS[kind].algorithms:
            # The last two only move elements, so they suit any.
            allowed = algorithms.NAMES if element in numbers else algorithms.NAMES[-3:]
            entry["algorithms"] = draw(st.lists(st.sampled_from(allowed), unique=True))
        if KINDS[kind].soa:
            entry["layout"] = draw(st.sampled_from(["soa", "aos"]))
        containers[name()] = documented(entry)

    def kernel():
        indexed = [key for key, entry in containers.items() if entry["kind"] in INDEXED_KINDS]
        over = name()
        taken = [(over, draw(st.sampled_from([*indexed, "int", "size_t"])))]
        for _ in range(draw(st.integers(0, 3))):
            held = any_type()
            forms = [*containers, f"{held}*", *[held] * (layouts[held][1] <= LARGEST_BY_VALUE)]
            taken.append((name(), draw(st.sampled_from(forms))))
        takes = {
            key: draw(st.sampled_from(["", "const "])) + form
            for key, form in draw(st.permutations(taken))
        }
        results = draw(st.lists(st.sampled_from(RESULTS), max_size=2))
        entry = {"header": "bodies.h", "function": name(), "over": over, "takes": takes}
        return documented(entry | {"reduces": {name(): result for result in results}})

    kernels = {name(): kernel() for _ in range(draw(st.integers(0, 2)))}
    shuffled = dict(draw(st.permutations(list(types.items()))))
    draft.tree = {"library": library, "types": shuffled, "containers": containers}
    draft.tree |= {"kernels": kernels} if kernels else {}
    draft.tree |= draw(st.sampled_from([{}, {"tests": True}, {"tests": False}]))
    return draft
