"""Writes a C table of every function in some generated headers, with what its comment promises.

usage: list_calls.py OUTPUT LIBRARY HEADER...
"""

import re
import sys
from pathlib import Path

DECLARATION = re.compile(
    r"Waits: (?P<waits>[^.]+)\. Allocates: (?P<allocates>[^.]+)\. Capturable: (?P<captured>[^.]+)\."
    r" \*/ static inline \w+_status (?P<name>\w+)\( ?(?P<parameters>[^)]+)\)"
)
ARRAYS = {"src", "dst", "out", "values", "keys"}
PLAIN = {"stream", "place", "file", "offsets", "flags", "found", "indices", "self"}


def argument(container, parameter, names):
    kind, name = re.fullmatch(r"(.*[ *])(\w+)", parameter).groups()
    if name != "self" and re.fullmatch(rf"(const )?{container} \*", kind):
        return "f->other"
    if name in PLAIN:
        return f"(void *)f->{name}" if "*" in kind else f"f->{name}"
    if name in ARRAYS:
        return "(void *)f->second_array" if name == "values" and "keys" in names else "f->array"
    if name == "value":
        return "(void *)f->value" if "*" in kind else f"*(const {kind}*)f->value"
    if name in ("n", "capacity", "rows", "row_capacity"):
        if name == "capacity" and {"values", "keys"} & set(names):
            return "f->room"
        return "f->part" if "first" in names or "indices" in names else "f->n"
    return {
        "first": "f->first",
        "i": "1",
        "side": "f->side",
        "order": f"({kind.strip()})0",
        "view": "(void *)f->result",
        "usage": "(void *)f->result",
    }[name]


def enumerator(key, claim):
    """The name that effects.h must have for a claim."""
    return re.sub(r"\W+", "_", f"{key} {claim}").upper()


def describe(header, library):
    container = f"{library}_{header.stem}"
    text = " ".join(header.read_text().replace("\n * ", " ").split())
    kind = re.search(rf"{container}: a (\w+)", text)[1]
    fields = "|".join(re.findall(rf"{container}_view_at_(\w+)\(", text))
    thunks, rows = [], []
    for match in DECLARATION.finditer(text):
        parameters = match["parameters"].split(", ")
        names = [re.search(r"\w+$", parameter)[0] for parameter in parameters]
        arguments = [argument(container, parameter, names) for parameter in parameters]
        uses = " ".join(arguments)
        name = match["name"]
        thunks.append(
            f"static {library}_status call_{name}(const fixture *f)\n"
            f"{{\n    return {name}({', '.join(arguments)});\n}}\n"
        )
        claims = ", ".join(
            enumerator(key, match[key]) for key in ("waits", "allocates", "captured")
        )
        takes_array = "true" if re.search(r"f->(array|flags|indices)", uses) else "false"
        verb = name.removeprefix(f"{container}_")
        operation = re.sub(rf"_({fields})$", "_FIELD", verb)
        rows.append(f'    {{"{verb}", "{operation}", call_{name}, {claims}, {takes_array}}},\n')
    if len(rows) != text.count("Waits: "):
        sys.exit(f"{header}: found {len(rows)} of its functions")
    table = f"static const call calls_of_{container}[] = {{\n{''.join(rows)}}};\n"
    members = f'"{container}", "{kind}", sizeof({container}), calls_of_{container}, {len(rows)}'
    subject = f"    {{{members}}},\n"
    return "".join(thunks) + table, subject


def main(output, library, *headers):
    parts = [describe(Path(header), library) for header in headers]
    Path(output).write_text(
        f'#include "fixture.h"\n\n#include <{library}.h>\n\n'
        + "\n".join(code for code, _ in parts)
        + f"\nconst subject subjects[] = {{\n{''.join(subject for _, subject in parts)}}};\n"
        + f"const size_t subject_count = {len(parts)};\n"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
