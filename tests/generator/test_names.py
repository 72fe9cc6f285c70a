"""A name is either refused at its place or compiles."""

import re

import pytest
from spec_helpers import compile_headers, errors, generate, refusal, spec

from cuvette.api import algorithms
from cuvette.errors import SpecError
from cuvette.kinds import KINDS
from cuvette.load import load_text
from cuvette.names.system_names import system_names
from cuvette.output import render
from cuvette.spec import limits


def containers(*names, kind="vector", of="int", library="sim", types=""):
    return spec(types, ", ".join(f"{name}: {{kind: {kind}, of: {of}}}" for name in names), library)


def fields(*names, layout="soa"):
    members = ", ".join(f"{name}: uint32_t" for name in names)
    return spec(f"p: {{fields: {{{members}}}}}", f"c: {{kind: vector, of: p, layout: {layout}}}")


def extern(name, header="b.h", more=""):
    keys = f"name: '{name}', header: {header}, size: 4, align: 4, language: c++"
    return spec(f"p: {{extern: {{{keys}}}}}", more)


PLAIN_AND_OPAQUE = (
    "e: {extern: {name: int, header: stdio.h, size: 4, align: 4}}, "
    "p: {fields: {x: int}}, q: {fields: {x: e}}"
)
SELECTING = (
    "a: {kind: vector, of: p, algorithms: [select]}",
    "b: {kind: vector, of: q, algorithms: [select]}",
)
UNIQUE = ("a_unique", "sim_a_unique, as the container 'a'")

# The spec, the name that is refused, and words of the message.
REFUSED = [
    *(
        (fields(name), name, "reserved word")
        for name in ("const", "class", "threadIdx", "restrict")
    ),
    *((fields(name), name, "macro") for name in ("errno", "EOF", "linux", "NULL", "offsetof")),
    *((fields(name), name, "would hide") for name in ("uint32_t", "sim_p", "sim_c_ref", "SIM_OK")),
    (fields("SIM_RT_later"), "SIM_RT_later", "the runtime keeps"),
    (fields("async", layout="aos"), "async", "a second sim_c_upload_async"),
    (containers("new"), "new", "reserved word"),
    (containers("unix"), "unix", "macro"),
    (containers("SIM_INIT"), "SIM_INIT", "constants"),
    (containers("status"), "status", "sim_status"),
    (containers("stream"), "stream", "sim_stream"),
    (containers("float4"), "float4", "sim_float4"),
    (spec(containers="order: {kind: vector, of: int, algorithms: [sort]}"), "order", "sim_order"),
    (containers("rt"), "rt", "the runtime keeps"),
    (containers("rt_later"), "rt_later", "the runtime keeps"),
    (containers("a", "a_view"), "a_view", "sim_a_view, as the container 'a'"),
    (containers("a_size", "a"), "a", "sim_a_size, as the container 'a_size'"),
    # Only `a` has a `unique`, since nothing is known of an extern field's padding.
    *(
        (spec(PLAIN_AND_OPAQUE, f"{first}, {second}, a_unique: {{kind: var, of: int}}"), *UNIQUE)
        for first, second in (SELECTING, SELECTING[::-1])
    ),
    (containers("cells", "Cells"), "Cells", "a disk that ignores case"),
    (containers("p", types="p: {fields: {}}"), "p", "as the type 'p'"),
    (containers("t", library="size"), "t", "size_t"),
    (containers("types", library="bits"), "types", "<bits/types.h>"),
    (spec("p: {fields: {}}, P: {enum: [a]}"), "P", "a disk that ignores case"),
    (spec("error: {enum: [range]}"), "range", "SIM_ERROR_RANGE"),
    (spec("a: {enum: [b_c]}, a_b: {enum: [c]}"), "a_b", "SIM_A_B_C"),
    (spec(library="int"), "int", "reserved word"),
    (spec("min: {enum: [exp]}", library="dbl"), "exp", "DBL_MIN_EXP"),
    (spec(library="time"), "time", "namespace"),
    (spec(library="std"), "std", "namespace"),
    (spec(library="main"), "main", "reserved"),
    (spec(library="Math"), "Math", "<math.h>"),
    (spec(library="features"), "features", "<features.h>"),
    (extern("body", "sim.h"), "sim.h", "would hide this header"),
    (extern("struct sim"), "'struct sim'", "namespace"),
    (extern("sim_status"), "'sim_status'", "declares sim_status too"),
    (extern("sim::c<int>", more="c: {kind: var, of: p}"), "'sim::c<int>'", "owner"),
]


@pytest.mark.parametrize(("text", "name", "words"), REFUSED, ids=[case[1] for case in REFUSED])
def test_refused(text, name, words):
    ((place, message),) = errors(text)
    assert place == name
    assert words in message


def test_a_function_that_only_a_neighbour_has_leaves_its_name_free(tmp_path):
    entries = f"{', '.join(SELECTING)}, b_unique: {{kind: var, of: int}}"
    generate(spec(PLAIN_AND_OPAQUE, entries), tmp_path)
    compile_headers(tmp_path, "sim")


def test_a_symbol_of_the_system_is_refused():
    found = dict(errors(containers("create", library="pthread")))
    assert "pthread_create" in found["create"]
    assert "<pthread.h>" in found["pthread"]


def test_a_collision_shows_both_places():
    message = str(refusal(containers("a", "a_view")))
    assert re.search(r"s\.yaml:3:\d+: error: .*s\.yaml:3:14: note: ", message, re.DOTALL)


def test_collisions_follow_the_templates(monkeypatch):
    text = containers("a", "a_novel")
    load_text(text)

    def with_one_more_function(library, container):
        files = render.render_container(library, container)
        return files | {f"src/{container.name}.more.c": f"void {container.c_name}_novel(void);"}

    monkeypatch.setattr("cuvette.names.generated_names.render_container", with_one_more_function)
    assert [place for place, _ in errors(text)] == ["a_novel"]


def test_everyday_names_stay_legal(tmp_path):
    names = ["table", "buffer", "size", "error", "on", "no", "data", "index", "time", "min", "sim"]
    members = ", ".join(f"{name}: int" for name in [*names, "value", "view", "i", "n", "_pad", "I"])
    generate(
        containers(*names, of="p, layout: soa", types=f"p: {{fields: {{{members}}}}}"), tmp_path
    )
    compile_headers(tmp_path, "sim")


@pytest.mark.parametrize("library", ["app", "gpu", "Physics", "my_lib2", "kernels", "no", "cvt"])
def test_everyday_libraries_stay_legal(library, tmp_path):
    generate(containers("c", library=library), tmp_path)
    compile_headers(tmp_path, library)


def holding(kind, element):
    if kind == "map":
        return f"key: {element}, value: {element}"
    chosen = ", ".join(algorithms.NAMES if kind == "vector" else ())
    keys = f"of: {next(iter(KINDS[kind].elements), element)}, algorithms: [{chosen}]"
    return keys + ", rank: 4" * (kind == "grid")


def every_kind(prefix, element):
    return [
        f"{prefix}{kind}{layout}: {{kind: {kind}, layout: {layout}, {holding(kind, element)}}}"
        for kind in KINDS
        for layout in ("aos", "soa")[: 1 + KINDS[kind].soa]
    ]


def words_of_the_headers():
    """The likeliest names to break: those that the generated code uses, whole or in part."""
    text = spec("p: {fields: {f: 'int[2]', g: int}}", ", ".join(every_kind("c", "p")))
    files = render.render(load_text(text))
    code = "".join(text for path, text in files.items() if re.match(r"include/sim/(c|types)", path))
    words = set(
        re.findall(r"\b[A-Za-z]\w*", re.sub(r"/\*.*?\*/|//[^\n]*", "", code, flags=re.DOTALL))
    )
    tails = {word.split("_", n)[-1] for word in words for n in (1, 2, 3)}
    return sorted(
        {word for word in words | tails if not re.match(r"(?i)sim_|rt_|c\w+(aos|soa)", word)}
    )


def without_the_refused(make_spec, names):
    try:
        load_text(text := make_spec(names))
    except SpecError as error:
        refused = {text[p.span.start : p.span.end] for p in error.report.problems}
        assert refused <= set(names), error
        return without_the_refused(make_spec, [name for name in names if name not in refused])
    assert len(names) > 80
    return text


def test_each_word_of_the_headers_is_refused_or_compiles_as_a_field(tmp_path):
    def make_spec(names):
        types, holders = [], []
        for start in range(0, len(names), limits.SOA_FIELDS):
            members = ", ".join(f"{name}: int" for name in names[start : start + limits.SOA_FIELDS])
            types.append(f"p{start}: {{fields: {{{members}}}}}")
            holders += every_kind(f"c{start}", f"p{start}")
        return spec(", ".join(types), ", ".join(holders))

    generate(without_the_refused(make_spec, words_of_the_headers()), tmp_path)
    compile_headers(tmp_path, "sim")


def test_each_word_of_the_headers_is_refused_or_compiles_as_a_container(tmp_path):
    generate(
        without_the_refused(lambda names: containers(*names), words_of_the_headers()), tmp_path
    )
    compile_headers(tmp_path, "sim")


def test_the_system_names_cover_every_header_that_is_included():
    files = render.render(load_text(spec(containers=", ".join(every_kind("c", "int")))))
    code = "".join(text for path, text in files.items() if not path.endswith(".md"))
    included = {name for name in re.findall("#include <(.*)>", code) if not name.startswith("sim")}
    assert "stdio.h" in included
    assert [path for path, text in files.items() if "<nvtx3/" in text] == ["src/rt/status/ranges.c"]
    included.remove("nvtx3/nvToolsExt.h")
    assert included <= system_names().scanned, "run scripts/update-reserved-names"
