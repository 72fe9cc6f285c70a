"""FOR_NEAR works under each compiler with no warning and no maths library, and with fast math."""

import shutil
import subprocess
from pathlib import Path

import pytest

from cuvette.load import load_text
from cuvette.output.render import render
from cuvette.output.write import write

PROGRAM = Path(__file__).with_name("any_compiler.c")
SPEC = "library: alg\ntests: false\ncontainers: {near3f: {kind: cell_list, of: float3}}\n"
FLAGS = ["-DALG_BACKEND_CPU", "-Iinclude", "-Isrc", "-ffast-math"]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With the library's objects. Those of the cell list are optimized."""
    root = tmp_path_factory.mktemp("alg")
    write(root, render(load_text(SPEC)))
    sources = [path for path in root.glob("src/**/*.c") if "cuda" not in path.parts]
    for level, optimized in (("-O0", False), ("-O2", True)):
        chosen = [path for path in sources if (path.parent.name == "cell_list") == optimized]
        subprocess.run(["clang", "-c", level, *FLAGS, *chosen], cwd=root, check=True)
    return root


@pytest.mark.parametrize(
    "compiler",
    ["gcc -std=c11 -O3", "clang -std=c11 -O0", "g++ -std=c++11 -O1", "clang++ -std=c++11 -O3"],
)
def test_a_search_on_the_host(folder, compiler):
    language = ["-x", "c++" if "+" in compiler else "c", PROGRAM, "-x", "none"]
    command = [*compiler.split(), *FLAGS, *WARNINGS, *language, *folder.glob("*.o"), "-pthread"]
    subprocess.run([*command, "-o", "program"], cwd=folder, check=True)
    assert subprocess.check_output([folder / "program"], text=True) == "2 2 2 2 0 0 1\n"


@pytest.mark.skipif(not shutil.which("nvcc"), reason="there is no nvcc")
def test_a_kernel_keeps_its_search_in_registers_and_reads_a_point_at_once(folder):
    (folder / "kernel.cu").write_text(
        "#include <alg.h>\n"
        "__global__ void count(alg_near3f_view near, alg_float3 point, int *out)\n"
        "{ int n = 0; ALG_FOR_NEAR(alg_near3f, near, point, hit) n++; *out = n; }\n"
    )
    command = ["nvcc", "--ptx", "-Werror=all-warnings", "-Iinclude", "kernel.cu"]
    # Without NVCC_APPEND_FLAGS, which may turn the optimizer off.
    subprocess.run(["env", "-u", "NVCC_APPEND_FLAGS", *command], cwd=folder, check=True)
    ptx = (folder / "kernel.ptx").read_text()
    assert "ld.global.nc.v4" in ptx and ".local" not in ptx
