"""SIM_NVTX puts a range around each call that takes a stream."""

import re

from toolchain import PROJECTS, build, cache, configure, needs_nvcc, run

PROJECT = """\
cmake_minimum_required(VERSION 3.23)
project(app LANGUAGES C CXX)
add_subdirectory("{library}" sim)
add_executable(app from_c.c main.cpp)
target_link_libraries(app PRIVATE sim::sim)
"""

FROM_C = """\
#include <sim.h>
int from_c(void)
{
    sim_work a = SIM_INIT, b = SIM_INIT;
    return sim_work_reset(&a, 9, NULL) || sim_work_size(&a) != 9 || sim_work_move(&b, &a, NULL) ||
        sim_work_reset(NULL, 1, NULL) != SIM_ERROR_ARGUMENT || sim_work_destroy(&b, NULL) ||
        sim_synchronize(NULL) || sim_stream_destroy(NULL);
}
"""

MAIN = """\
#include <sim.hpp>
extern "C" int from_c();
int main()
{
    sim::hits hits(4);
    try {
        sim::particles().get(0);
    } catch (const std::out_of_range &) {
        return hits.size() != 0 || from_c();
    }
    return 1;
}
"""

CALLS = (
    "hits_create particles_get hits_size work_reset work_move work_reset work_destroy synchronize "
    "stream_destroy"
)


@needs_nvcc
def test_a_profiler_sees_each_call_of_c_and_cpp_begin_and_end(library, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(PROJECT.format(library=library))
    (tmp_path / "from_c.c").write_text(FROM_C)
    (tmp_path / "main.cpp").write_text(MAIN)
    binary = tmp_path / "build"
    configure(tmp_path, binary, SIM_BACKEND="cpu", SIM_NVTX="ON")
    assert "warning" not in build(binary)
    assert run(binary / "app") == ""

    listener = tmp_path / "listener.so"
    source = PROJECTS.parent / "programs/nvtx_listener.c"
    headers = cache(binary)["SIM_NVTX_INCLUDE_DIR"]
    run("cc", "-shared", "-fPIC", "-isystem", headers, source, "-o", listener)
    printed = run(binary / "app", env={"NVTX_INJECTION64_PATH": str(listener)})
    assert printed.split() == [f"[sim_{call}]" for call in CALLS.split()]


def test_it_is_off_by_default(library, tmp_path):
    configure(library, tmp_path, SIM_BACKEND="cpu", CMAKE_EXPORT_COMPILE_COMMANDS="ON")
    assert "NVTX" not in (tmp_path / "compile_commands.json").read_text()


def test_every_wrapper_with_a_stream_has_a_range(library, library_of):
    pattern = re.compile(
        r"^static inline \w+ (\w+)\([^)]*_stream stream\)\n\{(.*?)^\}", re.M | re.S
    )
    for folder in (library, library_of("algorithms"), library_of("kernels")):
        texts = (path.read_text() for path in folder.glob("include/*/*.h"))
        wrappers = [found for text in texts for found in pattern.findall(text)]
        assert len(wrappers) > 80
        assert [name for name, body in wrappers if "_RT_IN_RANGE(" not in body] == []
