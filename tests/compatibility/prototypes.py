"""Turns prototypes.txt into code that compiles only if every prototype holds."""

import re
from collections import defaultdict

import yaml
from release import HERE

CONTAINERS = yaml.safe_load((HERE / "api.yaml").read_text())["containers"]
C_TYPES = {"item": "api_item", "int3": "api_int3", "float": "float"}
FUNCTION = re.compile(r"\w+(?=\()")
METHOD = re.compile(r"(.*?)(\w+)::(\w+)\((.*?)\)( const)?(.*)")


def by_container():
    listed = defaultdict(list)
    for line in (HERE / "prototypes.txt").read_text().splitlines():
        if line.startswith("["):
            heading = line.strip("[]").split()
        elif line and not line.startswith("#"):
            for name in heading:
                listed[name].append(line)
    assert listed.keys() == CONTAINERS.keys()
    return listed


def function_check(prototype):
    """Only a function of exactly that type initializes the pointer."""
    name = FUNCTION.search(prototype)[0]
    return f"{{ {prototype.replace(name, '(*pointer)', 1)} = {name}; (void)pointer; }}"


def method_check(prototype):
    """Calls the method with and without each optional argument, which instantiates templates."""
    before, owner, name, listed, const, after = METHOD.fullmatch(prototype).groups(default="")
    parameters = listed.split(", ") if listed else []
    declared = [parameter.split(" = ")[0] for parameter in parameters]
    arguments = [re.search(r"\w+$", parameter)[0] for parameter in declared]
    required = sum(" = " not in parameter for parameter in parameters)
    callee, result = f"self.{name}", f"{before}{after}".strip()
    if name == owner:
        callee, result = "Owner", "Owner"
    body = ["(void)self;"]
    for count in range(required, len(arguments) + 1):
        call = f"{callee}({', '.join(arguments[:count])})"
        body.append(f'static_assert(std::is_same<decltype({call}), {result}>::value, "{name}");')
        body.append(f"{call};" if result == "void" else f"use({call});")
    return f"use([]({', '.join([f'{const} {owner} &self', *declared])}) {{ {' '.join(body)} }});"


def checks(name, prototypes, *, cpp):
    """A function that checks one container."""
    entry = CONTAINERS[name]
    element = C_TYPES[entry.get("of") or entry["key"]]
    words = {"X": f"api_{name}", "T": element, "Owner": f"api::{name}"}
    aliases = [("X_element", "value_type", "T")]
    if "key" in entry:
        aliases.append(("X_key", "key_type", "T"))
    if "value" in entry:
        words["V"] = C_TYPES[entry["value"]]
        aliases.append(("X_value", "mapped_type", "V"))

    lines = ["X empty = API_INIT; (void)empty;"]
    lines += [function_check(line) for line in prototypes if "::" not in line]
    lines += [f"{{ {alias} *same = ({word} *)0; (void)same; }}" for alias, _, word in aliases]
    if cpp:
        lines += [method_check(line) for line in prototypes if "::" in line]
        lines += [f"use<{word} *>((Owner::{alias} *)0);" for _, alias, word in aliases]
        lines.append("check_owner<Owner, X>();")
        if entry["kind"] in ("scratch", "vector", "mirror", "list"):
            lines.append("check_indexing<X_view, X_cview, T>();")
        lines.append("use<X_cview>(X_view());")
    text = "\n".join([f"void check_{name}(void)", "{", *lines, "}\n"])
    return re.sub(r"\b(X(?=\b|_)|[TV]\b|Owner\b)", lambda word: words[word[0]], text)
