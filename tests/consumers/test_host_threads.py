"""OpenMP is optional, and reaches the library however it is built and linked."""

import re

import pytest
from toolchain import CUVETTE, build, cache, configure, readme_commands, run

SPEC = """\
library: sim
tests: false
containers:
  keys: {kind: vector, of: uint32_t, algorithms: [sort]}
"""

# In the common subset of C and C++. It prints how many threads the sort left behind.
MAIN = """\
#include <sim.h>
#include <stdlib.h>
#ifdef _OPENMP
#pragma message "the program has OpenMP"
#endif
int main(void)
{
    sim_keys keys = SIM_INIT;
    const uint32_t n = 1 << 18;
    if (sim_keys_resize(&keys, n, NULL)) return 1;
    for (uint32_t i = 0; i < n; i++) sim_keys_data(&keys)[i] = n - 1 - i;
    if (sim_keys_sort(&keys, SIM_ASCENDING, NULL)) return 1;
    for (uint32_t i = 0; i < n; i++)
        if (sim_keys_data(&keys)[i] != i) return 1;
    return system("ls /proc/$PPID/task | wc -l");
}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("threads")
    (root / "sim.yaml").write_text(SPEC)
    run(CUVETTE, "generate", root / "sim.yaml", "-o", root / "sim")
    return root / "sim"


def project(root, language, *lines):
    main = "main.c" if language == "C" else "main.cpp"
    (root / main).write_text(MAIN)
    head = ["cmake_minimum_required(VERSION 3.23)", f"project(app LANGUAGES {language})"]
    tail = [f"add_executable(app {main})", "target_link_libraries(app PRIVATE sim::sim)"]
    (root / "CMakeLists.txt").write_text("\n".join([*head, *lines, *tail, ""]))
    return root


def threads_of(program):
    return int(run(program, env={"OMP_NUM_THREADS": "3"}))


def test_a_spec_without_kernels_does_not_look_for_it(folder, tmp_path):
    configure(folder, tmp_path, SIM_BACKEND="cpu")
    assert cache(tmp_path)["SIM_OPENMP"] == "OFF"
    assert not [name for name in cache(tmp_path) if name.startswith("OpenMP")]


def test_without_it_the_build_says_so_and_uses_one_thread(folder, tmp_path):
    source = project(tmp_path, "C", f'add_subdirectory("{folder}" sim)')
    options = {"SIM_OPENMP": "ON", "CMAKE_DISABLE_FIND_PACKAGE_OpenMP": "ON"}
    assert "found no OpenMP" in configure(source, tmp_path / "build", SIM_BACKEND="cpu", **options)
    build(tmp_path / "build")
    assert threads_of(tmp_path / "build/app") == 1


def test_a_shared_library_has_it_in_c_and_cpp_and_keeps_the_flag_to_itself(folder, tmp_path):
    (tmp_path / "loop.cpp").write_text("static_assert(_OPENMP > 0);\n")
    lines = (f'add_subdirectory("{folder}" sim)', "target_sources(sim_library PRIVATE loop.cpp)")
    options = {"SIM_BACKEND": "cpu", "SIM_OPENMP": "ON", "BUILD_SHARED_LIBS": "ON"}
    configure(project(tmp_path, "CXX", *lines), tmp_path / "build", **options)
    assert "the program has OpenMP" not in build(tmp_path / "build")
    assert threads_of(tmp_path / "build/app") == 3


@pytest.mark.parametrize(("builder", "user"), [("gcc", "clang++"), ("clang", "g++")])
def test_an_installed_static_library_brings_its_own_runtime(folder, tmp_path, builder, user):
    options = {"SIM_BACKEND": "cpu", "SIM_OPENMP": "ON", "CMAKE_BUILD_TYPE": "None"}
    configure(folder, tmp_path / "library", CMAKE_C_COMPILER=builder, **options)
    assert "warning" not in build(tmp_path / "library")
    run("cmake", "--install", tmp_path / "library", "--prefix", tmp_path / "prefix")

    source = project(tmp_path, "CXX", "find_package(sim REQUIRED)", "find_package(sim REQUIRED)")
    prefix = tmp_path / "prefix"
    configure(source, tmp_path / "build", CMAKE_CXX_COMPILER=user, CMAKE_PREFIX_PATH=prefix)
    assert "the program has OpenMP" not in build(tmp_path / "build")
    assert threads_of(tmp_path / "build/app") == 3


def test_the_readme_gives_the_flag_for_its_compiler_line(folder, tmp_path):
    (flag,) = re.findall(r"add `(\S+)` to the `cc` line", (folder / "README.md").read_text())
    (tmp_path / "main.c").write_text(MAIN)
    line = readme_commands(folder, "-DSIM_BACKEND_CPU").strip()
    run("sh", "-ec", f"{line} -O0 {flag}", cwd=tmp_path, env={"DIR": str(folder)})
    assert threads_of(tmp_path / "app") == 3
