"""Whatever a kernel and its parts are called, the spec is refused or its code compiles."""

import json
import re
import shutil

import pytest
from spec_helpers import WARNINGS, assert_located, compile_headers, generate, run, write_bodies
from spec_strategies import DOC_PIECES, HOSTILE

from cuvette.errors import SpecError
from cuvette.load import load_text
from cuvette.output.render import render

CONTAINERS = {name: {"kind": name, "of": "int"} for name in ("list", "mirror")}
EVERY_FORM = {
    "header": "bodies.h",
    "over": "p0",
    "takes": {"p0": "const list", "p1": "mirror", "p2": "size_t", "p3": "const float3*"},
    "reduces": {"r0": {"min": "float"}, "r1": {"sum": "uint32_t"}},
}


def text_of(kernels, **more):
    tree = {"library": "sim", "tests": False, "containers": CONTAINERS, "kernels": kernels}
    return json.dumps(tree | more, indent=1)


def candidates():
    """The hostile names, and every word of a kernel's own files and of its launch."""
    files = render(load_text(text_of({"k0": EVERY_FORM})))
    code = "".join(text for path, text in files.items() if re.search(r"/k0\.|cuda/kernels/", path))
    code = re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", code)
    words = {*re.findall(r"\b[A-Za-z]\w*", code), *HOSTILE.split()}
    return sorted(words - {"k0", *EVERY_FORM["takes"], *EVERY_FORM["reduces"]})


def accepted(make_kernels):
    """The spec of all the candidates that are not refused."""
    names = candidates()
    while True:
        text = text_of(make_kernels(names))
        try:
            load_text(text)
        except SpecError as error:
            assert_located(error, text)
            refused = {text[p.span.start + 1 : p.span.end - 1] for p in error.report.problems}
            assert refused & set(names), error
            names = [name for name in names if name not in refused]
        else:
            assert {"with", "launch", "more", "given", "size"} <= set(names)
            return text


def compile_kernels(text, folder, *kernels):
    """Compiles the headers, and the sources of those kernels, for the host and for a GPU."""
    write_bodies(generate(text, folder), folder)
    compile_headers(folder, "sim")
    paths = [f"-I{folder}/{part}" for part in ("include", "src", ".")]
    for kernel in kernels:
        host = [*paths, *WARNINGS, "-DSIM_BACKEND_CPU", f"src/rt/bodies/{kernel}.kernel.c"]
        run("gcc", "-std=c11", "-fsyntax-only", *host, cwd=folder)
        run("g++", "-xc++", "-fsyntax-only", *host, cwd=folder)
    if shutil.which("nvcc"):
        sources = [f"src/rt/cuda/bodies/{kernel}.kernel.cu" for kernel in kernels]
        run("nvcc", "--ptx", "-Werror=all-warnings", *paths, *sources, cwd=folder)


def test_names_of_kernels(tmp_path):
    """In C++ they share a namespace, where each could hide what the later ones use."""

    def kernels(names):
        return {name: EVERY_FORM | {"function": "f0"} for name in [*names, "k0"]}

    compile_kernels(accepted(kernels), tmp_path, "k0", "launch")


def test_names_of_bodies(tmp_path):
    """One header holds them all, so each kernel's files meet every one."""

    def kernels(names):
        return {f"k{i}": EVERY_FORM | {"function": name} for i, name in enumerate(names)}

    compile_kernels(accepted(kernels), tmp_path, "k0")


def test_names_of_parameters(tmp_path):
    def kernels(names):
        return {"k0": EVERY_FORM | {"takes": dict.fromkeys(names, "int") | EVERY_FORM["takes"]}}

    compile_kernels(accepted(kernels), tmp_path, "k0")


def test_names_of_results(tmp_path):
    names = ["totals", "more", "identity", "with", "i", "result", "sum", "n", "to", "words", "min"]
    kernel = EVERY_FORM | {"reduces": {name: {"max": "double"} for name in names}}
    compile_kernels(text_of({"k0": kernel}), tmp_path, "k0")


@pytest.mark.parametrize("name", ["uint32_t", "sim_float3", "sim_k0"])
def test_an_owner_hides_nothing_that_a_launch_uses(tmp_path, name):
    containers = CONTAINERS | {name: {"kind": "var", "of": "int"}}
    generate(text_of({"k0": EVERY_FORM}, containers=containers), tmp_path)
    compile_headers(tmp_path, "sim")


def test_a_doc_stays_text(tmp_path):
    doc = " ".join([*DOC_PIECES, "| `a` <b>", "*/ #error out \\"])
    compile_kernels(text_of({"k0": EVERY_FORM | {"doc": doc}}), tmp_path, "k0")
    (row,) = re.findall(r"(?m)^\| `sim_k0`.*", (tmp_path / "README.md").read_text())
    assert "error out" in row and len(re.findall(r"(?<!\\)\|", row)) == 5


def test_kernels_need_no_container(tmp_path):
    """This one also takes the most bytes, and the most aligned ones."""
    types = {"wide": {"fields": {"x": "char[3328]"}, "align": 256}}
    takes = {"n": "int8_t", "h": "half", "w": "wide"}
    results = {f"r{i}": {"sum": "double"} for i in range(16)}
    kernel = {"header": "bodies.h", "over": "n", "takes": takes, "reduces": results}
    folder, build = tmp_path / "sim", tmp_path / "build"
    compile_kernels(text_of({"k0": kernel}, containers={}, types=types, tests=True), folder, "k0")
    options = ["-DSIM_BACKEND=cpu", "-DSIM_BUILD_TESTS=ON", f"-DSIM_INCLUDE_DIRECTORIES={folder}"]
    run("cmake", "-S", folder, "-B", build, "-DCMAKE_BUILD_TYPE=None", *options)
    run("cmake", "--build", build, "-j2")
    run("ctest", "--test-dir", build, "--output-on-failure")


def test_the_longest_names(tmp_path):
    name, body, taken, result = (letter * 64 for letter in "kfpr")
    kernel = {"header": "bodies.h", "function": body, "over": taken, "takes": {taken: "int"}}
    kernel["reduces"] = {result: {"sum": "int"}}
    compile_kernels(text_of({name: kernel}), tmp_path, name)
