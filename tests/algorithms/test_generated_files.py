"""A library gets the algorithms that its spec asks for, and nothing of the others."""

import re
import subprocess

import pytest

from cuvette.api.algorithms import NAMES
from cuvette.load import load_text
from cuvette.output.render import render
from cuvette.output.write import write

STEPS = "src/rt/cuda/algorithms/steps.cu"


def files_for(*containers):
    lines = "".join(f"  c{i}: {{{text}}}\n" for i, text in enumerate(containers))
    return render(load_text(f"library: sim\ncontainers:\n{lines}"))


def test_a_spec_without_algorithms_has_none_of_their_files():
    files = files_for("kind: vector, of: float")
    assert not [path for path, text in files.items() if "algorithms" in path or "<cub/" in text]


def test_cub_is_in_no_public_header():
    files = files_for(f"kind: vector, of: float, algorithms: [{', '.join(NAMES)}]")
    with_cub = [path for path, text in files.items() if "<cub/" in text]
    assert with_cub
    assert all(path.startswith("src/rt/cuda/") for path in with_cub)


def test_cub_is_instantiated_once_for_each_number_type_in_use():
    steps = files_for(
        "kind: vector, of: int, algorithms: [sort, scan]",
        "kind: list, of: int32_t, algorithms: [sort]",
        "kind: mirror, of: uint2, algorithms: [scan]",
        "kind: vector, of: double3, algorithms: [reduce]",
        "kind: vector, of: float",
    )[STEPS]
    assert re.findall(r"(\w+)_as<(\w+)", steps) == [
        ("sort", "int32_t"),
        ("reduce", "double"),
        ("scan", "uint32_t"),
    ]
    assert "sort_pairs" not in steps


@pytest.mark.parametrize("name", NAMES)
def test_each_algorithm_links_without_the_others(name, tmp_path):
    files = files_for(f"kind: list, of: int2, algorithms: [{name}]")
    assert [other for other in NAMES if f"src/rt/algorithms/{other}.c" in files] == [name]
    write(tmp_path, files)
    sources = [p for p in files if re.fullmatch(r"src/(?!rt/cuda/).*\.c", p)]
    flags = ["-DSIM_BACKEND_CPU", "-Iinclude", "-Isrc", "-shared", "-fPIC", "-pthread"]
    subprocess.run(["cc", *flags, "-Wl,--no-undefined", *sources], cwd=tmp_path, check=True)
