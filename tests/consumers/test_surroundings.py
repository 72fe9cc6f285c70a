"""A library builds among other projects' macros, flags, compilers and paths."""

import re
import shutil

import pytest
from toolchain import (
    ONE_ARCHITECTURE,
    ROOT,
    WARNINGS,
    build,
    configure,
    edit,
    generate_library,
    needs_nvcc,
    run,
    use_the_small_library,
)

# The first that can read the headers of CUDA 13.
CUDA_CLANG = "clang++-22"
QT_KEYWORDS = ("slots", "signals", "emit", "foreach", "forever")
PYTORCH_FLAGS = [
    "-D__CUDA_NO_HALF_OPERATORS__",
    "-D__CUDA_NO_HALF_CONVERSIONS__",
    "-D__CUDA_NO_BFLOAT16_CONVERSIONS__",
    "-D__CUDA_NO_HALF2_OPERATORS__",
    "--expt-relaxed-constexpr",
]


def generate(tmp_path, spec):
    (tmp_path / "spec.yaml").write_text(spec)
    generate_library(tmp_path / "spec.yaml", tmp_path / "out")
    return [f"-I{tmp_path}/out/include", f"-I{tmp_path}/out/src"]


def test_no_header_uses_a_word_that_qt_defines(library):
    """Read as text, so that every branch of an #if is covered."""
    headers = [*library.glob("include/**/*.h*"), *ROOT.glob("templates/**/include/**/*.h*")]
    assert {"hits.h", "table.h", "algorithms.h", "owner.hpp"} <= {h.name for h in headers}
    for header in headers:
        code = re.sub(r'/\*.*?\*/|//[^\n]*|"[^"\n]*"', "", header.read_text(), flags=re.DOTALL)
        assert set(re.findall(r"\w+", code)).isdisjoint(QT_KEYWORDS), header


@needs_nvcc
def test_halves_build_under_pytorchs_flags(tmp_path):
    includes = generate(
        tmp_path,
        "library: sim\ncontainers:\n"
        "  a: {kind: vector, of: half, algorithms: [reduce]}\n"
        "  b: {kind: list, of: bfloat16, algorithms: [reduce]}\n"
        "  c: {kind: map, key: int, value: half}\n",
    )
    (tmp_path / "user.cu").write_text(
        "#include <sim.hpp>\n"
        "__global__ void use(sim_a_view a, sim_b_view b, sim_c_view c)\n"
        "{ b.push(b[0]); c.insert(1, a[0]); c.find(1, &a[1]); }\n"
        "float sum(const sim::a &a) { a.max(); return a.sum(); }\n"
    )
    sources = ["user.cu", "out/src/rt/cuda/algorithms/steps.cu"]
    flags = ["--ptx", "-std=c++17", "-arch=sm_75", *PYTORCH_FLAGS, *includes]
    assert run("nvcc", *flags, *sources, cwd=tmp_path) == ""


@needs_nvcc
def test_clang_is_the_cuda_compiler(projects, tmp_path):
    source = projects / "cuda_first"
    # CMake links clang's separable code with options that CUDA 13 has dropped.
    edit(source / "CMakeLists.txt", "set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)\n", "")
    edit(source / "CMakeLists.txt", "--default-stream per-thread", "-Wno-unknown-cuda-version")
    edit(projects / "sim.yaml", "of: int2}", "of: int2, algorithms: [gather]}")
    generate_library(projects / "sim.yaml", projects / "third party/sim")
    options = {"CMAKE_CUDA_COMPILER": CUDA_CLANG, "CMAKE_BUILD_TYPE": "Release", **ONE_ARCHITECTURE}
    # The newer driver links with a tool from another package.
    driver = "--no-offload-new-driver"
    # CMake 3.25 identifies clang with a trial for sm_52, which the ptxas of CUDA 13 refuses.
    configure(source, tmp_path / "build", CMAKE_CUDA_FLAGS=f"{driver} --cuda-host-only", **options)
    configure(source, tmp_path / "build", CMAKE_CUDA_FLAGS=driver)
    assert "warning" not in build(tmp_path / "build")
    assert run(tmp_path / "build/app") == "cuda 1.5\n"


@needs_nvcc
@pytest.mark.parametrize(("architecture", "yields"), [("sm_60", False), ("sm_70", True)])
def test_an_insert_keeps_its_warp_together_where_it_cannot_yield(
    library, tmp_path, architecture, yields
):
    """With clang, since the nvcc of CUDA 13 knows no such architecture."""
    (tmp_path / "insert.cu").write_text(
        "#include <sim/cells.h>\n"
        "__global__ void insert(sim_cells_view v, sim_int3 key) { v.insert(key, 1); }\n"
    )
    flags = ["-S", "-O1", "--cuda-device-only", f"--cuda-gpu-arch={architecture}", "-o-"]
    ptx, in_lockstep = (
        run(CUDA_CLANG, *flags, *forced, f"-I{library}/include", "insert.cu", cwd=tmp_path)
        for forced in ([], ["-DSIM_RT_TEST_LOCKSTEP"])
    )
    # Every architecture votes to share out the capacity. Keeping together adds votes.
    assert "vote.sync.ballot" in ptx
    assert (ptx.count("vote.sync") < in_lockstep.count("vote.sync")) == yields
    assert ("nanosleep" in ptx) == yields


@pytest.mark.parametrize(
    ("backend", "project"),
    [
        ("cpu", "vendored"),
        pytest.param("cuda", "vendored", marks=needs_nvcc),
        pytest.param("cuda", "cuda_first", marks=needs_nvcc),
    ],
)
def test_a_shared_build_under_a_path_with_a_comma(
    projects, tmp_path, monkeypatch, backend, project
):
    # ccache would shorten the comma out of the paths.
    monkeypatch.setenv("CCACHE_DISABLE", "1")
    use_the_small_library(projects)
    moved = shutil.move(projects, tmp_path / "one,two")
    options = {"SIM_BACKEND": backend, "BUILD_SHARED_LIBS": True, **ONE_ARCHITECTURE}
    # CMake's own -Wl,-rpath for the program would be split too.
    configure(moved / project, moved / "build", CMAKE_BUILD_RPATH_USE_ORIGIN=True, **options)
    build(moved / "build")
    assert run(moved / "build/app") == f"{backend} 1.5\n"


@needs_nvcc
@pytest.mark.parametrize(
    ("setting", "linked"),
    [
        ("", ["libcudart_static.a"]),
        ("SHARED", ["libcudart.so"]),
        ("None", []),
        ("$<IF:$<CONFIG:Debug>,Shared,Static>", ["libcudart.so"]),
        ("$<$<CONFIG:Release>:Shared>", ["libcudart_static.a"]),
    ],
)
def test_the_parent_chooses_the_cuda_runtime(projects, tmp_path, setting, linked):
    options = {"CMAKE_CUDA_RUNTIME_LIBRARY": setting, "CMAKE_BUILD_TYPE": "Debug"}
    configure(projects / "vendored", tmp_path, SIM_BACKEND="cuda", **options)
    *compiles, link = run("ninja", "-C", tmp_path, "-t", "commands", "app").splitlines()
    assert re.findall(r"libcudart\w*\.\w+", link) == linked
    (main,) = [command for command in compiles if "main.c" in command]
    assert "-isystem" in main


@needs_nvcc
def test_an_install_for_another_major_cuda_version_is_refused(library, projects, tmp_path):
    configure(library, tmp_path / "library", SIM_BACKEND="cuda", **ONE_ARCHITECTURE)
    config = (tmp_path / "library/simConfig.cmake.out").read_text()
    (major,) = re.findall(r"(?<= )\d+(?=\))", config)
    (tmp_path / "sim_targets.cmake").write_text("add_library(sim::sim INTERFACE IMPORTED)\n")

    def find(built_for, **options):
        (tmp_path / "simConfig.cmake").write_text(config.replace(f" {major})", f" {built_for})"))
        return configure(projects / "installed", tmp_path / "build", sim_DIR=tmp_path, **options)

    find(major)
    assert f"built for CUDA {int(major) - 1}" in find(int(major) - 1, fails=True)


def test_a_type_may_hold_a_containers_name(tmp_path):
    includes = generate(
        tmp_path,
        "library: grid\ntypes:\n  subgrid_cell: {fields: {x: int}}\ncontainers:\n"
        "  cell: {kind: vector, of: subgrid_cell, algorithms: [gather]}\n",
    )
    flags = ["-fsyntax-only", "-xc++", "-DGRID_BACKEND_CPU", *WARNINGS, *includes]
    assert run("g++", *flags, tmp_path / "out/include/grid.hpp") == ""
