"""Containers with `template: true`, as C++ programs use them."""

import pytest
from toolchain import (
    PROJECTS,
    WARNINGS,
    build,
    configure,
    exported_symbols,
    generate_library,
    passed_tests,
    run,
)

from cuvette.names.symbols import release

PROJECT = PROJECTS / "templates"


@pytest.fixture(scope="module")
def flags(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    generate_library(PROJECT / "lab.yaml", folder)
    return ["-fsyntax-only", "-DLAB_BACKEND_CPU", f"-I{folder}/include"]


def test_one_library_serves_a_type_that_a_flag_changes(projects, tmp_path, find_cuvette):
    options = {"LAB_BACKEND": "cpu", "LAB_BUILD_TESTS": True, **find_cuvette}
    configure(projects / "templates", tmp_path / "build", **options)
    assert "warning" not in build(tmp_path / "build")
    for real, third, size in (("float", "0.33333334", 16), ("double", "0.3333333333333333", 32)):
        assert run(tmp_path / f"build/app_{real}").splitlines() == [
            f"lab_var: {third}",
            "lab_var: -2",
            "lab_var: <0b 0a 00 00>",
            "lab_scratch_copy_async: the size is 2, and the source's 3",
            f"{size} bytes",
        ]
    symbols = exported_symbols(tmp_path / "build/CMakeFiles/app_float.dir/main.cpp.o")
    owners = {symbol for symbol in symbols if symbol.startswith(("lab::", "lab_rt_owner"))}
    assert owners
    assert {symbol for symbol in owners if f"_{release()}_cpu" not in symbol} == set()
    assert passed_tests(tmp_path / "build") == 14


@pytest.mark.parametrize("standard", ["c++11", "c++20"])
def test_clang_takes_them_under_min_and_max_macros(flags, tmp_path, standard):
    source = tmp_path / "main.cpp"
    source.write_text(
        "#include <cstdlib>\n#include <stdexcept>\n#include <vector>\n"
        "#define min(a, b) broken\n#define max(a, b) broken\n"
        f'extern "C" {{\n#include <lab.h>\n}}\n#include "{PROJECT / "main.cpp"}"\n'
    )
    assert run("clang++", f"-std={standard}", "-DREAL=float", *flags, *WARNINGS, source) == ""


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_a_number_is_no_place_and_no_stream(flags, tmp_path, compiler):
    calls = {
        "V(5, {})": ["nullptr", "&place"],
        "V(5, nullptr, {})": ["nullptr", "stream", "wrapper()"],
        "lab::var<T>(1, {})": ["&place"],
        "lab::grid<T>(1, 2, 3, 0, {})": ["nullptr"],
        "v->resize(5, {})": ["nullptr", "stream", "wrapper()"],
        "v->to_vector({})": ["stream"],
    }
    lines = [
        "#include <lab.hpp>",
        "struct wrapper { operator lab_stream() const; };",
        "extern lab_place place; extern lab_stream stream;",
        "template <class T, class V = lab::vector<T>> void check(V *v) {",
    ]
    for call, fitting in calls.items():
        lines += [f"(void){call.format(argument)};" for argument in fitting]
        for number in ("0", "0u", "false", "0.0f", "1"):
            lines.append(f"static_assert(!requires {{ {call.format(number)}; }});")
    lines += ["}", "template void check<int>(lab::vector<int> *);"]
    (tmp_path / "numbers.cpp").write_text("\n".join(lines))
    assert run(compiler, "-std=c++20", *flags, tmp_path / "numbers.cpp") == ""


def test_each_mistake_gets_a_message_that_names_the_remedy(flags, tmp_path):
    mistakes = {
        "lab::vector<std::string> a;": "template <> struct lab::bitwise<T> {};",
        "lab::list<const int> b;": "T cannot be const",
        "struct huge { char bytes[65537]; }; lab::scratch<huge> c;": "at most 65536 bytes",
        "struct alignas(512) far {}; lab::mirror<far> d;": "aligned to at most 256 bytes",
        "lab::vector<int> e(5, 0);": "A place belongs here",
        "void f() { e.resize(5, 0); }": "A stream belongs here",
        "void g(lab::var<short>::view_type v) { v.atomic_add(1); }": "atomic_add_any(short",
    }
    (tmp_path / "wrong.cpp").write_text(
        "\n".join(["#include <lab.hpp>", "#include <string>", *mistakes])
    )
    complaints = run("g++", *flags, tmp_path / "wrong.cpp", fails=True)
    assert [message for message in mistakes.values() if message not in complaints] == []


def test_a_specialization_can_also_refuse(flags, tmp_path):
    (tmp_path / "no.cpp").write_text(
        "#include <lab.hpp>\n"
        "template <> struct lab::bitwise<FILE> : std::false_type {};\nlab::var<FILE> file;\n"
    )
    assert "byte by byte" in run("g++", *flags, tmp_path / "no.cpp", fails=True)


def test_c_sees_nothing_of_them(flags, tmp_path):
    (tmp_path / "own.c").write_text("#include <lab.h>\nint lab_vector, lab_vector_view, lab;\n")
    assert run("gcc", "-std=c11", *flags, *WARNINGS, tmp_path / "own.c") == ""


@pytest.mark.parametrize(
    ("header", "slow"),
    [("lab.h", {"vector", "type_traits"}), ("lab.hpp", {"algorithm", "memory", "string"})],
)
def test_they_include_no_header_that_would_slow_a_kernels_file(flags, tmp_path, header, slow):
    (tmp_path / "kernel.cpp").write_text(f"#include <{header}>\n")
    paths = run("g++", "-M", *flags[1:], tmp_path / "kernel.cpp").split()
    names = {path.rpartition("/")[2] for path in paths}
    assert "vector.h" in names
    assert names.isdisjoint(slow)
