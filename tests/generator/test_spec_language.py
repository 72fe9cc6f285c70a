"""What a spec may say, and the model that it gives."""

import json

import pytest
from spec_helpers import compile_headers, generate, run, spec

from cuvette.builtin_types import builtin_types
from cuvette.load import load, load_text
from cuvette.output.render import render


@pytest.mark.parametrize(
    ("spelling", "c_name"),
    [
        ("unsigned", "unsigned int"),
        ("unsigned   int", "unsigned int"),
        ("signed", "int"),
        ("long long int", "long long"),
        ("long unsigned int", "unsigned long"),
        ("int long long unsigned", "unsigned long long"),
        ("signed short int", "short"),
        ("char signed", "signed char"),
        ("char", "char"),
        ("std::size_t", "size_t"),
        ("_Bool", "bool"),
        ("__half", "sim_half"),
        ("__nv_bfloat16", "sim_bfloat16"),
        ("float4", "sim_float4"),
        ("struct p", "sim_p"),
    ],
)
def test_spellings(spelling, c_name):
    library = load_text(spec("p: {fields: {}}", f"c: {{kind: var, of: '{spelling}'}}"))
    assert library.containers[0].element.c_name == c_name


def test_types_come_in_any_order():
    text = spec("a: {fields: {b: b, c: c}}, b: {fields: {c: c}}, c: {enum: [x]}")
    assert [entry.name for entry in load_text(text).types] == ["c", "b", "a"]


def test_layout():
    text = spec("p: {align: 32, fields: {a: char, b: 'short [2] [0x3]', c: float4, d: bool}}")
    (struct,) = load_text(text).types
    assert (struct.size, struct.align) == (64, 32)
    assert [(f.offset, f.size) for f in struct.fields] == [(0, 1), (2, 12), (16, 16), (32, 1)]
    assert struct.fields[1].extents == (2, 3)


def test_an_empty_struct_holds_one_byte_or_its_alignment():
    library = load_text(spec("a: {fields: {}}, b: {fields: {}, align: 16}"))
    assert [entry.size for entry in library.types] == [1, 16]


def test_yaml_never_reinterprets_a_name():
    library = load_text(
        spec("y: {fields: {on: int, no: int, null: int}}, e: {enum: [yes, off, 010, 1e3]}")
    )
    assert [field.name for field in library.types[0].fields] == ["on", "no", "null"]
    assert library.types[1].enumerators == ("yes", "off", "010", "1e3")


def test_tables_and_algorithms():
    containers = "m: {kind: map, key: int2, value: float}, a: {kind: set, key: bool}, "
    containers += "b: {kind: set, of: bool}, v: {kind: list, of: int, algorithms: [scan, sort]}"
    m, a, b, v = load_text(spec(containers=containers)).containers
    assert (m.element.name, m.value.name) == ("int2", "float")
    assert (a.element.name, a.value, b.element.name) == ("bool", None, "bool")
    assert v.algorithms == ("sort", "scan")


def test_blank_sections_are_empty():
    library = load_text("library: sim\ntypes:\ncontainers:\n")
    assert (library.types, library.containers) == ((), ())


def test_a_key_of_its_own_beats_a_merged_one_and_the_first_merge_beats_the_second():
    library = load_text(
        "library: sim\nx-a: &a {kind: list, of: int}\nx-b: &b {of: char, layout: soa}\n"
        "containers: {c: {kind: vector, <<: [*a, *b]}}"
    )
    (c,) = library.containers
    assert (c.kind, c.element.name, c.layout) == ("vector", "int", "soa")


CLEAN = """\
library: sim
types:
  p:
    doc: |
      Größe, 質量 😀.
      A second line.
    align: 16
    fields:
      mass: {type: float, doc: In kg.}
      history: float[4]
containers:
  a: {kind: vector, of: p, doc: First.}
  b: {kind: vector, of: p, layout: soa}
"""
AS_JSON = {
    "version": 1,
    "containers": {
        "a": {"kind": "vector", "of": "p", "doc": "First."},
        "b": {"layout": "soa", "of": "p", "kind": "vector"},
    },
    "types": {
        "p": {
            "doc": "Größe, 質量 😀.\r\nA second line.",
            "align": 16,
            "fields": {"mass": {"type": "float", "doc": "In kg."}, "history": "float[4]"},
        }
    },
    "library": "sim",
}
SAVED_OTHERWISE = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "bom": "\ufeff" + CLEAN,
    "comments": "# Ours.\n---\n" + CLEAN.replace("16\n", "16 # Why.\n\n") + "...\n",
    "quoted numbers": "version: '1'\n" + CLEAN.replace("16", '"16"'),
    "merge keys": "x-v: &v {kind: vector, of: p}\n"
    + CLEAN.replace("kind: vector, of: p", "<<: *v"),
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "no final newline": CLEAN.rstrip(),
    "json": json.dumps(AS_JSON),
}


@pytest.mark.parametrize("text", SAVED_OTHERWISE.values(), ids=SAVED_OTHERWISE)
def test_the_way_a_spec_is_saved_changes_nothing(text, tmp_path):
    (tmp_path / "s.yaml").write_bytes(text.encode())
    files = render(load(tmp_path / "s.yaml"))
    assert files == render(load_text(CLEAN))
    assert "Größe, 質量 😀." in files["include/sim/types/p.h"]


def test_doc_text_stays_comment_text(tmp_path):
    doc = json.dumps("*/ oops /* {{ 7 * 7 }} {% x %} cvt ??/\n*\\\n/ \u202e\x00 #error\r*/ end\\")
    generate(
        spec(
            f"p: {{doc: {doc}, fields: {{x: {{type: int, doc: {doc}}}}}}}",
            f"c: {{kind: vector, of: p, doc: {doc}}}",
        ),
        tmp_path,
    )
    assert "{{ 7 * 7 }} {% x %} cvt" in (tmp_path / "include/sim/c.h").read_text()
    compile_headers(tmp_path, "sim")


def test_every_builtin_has_the_layout_that_the_compiler_gives_it(tmp_path):
    fields = [f"pad{i}: char, f{i}: {name}" for i, name in enumerate(builtin_types("sim"))]
    generate(spec(f"all: {{fields: {{{', '.join(fields)}}}}}"), tmp_path)
    assert (tmp_path / "include/sim/types/all.h").read_text().count("ASSERT_OFFSET") > 100
    compile_headers(tmp_path, "sim")


USER_HEADER = """\
#pragma once
#include <stdio.h>
struct body { double x[3]; };
static inline void show(FILE *file, const struct body *body) { fprintf(file, "%g", body->x[0]); }
#ifdef __cplusplus
namespace geo {
template <class T, int N> struct alignas(32) box { T side[N]; };
struct owning { int *p; ~owning() {} };
}
#endif
"""


def compile_extern(extern, folder):
    (folder / "user.h").write_text(USER_HEADER)
    types = f"t: {{extern: {{header: user.h, {extern}}}}}, holder: {{fields: {{t: 't[2]'}}}}"
    containers = "c: {kind: vector, of: t}, d: {kind: list, of: holder, layout: soa}"
    generate(spec(types, containers), folder)
    compile_headers(folder, "sim", f"-I{folder}")


def test_a_c_extern_with_a_print_function(tmp_path):
    compile_extern("name: struct body, size: 24, align: 8, print: show", tmp_path)
    source = tmp_path / "src/types/t.c"
    assert "show(" in source.read_text()
    run("gcc", "-fsyntax-only", "-Werror", f"-I{tmp_path}", f"-I{tmp_path}/include", source)


def test_a_templated_overaligned_cpp_extern(tmp_path):
    compile_extern(
        "name: '::geo::box<unsigned int, 3>', size: 32, align: 32, language: c++", tmp_path
    )


@pytest.mark.parametrize(
    ("extern", "complaint"),
    [
        ("name: struct body, size: 32, align: 8", "size 32 and alignment 8"),
        ("name: struct body, size: 24, align: 4", "size 24 and alignment 4"),
        ("name: 'geo::owning', size: 8, align: 8, language: c++", "byte by byte"),
    ],
)
def test_the_compiler_checks_what_a_spec_claims_of_an_extern(extern, complaint, tmp_path):
    with pytest.raises(AssertionError, match=complaint):
        compile_extern(extern, tmp_path)
