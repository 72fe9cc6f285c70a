"""Extern types with fields: the compiler holds each to its spec, and names what differs."""

import json
import re

import pytest
from toolchain import WARNINGS, build, configure, edit, needs_nvcc, run

from cuvette.load import load_text
from cuvette.output.render import render_shared, render_type
from cuvette.output.write import write

LANGUAGES = {"gcc": "c", "clang": "c", "g++": "c++", "clang++": "c++"}
PADDED = "a: char, b: 'int[2][2]', c: double, d: short"
OTHER_TYPES = """
  inner: {extern: {name: struct inner, header: user.h, size: 8, align: 4}}
  mode: {extern: {name: enum mode, header: user.h, size: 4, align: 4}}
"""
DECLARATIONS = "#pragma once\nstruct inner { int i[2]; };\nenum mode { quick };\n"


def test_a_project_with_eigen_glm_and_definitions(projects, tmp_path, find_cuvette):
    project = projects / "existing"
    configure(project, tmp_path, SIM_BACKEND="cpu", **find_cuvette)
    assert "warning" not in build(tmp_path)
    assert run(tmp_path / "app") == (project / "expected.txt").read_text()

    edit(project / "CMakeLists.txt", "WITH_CHARGE ", "")
    assert re.search("no member named .charge", build(tmp_path, fails=True))


@pytest.fixture(scope="module")
def compile_type(tmp_path_factory):
    """Compiles the source that a library has for the type `t`, and gives what was printed."""
    shared = tmp_path_factory.mktemp("shared")

    def compile_it(compiler, fields, declaration="", flags=WARNINGS, fails=False, **extern):
        language = LANGUAGES.get(compiler, "c++")
        extern = {"name": "struct t", "header": "user.h", "language": language} | extern
        entry = f"  t: {{extern: {json.dumps(extern)}, fields: {{{fields}}}}}\n"
        library = load_text(f"library: sim\ntests: false\ntypes:{OTHER_TYPES}{entry}")
        files = render_shared(library)
        for element in library.types:
            files |= render_type(library, element)
        write(shared, files)
        (shared / "user.h").write_text(f"{DECLARATIONS}{declaration}\n")
        (source,) = shared.glob("src/types/t.*")
        standard = "-std=c11" if source.suffix == ".c" else "-std=c++17"
        mode = ["-x", "cu", "--ptx"] if compiler == "nvcc" else ["-c"]
        command = [compiler, *mode, standard, *flags, "-DSIM_BACKEND_CPU", "-I.", "-Iinclude"]
        return run(*command, source, cwd=shared, fails=fails, env={"LC_ALL": "C"})

    return compile_it


def diagnostics(output):
    """Less the quoted source, where any name may stand."""
    return "\n".join(re.findall(r"(?:error|note): .*", output))


@pytest.mark.parametrize("compiler", LANGUAGES)
@pytest.mark.parametrize(
    ("fields", "members"),
    [
        (PADDED, "char a; int b[2][2]; double c; short d;"),
        (
            "a: bool, m: mode, i: 'inner[2]', j: inner, z: char",
            "bool a; enum mode m; struct inner i[2], j; char z;",
        ),
        ("a: int, b: float", "union { int a; unsigned bits; }; float b;"),
    ],
)
def test_a_type_that_matches_compiles_with_no_warning(compile_type, compiler, fields, members):
    assert compile_type(compiler, fields, f"struct t {{ {members} }};") == ""


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize(
    "declaration",
    [
        "struct t final { explicit t(int); double a; int b = 1; static int made; };",
        "struct base { double a; int b; }; struct t : base {};",
        "struct base { double a; }; struct t : base { int b; int c; };",
    ],
)
def test_classes_may_have_constructors_and_bases(compile_type, compiler, declaration):
    fields = "a: double, b: int" + ", c: int" * ("int c" in declaration)
    assert compile_type(compiler, fields, declaration) == ""


OMISSIONS = {
    "first": "double lost; char a; int b[2][2]; double c; short d;",
    "between": "char a; int b[2][2]; double lost; double c; short d;",
    "last": "char a; int b[2][2]; double c; short d; double lost;",
    "in the first padding": "char a; char lost; int b[2][2]; double c; short d;",
    "after an array": "char a; int b[2][2]; float lost; double c; short d;",
    "in the last padding": "char a; int b[2][2]; double c; short d; char lost[6];",
    "a bit-field": "char a; int b[2][2]; double c; short d; unsigned lost : 1;",
}


@pytest.mark.parametrize("where", OMISSIONS)
def test_an_omitted_member_is_refused_even_without_warnings_and_named(compile_type, where):
    declaration = f"struct t {{ {OMISSIONS[where]} }};"
    for compiler in LANGUAGES:
        output = diagnostics(compile_type(compiler, PADDED, declaration, ["-w"], fails=True))
        assert re.search("the spec omits|(decomposes into|binds to) 5", output)
    output = diagnostics(compile_type("gcc", PADDED, declaration, [], fails=True))
    assert set(re.findall(r"omitted_from_the_spec\[0\]\.(\w+)", output)) == {"lost"}
    for compiler in ("g++", "clang++"):
        output = diagnostics(compile_type(compiler, PADDED, declaration, [], fails=True))
        assert re.search("t::lost|bit-field", output)


@pytest.mark.parametrize("compiler", LANGUAGES)
@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ("int a; float mass;", r"sim_t\.mass has another type"),
        ("int a; const int mass;", r"sim_t\.mass has another type"),
        ("int a; int mass[1];", r"sim_t\.mass has another type"),
        ("int mass; int a;", r"sim_t\.mass belongs at byte 4"),
        ("int a; int weight;", "no member named 'mass'"),
        ("int a; int mass : 9;", "bit-field"),
    ],
)
def test_a_wrong_field_is_named(compile_type, compiler, members, complaint):
    output = compile_type(compiler, "a: int, mass: int", f"struct t {{ {members} }};", fails=True)
    # clang prints a message in the pieces that it was written in.
    assert re.search(complaint, diagnostics(output).replace('" "', ""))


@pytest.mark.parametrize("compiler", LANGUAGES)
def test_a_union_cannot_hide_in_padding(compile_type, compiler):
    member = "struct t { union { int a; long lost; }; double b; };"
    output = compile_type(compiler, "a: int, b: double", member, [], fails=True)
    assert re.search("ASSERT_NO_UNION|anonymous union", output)
    whole = "union t { int a; long lost; };"
    output = compile_type(compiler, "a: int", whole, [], fails=True, name="union t", align=8)
    assert re.search("is a union|(decompose|bind) union", output)


@pytest.mark.parametrize("compiler", ["g++", "clang++", pytest.param("nvcc", marks=needs_nvcc)])
@pytest.mark.parametrize(
    "declaration",
    [
        "class t { public: t(); double a; int b; private: int lost; };",
        "struct t { double a; int b; int lost = 0; };",
        "#include <utility>\nstruct t { double a; int b, lost; template <int> int get() const; };\n"
        "template <> struct std::tuple_size<t> { static const int value = 2; };\n"
        "template <size_t i> struct std::tuple_element<i, t> { typedef int type; };",
    ],
)
def test_a_class_cannot_hide_a_member_in_padding(compile_type, compiler, declaration):
    output = compile_type(compiler, "a: double, b: int", declaration, ["-w"], fails=True)
    assert "spec_must_list_all" in output
    assert compiler == "nvcc" or re.search(r"(::|member ')lost\b", diagnostics(output))


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize("members", ["int lost, a, b;", "int a, lost, b;", "int a, b, lost[2];"])
def test_the_member_that_a_class_adds_is_named(compile_type, compiler, members):
    output = compile_type(compiler, "a: int, b: int", f"struct t {{ t(); {members} }};", fails=True)
    assert "t::lost" in diagnostics(output)


def test_gcc_names_every_member_that_an_aggregate_adds(compile_type):
    output = compile_type("g++", "b: int", "struct t { int a, b, c; };", [], fails=True)
    assert re.findall("missing initializer for member 't::(.*)'", output) == ["a", "c"]


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_a_class_that_is_not_trivially_copyable_needs_bitwise(compile_type, compiler):
    declaration = "struct t { t(const t &); ~t(); int a; };"
    assert "say bitwise: true" in compile_type(compiler, "a: int", declaration, fails=True)
    assert compile_type(compiler, "a: int", declaration, bitwise=True) == ""


@pytest.mark.parametrize(
    ("name", "fields", "complaints"),
    [
        (
            "Eigen::Vector3f",
            "x: float, y: float",
            ["a coefficient z that the spec omits", "bitwise"],
        ),
        (
            "Eigen::Vector2i",
            "x: float, y: float, z: float",
            ["x has another type", "no coefficient z"],
        ),
        ("glm::ivec3", "x: int, y: int", ["a member after y that the spec omits"]),
        ("glm::ivec3", "x: int, z: int, y: int", ["sim_t.z belongs at byte 4"]),
    ],
)
def test_eigen_and_glm_are_held_to_their_fields(compile_type, name, fields, complaints):
    header = "Eigen/Core" if "Eigen" in name else "glm/vec3.hpp"
    flags = run("pkg-config", "--cflags", "eigen3").split()
    output = compile_type("g++", fields, flags=flags, fails=True, name=name, header=header)
    assert [complaint for complaint in complaints if complaint not in diagnostics(output)] == []
