"""Headers compile alone, and the libraries of specs/ compile with no warning."""

import re

import pytest
from toolchain import BACKENDS, ROOT, WARNINGS, backend_flags, needs_nvcc, run

BODIES = {
    "examples": "examples/kernels",
    "bench": "bench/bodies",
    "existing": "tests/existing_types",
    "heat": "examples/kernels",
    "kernels": "tests/runtime/kernels",
    "md": "examples/md",
}
COMPILERS = {
    "gcc": ["-x", "c", "-std=c11"],
    "clang": ["-x", "c", "-std=c11"],
    "g++": ["-x", "c++", "-std=c++14"],
    "clang++": ["-x", "c++", "-std=c++20"],
}


def one_file_per_header(library, folder, suffixes):
    include = library / "include"
    sources = []
    for header in sorted(include.rglob("*")):
        path = header.relative_to(include)
        if header.suffix in suffixes and "rt" not in path.parts:
            sources.append(folder / f"{path.as_posix().replace('/', '_')}.cu")
            sources[-1].write_text(f"#include <{path}>\n")
    assert len(sources) >= 7
    return sources


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("compiler", COMPILERS)
def test_each_header_compiles_alone(library, tmp_path, compiler, backend):
    sources = one_file_per_header(library, tmp_path, [".h", ".hpp"] if "+" in compiler else [".h"])
    flags = [*COMPILERS[compiler], *WARNINGS, *backend_flags(backend, "sim")]
    assert run(compiler, "-fsyntax-only", *flags, "-I", library / "include", *sources) == ""


@needs_nvcc
def test_each_header_compiles_alone_under_nvcc(library, tmp_path):
    """For nvcc's default architecture, which is the oldest that it knows."""
    sources = one_file_per_header(library, tmp_path, [".h"])
    sources.append(tmp_path / "owners.cu")
    sources[-1].write_text("#include <sim.hpp>\n")
    flags = ["--ptx", "-Werror=all-warnings", "-I", library / "include"]
    assert run("nvcc", *flags, *sources, cwd=tmp_path) == ""


def test_the_c_header_includes_no_cpp_library(library):
    source = library / "include/sim.h"
    included = run("g++", "-x", "c++", "-M", "-DSIM_BACKEND_CPU", source).split()
    assert any(path.endswith("particles.h") for path in included)
    # The C++ library's own <stdlib.h> and the like are C headers.
    assert [path for path in included if "/c++/" in path and not path.endswith(".h")] == []


@pytest.mark.parametrize("backend", BACKENDS)
def test_no_library_has_a_warning_under_clang(library_of, backend):
    """The top-level build does the same for gcc, g++ and nvcc."""
    seen = set()
    listed = run("mpicc", "-M", "-include", "mpi.h", "-xc", "/dev/null")
    mpi_headers = ["-isystem", re.search(r"(\S+)/mpi\.h\b", listed)[1]]
    for spec in sorted(ROOT.glob("specs/*.yaml")):
        folder = library_of(spec.stem)
        (header,) = folder.glob("include/*.h")
        other = folder / "src/rt" / {"cpu": "cuda", "cuda": "cpu"}[backend]
        # The copies of the runtime differ only in their prefix, so one stands for all.
        prefix = re.compile(rf"\b{header.stem}(?![a-z])", re.IGNORECASE)
        texts = {
            path: prefix.sub("", path.read_text())
            for path in folder.glob("src/**/*.c")
            if not path.is_relative_to(other)
        }
        sources = [path for path, text in texts.items() if text not in seen]
        seen.update(text for path, text in texts.items() if path.is_relative_to(folder / "src/rt"))
        flags = ["-std=c11", *WARNINGS, *backend_flags(backend, header.stem)]
        includes = [f"-I{folder}/include", f"-I{folder}/src", *mpi_headers]
        includes += [f"-I{ROOT / BODIES[spec.stem]}"] if spec.stem in BODIES else []
        assert run("clang", "-fsyntax-only", *flags, *includes, *sources) == ""


@pytest.mark.parametrize("standard", ["c++11", "c++20"])
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_proxies_are_copied_and_assigned_but_never_saved(library, tmp_path, compiler, standard):
    source = tmp_path / "proxies.cpp"
    source.write_text(
        "#include <sim.h>\n#include <utility>\n"
        "void use(sim_particles_view v) {\n"
        "    auto x = v[0];\n"
        "    auto &&a = v[0], &&b = v[1];\n"
        "    auto y = x;\n"
        "    a = v[1]; a = b; v[0] = v[1]; v[1] = y; a = std::move(b);\n"
        "#if __cplusplus >= 201703L\n"
        "    auto [position, mass, level, phase] = v[0];\n"
        "    mass = position.x;\n"
        "#endif\n"
        "    SWAP;\n"
        "}\n"
    )
    flags = [f"-std={standard}", "-fsyntax-only", "-DSIM_BACKEND_CPU", "-I", library / "include"]
    swaps = "using std::swap; swap(x, y); swap(v[0], v[1]); for (auto &&p : v) swap(p, a)"
    assert run(compiler, *flags, *WARNINGS, f"-DSWAP={swaps}", source) == ""
    refusal = run(compiler, *flags, "-DSWAP=std::swap(a, b)", source, fails=True)
    assert "no matching function" in refusal
