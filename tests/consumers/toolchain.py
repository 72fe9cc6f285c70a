"""Running the commands that a user of Cuvette would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cuvette.cli import main
from cuvette.names.symbols import release

ROOT = Path(__file__).resolve().parents[2]
PROJECTS = Path(__file__).resolve().parent / "projects"
CUVETTE = Path(sys.executable).with_name("cuvette")
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wno-psabi", "-Werror"]
# One architecture builds several times faster than the default of all.
ONE_ARCHITECTURE = {"CMAKE_CUDA_ARCHITECTURES": "75"}

needs_nvcc = pytest.mark.skipif(not shutil.which("nvcc"), reason="there is no nvcc")
BACKENDS = ["cpu", pytest.param("cuda", marks=needs_nvcc)]


def run(*command, cwd=None, env=None, fails=False):
    """Returns all that the command printed, once it has succeeded (or failed, if it must)."""
    result = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=os.environ | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    assert (result.returncode != 0) == fails, f"{command}\n{result.stdout}"
    return result.stdout


def backend_flags(backend, prefix):
    """What a host compiler needs to take a library's headers for that back end."""
    if backend == "cpu":
        return [f"-D{prefix.upper()}_BACKEND_CPU"]
    steps = run("nvcc", "--dryrun", "-c", "absent.cu")
    return ["-isystem", re.search(r'INCLUDES="-I([^"]+)"', steps)[1]]


def generate_library(spec, folder):
    """In this process, which has compiled the templates already."""
    assert main(["generate", str(spec), "-o", str(folder)]) == 0


def use_the_small_library(projects):
    """In place of the one with every kind, which takes several times as long to compile."""
    shutil.copy(projects / "small.yaml", projects / "sim.yaml")
    generate_library(projects / "sim.yaml", projects / "third party/sim")


def configure(source, binary, *, generator="Ninja", fails=False, **options):
    # CMake reads this from the environment only in a project that enables CUDA.
    if launcher := os.environ.get("CMAKE_CUDA_COMPILER_LAUNCHER"):
        options["CMAKE_CUDA_COMPILER_LAUNCHER"] = launcher
    definitions = [f"-D{name}={value}" for name, value in options.items()]
    return run("cmake", "-S", source, "-B", binary, "-G", generator, *definitions, fails=fails)


def build(binary, *, fails=False):
    return run("cmake", "--build", binary, "--parallel", "2", fails=fails)


def passed_tests(binary):
    """Runs CTest and counts its tests, all of which must run and pass."""
    printed = run("ctest", "--test-dir", binary, "--output-on-failure")
    assert "did not run" not in printed, printed
    return len(re.findall(r"Test +#\d+: .* Passed ", printed))


def cache(binary):
    text = (binary / "CMakeCache.txt").read_text()
    return dict(re.findall(r"^([\w-]+):\w+=(.*)$", text, re.MULTILINE))


def edit(path, old, new):
    text = path.read_text()
    assert text.count(old) == 1
    path.write_text(text.replace(old, new))


def exported_symbols(library, *, weak=True):
    """What another object file can link to. It can collide only with those that are not weak."""
    kind = r"\w" if weak else "[^VWu]"
    scope = "--dynamic" if library.suffix == ".so" else "--extern-only"
    lines = run("nm", scope, "--defined-only", "--demangle", library).splitlines()
    return {line.split(maxsplit=2)[2] for line in lines if re.match(f"[0-9a-f]+ {kind} ", line)}


def unmarked(symbols, backend):
    """Those that lack the release and the back end, but for the one that is meant to clash."""
    fingerprint = re.compile(rf"sim_\w+_{release()}_{backend}(?![a-z])")
    return {s for s in symbols if not fingerprint.search(s)} - {"sim_rt_cpu_and_cuda_are_mixed"}


def readme_commands(library, containing):
    """The one shell block of the generated README that holds the text."""
    blocks = re.findall(r"```sh\n(.*?)```", (library / "README.md").read_text(), re.DOTALL)
    (block,) = [block for block in blocks if containing in block]
    return block
