"""cuvette_add_library regenerates as the spec changes, and rebuilds nothing else."""

import re

import pytest
from toolchain import (
    BACKENDS,
    ONE_ARCHITECTURE,
    build,
    configure,
    edit,
    exported_symbols,
    needs_nvcc,
    run,
    use_the_small_library,
)


def compiled(binary):
    """Builds, and returns the names of the sources that this compiled."""
    return set(re.findall(r"Building \w+ object (?:\S*/)?([\w.]+)\.o", build(binary)))


@pytest.mark.parametrize(
    ("generator", "backend"),
    [("Ninja", "cpu"), ("Unix Makefiles", "cpu"), pytest.param("Ninja", "cuda", marks=needs_nvcc)],
)
def test_an_edit_rebuilds_only_what_it_changes(
    projects, tmp_path, find_cuvette, generator, backend
):
    holders = {"particles.c", "field.c", "links.c"}
    if (generator, backend) != ("Ninja", "cpu"):
        use_the_small_library(projects)
        holders = {"particles.c"}
    spec, binary = projects / "sim.yaml", tmp_path / "build"
    options = {"SIM_BACKEND": backend, **ONE_ARCHITECTURE, **find_cuvette}
    configure(projects / "regenerating", binary, generator=generator, **options)
    assert {"dt.c", "particles.c", "array.c", "main.c"} <= compiled(binary)
    assert compiled(binary) == set()

    edit(spec, "containers:\n", "containers: # no change\n")
    assert compiled(binary) == set()

    # main.c includes sim.h, and so every container.
    added = "  extra: {kind: vector, of: int}\n"
    edit(spec, "  dt:", added + "  dt:")
    assert compiled(binary) == {"extra.c", "main.c"}

    edit(spec, "mass: float,", "mass: float, spin: float,")
    assert compiled(binary) == {"particle.c", *holders, "main.c"}

    (library,) = binary.rglob("libsim.a")
    assert any("extra" in symbol for symbol in exported_symbols(library))
    edit(spec, added, "")
    assert compiled(binary) == {"main.c"}
    assert not any("extra" in symbol for symbol in exported_symbols(library))
    assert run(binary / "app") == f"{backend} 1.5\n"


def test_a_bad_spec_stops_the_build_until_it_is_mended(projects, tmp_path, find_cuvette):
    spec, binary = projects / "sim.yaml", tmp_path / "build"
    configure(projects / "regenerating", binary, SIM_BACKEND="cpu", **find_cuvette)
    edit(spec, "kind: var,", "kind: vra,")
    assert re.search(r"sim\.yaml:10:14: .*vra", build(binary, fails=True))
    edit(spec, "kind: vra,", "kind: var,")
    build(binary)
    assert run(binary / "app") == "cpu 1.5\n"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("", "needs SPEC"),
        ("SPEC ../sim.yaml STATIC", "STATIC"),
        ("SPEC absent.yaml", "absent.yaml"),
    ],
)
def test_bad_arguments_are_named(projects, tmp_path, find_cuvette, arguments, complaint):
    source = projects / "regenerating"
    edit(source / "CMakeLists.txt", "SPEC ../sim.yaml", arguments)
    assert complaint in configure(source, tmp_path / "build", fails=True, **find_cuvette)


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_suite_runs_inside_a_c_project(projects, tmp_path, find_cuvette, backend):
    use_the_small_library(projects)
    source, binary = projects / "regenerating", tmp_path / "build"
    edit(source / "CMakeLists.txt", "sim.yaml)", f"sim.yaml BACKEND {backend} TESTS)")
    configure(source, binary, **ONE_ARCHITECTURE, **find_cuvette)
    build(binary)
    assert run(binary / "app") == f"{backend} 1.5\n"
    printed = run("ctest", "--test-dir", binary, "--output-on-failure", "-R", "sim_dt/")
    assert re.search(r"sim_dt/host \.* +Passed", printed)
