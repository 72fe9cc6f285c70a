"""A mistake in a body is a compile error that says whose, and bodies compile under NVRTC."""

import ctypes
import re
from pathlib import Path

import pytest
from toolchain import CUVETTE, PROJECTS, needs_nvcc, run

SOURCES = {
    "gcc": ["-std=c11", "-fsyntax-only", "-DSIM_BACKEND_CPU", "src/rt/bodies/measure.kernel.c"],
    "g++": ["-xc++", "-fsyntax-only", "-DSIM_BACKEND_CPU", "src/rt/bodies/measure.kernel.c"],
    "nvcc": ["--ptx", "-o", "/dev/null", "src/rt/cuda/bodies/measure.kernel.cu"],
}
SOURCES["clang"] = SOURCES["gcc"]
COMPILERS = ["gcc", "clang", "g++", pytest.param("nvcc", marks=needs_nvcc)]
RIGHT = "void add_root(size_t i, sim_speeds_cview v, int *visits, double *roots)"
MISTAKES = {
    "index": ("size_t i", "int i"),
    "view": ("_cview", "_view"),
    "const": ("int *visits", "const int *visits"),
    "result": ("double *", "float *"),
    "return": ("void", "int"),
    "count": (", double *roots", ""),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernels")
    run(CUVETTE, "generate", PROJECTS / "kernels/sim.yaml", "-o", folder)
    return folder


@pytest.fixture
def compile_body(folder, tmp_path):
    def compile_body(compiler, text, fails=True):
        if text is not None:
            (tmp_path / "measures.h").write_text(text + "\n")
        flags = ["-Iinclude", "-Isrc", f"-I{tmp_path}", *SOURCES[compiler]]
        printed = run(compiler, *flags, cwd=folder, fails=fails)
        return "\n".join(line for line in printed.splitlines() if re.search(r"\berror\b", line))

    return compile_body


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_bodys_own_names_and_consts_are_free(compile_body, compiler):
    body = "void add_root(const size_t k, const sim_speeds_cview c, int *const n, double out[1])"
    assert compile_body(compiler, f"SIM_FUNCTION {body} {{}}", fails=False) == ""


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("mistake", MISTAKES)
def test_another_signature_is_an_error_that_names_the_kernel(compile_body, compiler, mistake):
    errors = compile_body(compiler, f"SIM_FUNCTION {RIGHT.replace(*MISTAKES[mistake])} {{}}")
    assert f"the body of the kernel measure must be {RIGHT}" in errors.splitlines()[0]


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_missing_body_is_named_with_its_kernel(compile_body, compiler):
    assert re.match(r"\S*bodies/measure\.h.*add_root", compile_body(compiler, ""))


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_missing_header_points_to_the_option(compile_body, compiler):
    first = compile_body(compiler, None).splitlines()[0]
    assert re.search(r"kernel measure.*measures\.h.*SIM_INCLUDE_DIRECTORIES", first)


@needs_nvcc
@pytest.mark.parametrize(
    "text",
    [
        f"static inline {RIGHT} {{ *roots = 1; }}",
        f"static inline int forgot(void) {{ return 1; }}\n"
        f"SIM_FUNCTION {RIGHT} {{ *roots = forgot(); }}",
        f"static double forgot = 1;\nSIM_FUNCTION {RIGHT} {{ *roots = forgot; }}",
    ],
    ids=["body", "helper", "variable"],
)
def test_what_only_the_host_has_is_an_error_on_the_gpu(compile_body, text):
    """Where nvcc only warns, it leaves the kernel empty."""
    assert re.search(r"error.*(add_root|forgot|calling a __host__)", compile_body("nvcc", text))


RUNTIME_SOURCE = b"""
#include <sim.h>
#include <measures.h>
extern "C" __global__ void use(sim_speeds_cview v, int *n, double *x, float *y, uint64_t *z)
{
    add_root(threadIdx.x, v, n, x);
    sim_atomic_min(x, 1.0);
    sim_atomic_max(y, 2.0F);
    sim_atomic_exchange(z, 3);
}
"""


@needs_nvcc
def test_a_body_and_the_atomics_compile_under_nvrtc(folder):
    toolkit = re.search(r"TOP=(.*)", run("nvcc", "--dryrun", "-c", "absent.cu"))[1]
    nvrtc = ctypes.CDLL(min(Path(toolkit).glob("lib*/libnvrtc.so.*"), default="libnvrtc.so"))
    program, size = ctypes.c_void_p(), ctypes.c_size_t()
    assert nvrtc.nvrtcCreateProgram(ctypes.byref(program), RUNTIME_SOURCE, None, 0, None, None) == 0

    def text_of(what):
        assert getattr(nvrtc, f"nvrtcGet{what}Size")(program, ctypes.byref(size)) == 0
        buffer = ctypes.create_string_buffer(size.value)
        assert getattr(nvrtc, f"nvrtcGet{what}")(program, buffer) == 0
        return buffer.value.decode()

    options = [f"-I{path}".encode() for path in (folder / "include", PROJECTS / "kernels")]
    status = nvrtc.nvrtcCompileProgram(program, 2, (ctypes.c_char_p * 2)(*options))
    assert (status, text_of("ProgramLog")) == (0, "")
    assert re.search(r"(atom|red)\S*\.add", text_of("PTX"))
    assert re.search(r"atom\S*\.exch", text_of("PTX"))
