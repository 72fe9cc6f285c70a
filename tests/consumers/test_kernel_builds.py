"""A library with kernels builds in every way, and a body's edit costs only what includes it."""

import re
import shutil

import pytest
from toolchain import (
    BACKENDS,
    CUVETTE,
    ONE_ARCHITECTURE,
    PROJECTS,
    WARNINGS,
    build,
    cache,
    configure,
    edit,
    exported_symbols,
    needs_nvcc,
    readme_commands,
    run,
    unmarked,
)

PRINTED = "5 10\n"
# No Python starts under this.
NO_PYTHON = {"PYTHONHOME": "/nonexistent"}


def copy_and_generate(name, tmp_path):
    folder = shutil.copytree(PROJECTS / name, tmp_path / "project")
    run(CUVETTE, "generate", "sim.yaml", "-o", "sim", cwd=folder)
    return folder


@pytest.fixture
def project(tmp_path):
    return copy_and_generate("kernels", tmp_path)


def assert_an_edit_rebuilds_one_kernel(project, binary, backend):
    """The edit makes scale take 2 to 27, not to 8."""
    edit(project / "scaling.h", "*= by;", "*= by + 9.5F;")
    # The cmake on the PATH may be pip's, which is a Python script.
    printed = run(cache(binary)["CMAKE_COMMAND"], "--build", binary, env=NO_PYTHON)
    compiled = set(re.findall(r"Building \w+ object (?:\S*/)?([\w.]+)\.o", printed))
    assert compiled == {"scale.kernel.c"} | ({"scale.kernel.cu"} if backend == "cuda" else set())


def assert_fingerprinted(library, backend):
    symbols = exported_symbols(library)
    for kernel in ("scale", "measure"):
        assert any(re.match(rf"sim_rt_launch_of_{kernel}_[0-9a-f]{{8}}_", s) for s in symbols)
    assert unmarked(symbols, backend) == set()


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_c_project_adds_the_folder(project, tmp_path, backend):
    """Under cuda, the plain nvcc command compiles the kernels."""
    binary = tmp_path / "build"
    configure(project, binary, SIM_BACKEND=backend, **ONE_ARCHITECTURE)
    assert "warning" not in build(binary)
    assert run(binary / "app") == PRINTED
    assert_fingerprinted(binary / "sim/libsim.a", backend)
    if backend == "cuda":
        # The section of a GPU function has its symbol's name, which is what a profiler shows.
        code = (binary / "sim/libsim.a").read_bytes()
        names = run("c++filt", *{n.decode() for n in re.findall(rb"\.text\.(_Z\w+)", code)})
        assert "::sim_scale(" in names and "::sim_measure(" in names
    assert_an_edit_rebuilds_one_kernel(project, binary, backend)
    assert run(binary / "app") == "5 15\n"


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_installed_shared_library_needs_no_bodies(project, tmp_path, backend):
    """Under cuda, CMake's own CUDA language compiles the kernels."""
    binary, prefix = tmp_path / "library", tmp_path / "prefix"
    options = {"SIM_BACKEND": backend, "SIM_INCLUDE_DIRECTORIES": project, **ONE_ARCHITECTURE}
    configure(project / "sim", binary, BUILD_SHARED_LIBS=True, CMAKE_BUILD_TYPE="None", **options)
    assert "warning" not in build(binary)
    assert_fingerprinted(binary / "libsim.so", backend)
    assert_an_edit_rebuilds_one_kernel(project, binary, backend)
    run("cmake", "--install", binary, "--prefix", prefix)
    for header in project.glob("*.h"):
        header.unlink()
    configure(project, tmp_path / "build", LIBRARY="installed", CMAKE_PREFIX_PATH=prefix)
    build(tmp_path / "build")
    assert run(tmp_path / "build/app") == "5 15\n"


def test_an_installed_static_library_brings_what_it_links(project, tmp_path):
    binary, prefix = tmp_path / "library", tmp_path / "prefix"
    options = {"SIM_BACKEND": "cpu", "SIM_INCLUDE_DIRECTORIES": project}
    configure(project / "sim", binary, CMAKE_BUILD_TYPE="None", **options)
    build(binary)
    run("cmake", "--install", binary, "--prefix", prefix)
    configure(project, tmp_path / "build", LIBRARY="installed", CMAKE_PREFIX_PATH=prefix)
    build(tmp_path / "build")
    assert run(tmp_path / "build/app") == PRINTED


def test_cuvette_add_library_does_not_regenerate_for_a_body(project, tmp_path, find_cuvette):
    binary = tmp_path / "build"
    shutil.rmtree(project / "sim")
    configure(project, binary, LIBRARY="generated", SIM_BACKEND="cpu", **find_cuvette)
    build(binary)
    assert run(binary / "app") == PRINTED
    assert_an_edit_rebuilds_one_kernel(project, binary, "cpu")
    assert run(binary / "app") == "5 15\n"


def test_cpp11_launches_with_owners(project, tmp_path):
    binary = tmp_path / "build"
    configure(project, binary, SIM_BACKEND="cpu", SIM_OPENMP=False)
    build(binary)
    flags = ["-std=c++11", *WARNINGS, "-DSIM_BACKEND_CPU", "-Isim/include", "owners.cpp"]
    run("clang++", *flags, "-fsyntax-only", cwd=project)
    run("g++", *flags, binary / "sim/libsim.a", "-pthread", "-o", "owners", cwd=project)
    assert re.fullmatch(f"{PRINTED}sim_measure: roots .*\n", run(project / "owners"))


@pytest.mark.parametrize("backend", BACKENDS)
def test_bodies_are_cpp_beside_a_cpp_type(tmp_path, backend):
    project, binary = copy_and_generate("cpp_kernels", tmp_path), tmp_path / "build"
    shutil.copy(PROJECTS / "kernels/CMakeLists.txt", project)
    configure(project, binary, SIM_BACKEND=backend, **ONE_ARCHITECTURE)
    assert "warning" not in build(binary)
    assert run(binary / "app") == "3 1\n"


@pytest.mark.parametrize(
    ("name", "backend", "printed"),
    [
        ("kernels", "cpu", PRINTED),
        ("cpp_kernels", "cpu", "3 1\n"),
        pytest.param("kernels", "cuda", PRINTED, marks=needs_nvcc),
    ],
)
def test_the_readmes_compiler_line(tmp_path, name, backend, printed):
    project = copy_and_generate(name, tmp_path)
    line = readme_commands(project / "sim", "nvcc " if backend == "cuda" else "-DSIM_BACKEND_CPU")
    assert run("sh", "-ec", line, cwd=project, env={"DIR": str(project / "sim")}) == ""
    assert run(project / "app") == printed


def test_the_suite_passes_and_runs_no_body(project, tmp_path):
    edit(project / "scaling.h", "*= by;", "*= by;\n    __builtin_trap();")
    edit(project / "measures.h", "(visits, 1);", "(visits, 1);\n    __builtin_trap();")
    binary = tmp_path / "build"
    configure(project, binary, SIM_BACKEND="cpu", SIM_BUILD_TESTS=True)
    assert "warning" not in build(binary)
    run("ctest", "--test-dir", binary / "sim", "--no-tests=error", "--output-on-failure")
    run(binary / "app", fails=True)


STARTER_PROGRAM = """
#include <sim.h>
int main(void)
{
    sim_particles particles = SIM_INIT;
    double total = 0;
    return sim_particles_resize_fill(&particles, 3, (sim_particle){.mass = 2}, NULL) ||
        sim_weigh(&particles, 10, &total, NULL) || total != 60;
}
"""


def test_the_starters_kernel_works_once_uncommented(tmp_path):
    project, binary = tmp_path / "project", tmp_path / "build"
    project.mkdir()
    run(CUVETTE, "init", cwd=project)
    starter = (project / "sim.yaml").read_text()
    kernels, body = (
        re.sub("(?m)^# ", "", re.search(rf"(?m)^# {start}.*\n(# .*\n)+", starter)[0])
        for start in ("kernels:", "SIM_FUNCTION")
    )
    (project / "sim.yaml").write_text(starter + kernels)
    (project / re.search(r"Save its body as ([\w.]+),", starter)[1]).write_text(body)
    (project / "main.c").write_text(STARTER_PROGRAM)
    shutil.copy(PROJECTS / "kernels/CMakeLists.txt", project)
    assert '-DSIM_INCLUDE_DIRECTORIES="$PWD"' in starter
    run(CUVETTE, "generate", "sim.yaml", "-o", "sim", cwd=project)
    configure(project, binary, SIM_BACKEND="cpu")
    assert "warning" not in build(binary)
    run(binary / "app")
