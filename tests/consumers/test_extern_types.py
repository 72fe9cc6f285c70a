"""Containers of types that the user already has, in C and in C++."""

import pytest
from toolchain import (
    BACKENDS,
    ONE_ARCHITECTURE,
    build,
    configure,
    edit,
    generate_library,
    needs_nvcc,
    passed_tests,
    readme_commands,
    run,
)


@pytest.fixture
def externs(projects):
    return projects / "externs"


def generate(externs):
    """Returns the include flags for the library and for the user's headers."""
    generate_library(externs / "world.yaml", externs / "world")
    return [f"-I{externs / path}" for path in ("world/include", "include", "include/physics")]


@pytest.mark.parametrize("backend", BACKENDS)
def test_values_survive_and_print(externs, tmp_path, find_cuvette, backend):
    configure(externs, tmp_path, WORLD_BACKEND=backend, **ONE_ARCHITECTURE, **find_cuvette)
    assert "warning" not in build(tmp_path)
    printed = run(tmp_path / "app")
    assert printed.count("body #7") == 1
    assert printed.count("box to 2.5") == 2
    assert printed.endswith("tags 1 2 3 4 5\n")


def test_the_suite_passes(externs, tmp_path, find_cuvette):
    configure(externs, tmp_path, WORLD_BACKEND="cpu", WORLD_BUILD_TESTS=True, **find_cuvette)
    run("cmake", "--build", tmp_path, "--target", "world_tests")
    assert passed_tests(tmp_path) == 18


def test_the_readmes_compiler_line_covers_cpp_types(externs):
    folders = [flag.removeprefix("-I") for flag in generate(externs)]
    (externs / "main.c").write_text(
        '#include "body.c"\n#include "plain.c"\n'
        "int main(void) { world_boxes b = WORLD_INIT; return (int)repeat_first_box(&b) == 0; }\n"
    )
    line = readme_commands(externs / "world", "-DWORLD_BACKEND_CPU")
    run("sh", "-ec", line, cwd=externs, env={"DIR": "world", "CPATH": ":".join(folders)})
    assert run(externs / "app") == ""


@needs_nvcc
def test_kernels_use_a_type_with_no_default_constructor(externs):
    (externs / "kernel.cu").write_text(
        "#include <world.hpp>\n"
        "__global__ void move(world_cells_view cells, world_tag_list_view list,\n"
        "                     world_tag_rows_view rows, world_last_tag_cview last) {\n"
        "    const world_cell cell = cells[0];\n"
        "    cells[1] = cell;\n"
        "    list.push(cell.tag);\n"
        "    rows.push(0, last.load());\n"
        "    rows.remove(0, 0);\n"
        "}\n"
    )
    flags = ["--ptx", "-arch=sm_75", "-Werror=all-warnings", *generate(externs)]
    assert run("nvcc", *flags, "kernel.cu", cwd=externs) == ""


@pytest.mark.parametrize(
    ("compiler", "source", "old", "new", "complaint"),
    [
        ("gcc", "body.c", "size: 32,", "size: 48,", "world_body size 48 and alignment 16"),
        ("gcc", "body.c", "align: 16,", "align: 8,", "world_body size 32 and alignment 8"),
        ("g++", "box.cpp", "size: 64\n", "size: 128\n", "world_box size 128 and alignment 64"),
        ("g++", "box.cpp", "align: 64\n", "align: 32\n", "world_box size 64 and alignment 32"),
        ("g++", "tag.cpp", "geo::tag,", "geo::named,", "copy a world_tag byte by byte"),
    ],
)
def test_the_library_itself_refuses_a_wrong_type(externs, compiler, source, old, new, complaint):
    edit(externs / "world.yaml", old, new)
    flags = ["-fsyntax-only", "-DWORLD_BACKEND_CPU", *generate(externs)]
    assert complaint in run(compiler, *flags, externs / "world/src/types" / source, fails=True)
