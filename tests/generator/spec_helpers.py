"""What the generator's tests share."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from cuvette.api.kernels import launch_of
from cuvette.errors import SpecError
from cuvette.load import load_text
from cuvette.output.render import render
from cuvette.output.write import write

ROOT = Path(__file__).resolve().parents[2]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-Wno-psabi"]


def spec(types="", containers="", library="sim"):
    """A spec whose types are on line 2 and whose containers are on line 3."""
    return f"library: {library}\ntypes: {{{types}}}\ncontainers: {{{containers}}}\n"


def refusal(text):
    with pytest.raises(SpecError) as caught:
        load_text(text, "s.yaml")
    return caught.value


def errors(text):
    """Each error as (the text that it points at, its message), in order."""
    problems = sorted(refusal(text).report.problems, key=lambda problem: problem.span)
    return [(text[p.span.start : p.span.end], p.message) for p in problems]


def assert_located(error, text):
    places = re.findall(r"^.*?:(\d+):(\d+): error: .", str(error), re.MULTILINE)
    assert places
    lines = text.split("\n")
    for line, column in places:
        assert int(column) <= len(lines[int(line) - 1]) + 1


def generate(text, folder):
    library = load_text(text)
    write(folder, render(library))
    return library


def write_bodies(library, folder):
    """Writes bodies.h, with a body that does nothing for each kernel."""
    bodies = {}
    for kernel in library.kernels:
        types = launch_of(kernel).body_types
        parameters = ", ".join(f"{c_type} p{i}_" for i, c_type in enumerate(types))
        uses = "".join(f"(void)p{i}_; " for i in range(len(types)))
        bodies[kernel.function] = f"void {kernel.function}({parameters}) {{ {uses}}}\n"
    prefix = f"{library.name.upper()}_FUNCTION "
    (folder / "bodies.h").write_text("".join(prefix + body for body in bodies.values()))


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, f"{command}\n{result.stdout[-6000:]}\n{result.stderr[:6000]}"
    return result.stdout


def compile_headers(folder, library, *flags):
    """Compiles the umbrella headers for the cpu back end, as C and as C++."""
    common = ["-fsyntax-only", *WARNINGS, f"-D{library.upper()}_BACKEND_CPU", *flags]
    common.append(f"-I{folder}/include")
    run("gcc", "-std=c11", *common, "-xc", "-", input=f"#include <{library}.h>\n")
    run("g++", "-std=c++17", *common, "-xc++", "-", input=f"#include <{library}.hpp>\n")


def snapshot(folder):
    """Everything under a folder: a file's bytes, a link's target, or None for a folder."""

    def content(path):
        if path.is_symlink():
            return os.fspath(path.readlink())
        return path.read_bytes() if path.is_file() else None

    return {path.relative_to(folder).as_posix(): content(path) for path in folder.rglob("*")}
