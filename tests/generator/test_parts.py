"""A library holds the parts that its spec needs, and no others."""

import graphlib
import hashlib
import posixpath
import re

import pytest
from spec_helpers import run

from cuvette.errors import SpecError
from cuvette.kinds import KINDS
from cuvette.load import load_text
from cuvette.output import parts
from cuvette.output.render import render
from cuvette.output.sources import ROOT
from cuvette.output.write import write

ALL_PARTS = sorted(path.parent.name for path in ROOT.glob("parts/*/part.yaml"))

# The spec's entry, and the parts that it brings.
ALONE = {
    "var": ("of: int", {"array"}),
    "scratch": ("of: int", {"array", "indexed"}),
    "vector": ("of: half", {"array", "indexed", "halves"}),
    "mirror": ("of: int2", {"mirror", "indexed", "partial_copies"}),
    "list": ("of: int", {"list", "indexed", "partial_copies", "pushes"}),
    "ragged": ("of: int", {"ragged", "offsets", "pushes", "threads"}),
    "csr": ("of: int", {"csr", "cub", "offsets", "threads"}),
    "grid": ("of: int, rank: 2", {"grid", "threads"}),
    "map": ("key: int, value: float", {"table", "pushes"}),
    "set": ("key: int", {"table", "pushes"}),
    "cell_list": ("of: double2", {"cell_list", "cub", "threads"}),
}


def library_of(entry, name="c"):
    return load_text(f"library: sim\ncontainers:\n  {name}: {{{entry}}}\n")


def parts_in(files):
    everything = load_text(
        "library: sim\ncontainers:\n"
        + "".join(f"  a_{kind}: {{kind: {kind}, {keys}}}\n" for kind, (keys, _) in ALONE.items())
    )
    return {
        name
        for name in ALL_PARTS
        if any(file.path in files for file in parts.load(name).files_of_library(everything))
    }


@pytest.fixture(scope="module")
def run_suite(tmp_path_factory):
    """Builds a library's suites under cpu and runs them. Untyped files are compiled once."""
    objects = tmp_path_factory.mktemp("objects")
    flags = ["-std=c11", "-Wall", "-Werror", "-DSIM_BACKEND_CPU", "-Iinclude", "-Isrc"]
    flags += run("pkg-config", "--cflags", "criterion").split()
    libraries = [*run("pkg-config", "--libs", "criterion").split(), "-lm", "-pthread"]

    def compiled(folder, path, text):
        typed = "/rt/" not in path
        key = hashlib.sha256(f"{text}{folder if typed else ''}".encode()).hexdigest()
        target = objects / f"{key}.o"
        if not target.exists():
            run("cc", *flags, "-c", path, "-o", target, cwd=folder)
        return target

    def build_and_run(folder, files):
        write(folder, files)
        built = {
            path: compiled(folder, path, text)
            for path, text in files.items()
            if path.endswith(".c") and not re.search(r"/cuda[/.]", path)
        }
        algorithms = [built.pop(path) for path in list(built) if "tests/algorithms/" in path]
        containers = [built.pop("tests/containers.c")]
        for tests in filter(None, (containers, algorithms)):
            run("cc", *tests, *built.values(), *libraries, "-o", "suite", cwd=folder)
            run(folder / "suite", "--filter", "*/device")

    return build_and_run


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_alone_has_only_its_parts_and_passes_its_suite(kind, run_suite, tmp_path):
    keys, expected = ALONE[kind]
    files = render(library_of(f"kind: {kind}, {keys}"))
    assert parts_in(files) == expected
    assert ("tests/rt/var.c" in files) == (kind == "var")
    run_suite(tmp_path, files)


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if kind.algorithms])
def test_algorithms_bring_no_other_kind(kind, run_suite, tmp_path):
    keys, expected = ALONE[kind]
    files = render(library_of(f"kind: {kind}, {keys}, algorithms: [reduce, select]"))
    assert parts_in(files) == {*expected, "algorithms", "cub", "threads"}
    run_suite(tmp_path, files)


@pytest.mark.parametrize("kind", KINDS)
def test_every_include_of_a_kind_alone_leads_to_one_of_its_files(kind):
    """This holds the cuda back end to the same closure, with no compiler."""
    files = render(library_of(f"kind: {kind}, {ALONE[kind][0]}"))
    for path, text in files.items():
        for header in re.findall(r'^#include "(.+)"', text, re.M):
            folders = (posixpath.dirname(path), "include", "src")
            assert any(posixpath.normpath(f"{f}/{header}") in files for f in folders), path


def test_no_two_parts_write_one_file():
    entries = "".join(f"  a_{k}: {{kind: {k}, {keys}}}\n" for k, (keys, _) in ALONE.items())
    library = load_text(f"library: sim\ncontainers:\n{entries}")
    paths = [f.path for part in parts.closure(ALL_PARTS) for f in part.files_of_library(library)]
    assert sorted(paths) == sorted(set(paths))


def test_the_kernels_of_every_kind_share_one_file():
    entries = "".join(f"  a_{k}: {{kind: {k}, of: int}}\n" for k in ("list", "mirror", "ragged"))
    files = render(load_text(f"library: sim\ncontainers:\n{entries}"))
    assert [path for path in files if re.match(r"src/.*\.cu$", path)] == ["src/rt/cuda/kernels.cu"]
    for kind in ("list", "mirror", "ragged"):
        assert f"{kind}_kernels.cuh" in files["src/rt/cuda/kernels.cu"]


def test_only_the_builtin_types_in_use_are_defined():
    text = render(library_of("kind: vector, of: float3"))["src/types/rt_builtin.c"]
    assert re.findall(r"^const \w+ sim_rt_builtin_(\w+)", text, re.M) == ["float", "float3"]


def test_a_library_without_its_suite_reserves_none_of_its_names():
    entries = "library: sim\ncontainers: {NOW: {kind: list, of: int}}\n"
    with pytest.raises(SpecError, match="a macro in the generated code"):
        load_text(entries)
    assert load_text(f"{entries}tests: false\n").containers


@pytest.mark.parametrize(
    ("name", "needs_it"),
    [
        ("order", "kind: vector, of: int, algorithms: [sort]"),
        ("bfloat16", "kind: vector, of: half"),
    ],
)
def test_a_name_is_reserved_only_with_the_part_that_has_it(name, needs_it, run_suite, tmp_path):
    run_suite(tmp_path, render(library_of("kind: var, of: int", name)))
    with pytest.raises(SpecError, match=f"sim_{name}, which is Cuvette's own"):
        library_of(needs_it, name)


def test_a_part_adds_cmake_lines_and_public_headers(monkeypatch):
    manifest = parts.load("halves").model_copy(
        update={"cmake": "/project/config.cmake.j2", "headers": ("api/halves.h",)}
    )
    load = parts.load
    monkeypatch.setattr(parts, "load", lambda name: manifest if name == "halves" else load(name))
    files = render(library_of("kind: var, of: half"))
    assert files["cmake/simConfig.cmake"].split("\n\n", 1)[1] in files["CMakeLists.txt"]
    assert '#include "sim/api/halves.h"' in files["include/sim.h"]


def included_folders(folder):
    """The other folders of core/ and parts/ that this one's files include from."""
    texts = (path.read_text() for path in folder.rglob("*") if path.is_file())
    pattern = r'#include "((?:core|parts)/\w+)/'
    found = {name for text in texts for name in re.findall(pattern, text)}
    return found - {folder.relative_to(ROOT).as_posix()}


def test_the_folders_of_the_core_are_layers():
    folders = [path for path in (ROOT / "core").iterdir() if path.is_dir()]
    graph = {f"core/{folder.name}": included_folders(folder) for folder in folders}
    order = list(graphlib.TopologicalSorter(graph).static_order())
    assert sorted(order) == sorted(graph)


@pytest.mark.parametrize("name", ALL_PARTS)
def test_a_part_includes_only_what_it_needs(name):
    allowed = {f"parts/{part.name}" for part in parts.closure([name])}
    # Some of its files come only with another part.
    allowed |= {f"parts/{other}" for users in parts.load(name).only_for.values() for other in users}
    included = included_folders(ROOT / "parts" / name)
    assert {folder for folder in included if folder.startswith("parts/")} <= allowed


def test_the_runtime_compiles_where_it_is():
    folders = [ROOT / part.template("") for part in parts.closure(ALL_PARTS)]
    flags = [f"-I{folder}/{path}" for folder in folders for path in ("include", "include/cvt/rt")]
    sources = [path for folder in folders for path in folder.rglob("*.c")]
    sources = [path for path in sources if path.parent.name not in ("cuda", "suite")]
    assert len({path.name for path in sources}) == len(sources)
    command = ["mpicc", "-std=c11", "-fsyntax-only", "-DCVT_BACKEND_CPU", f"-I{ROOT}", *flags]
    run(*command, *sources)
