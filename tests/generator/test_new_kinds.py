"""A kind is one folder: adding one to a copy of the package changes nothing else."""

import graphlib
import json
import os
import shutil
import subprocess
import sys

import pytest
import yaml
from spec_helpers import ROOT, WARNINGS, compile_headers, run, snapshot

from cuvette.kinds import KINDS

BRICK = """
extends: vector
summary: a vector with a spec key of its own
keys:
  axes: {doc: How many axes., least: 1, most: 4}
"""
BRICK_OPERATIONS = """
{% for axis in "xyzw"[:axes] %}
size_{{ axis }}:
  doc: The length.
  takes: {level: {option: int}, n: count, m: count, k: count, box: {host_input: int}}
  const: true
  returns: size_t
  body: return self->rt.size + (size_t)(level + *box) + n + m + k;
{% endfor %}
"""


def copy_package(root):
    """Returns the copy's templates, and a function that runs it."""
    shutil.copytree(ROOT / "gen", root / "cuvette")

    def command(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "cuvette", *arguments],
            env=os.environ | {"PYTHONPATH": str(root)},
            capture_output=True,
            text=True,
        )

    return shutil.copytree(ROOT / "templates", root / "cuvette/templates"), command


@pytest.fixture(scope="module")
def cuvette(tmp_path_factory):
    """Runs a copy of the package, with a copy of each kind and one kind that is new."""
    templates, command = copy_package(tmp_path_factory.mktemp("package"))
    kinds = templates / "kinds"
    for name in KINDS:
        shutil.copytree(kinds / name, kinds / f"other_{name}")
    (kinds / "brick").mkdir()
    (kinds / "brick/kind.yaml").write_text(BRICK)
    operations = (kinds / "vector/operations.yaml").read_text() + BRICK_OPERATIONS
    (kinds / "brick/operations.yaml.j2").write_text(operations)
    return command


def write_spec(folder, containers, **more):
    types = {"p": {"fields": {"id": "int", "tag": "short"}}}
    path = folder / "sim.yaml"
    path.write_text(
        yaml.safe_dump({"library": "sim", "types": types, "containers": containers, **more})
    )
    return path


def sample_of(name):
    kind = KINDS[name]
    types = dict.fromkeys(kind.types, next(iter(kind.elements), "p"))
    entry = {"kind": name, **types, **kind.sample_options}
    entry |= {"layout": "soa"} if kind.soa else {}
    return entry | ({"algorithms": ["reduce", "gather"]} if kind.algorithms else {})


@pytest.fixture(scope="module")
def built(cuvette, tmp_path_factory):
    """A library of only the added kinds, and its build folder."""
    containers = {"wall": {"kind": "brick", "of": "int", "axes": 2}}
    containers |= {f"my_{name}": sample_of(name) | {"kind": f"other_{name}"} for name in KINDS}
    root = tmp_path_factory.mktemp("library")
    folder, build = root / "sim", root / "build"
    result = cuvette("generate", write_spec(root, containers), "-o", folder)
    assert result.returncode == 0, result.stderr
    flags = ["-DSIM_BACKEND=cpu", "-DSIM_BUILD_TESTS=ON", "-DCMAKE_BUILD_TYPE=None"]
    run("cmake", "-S", folder, "-B", build, *flags, f"-DCMAKE_C_FLAGS={' '.join(WARNINGS)}")
    run("cmake", "--build", build, "-j2")
    return folder, build


def test_a_copy_of_each_kind_passes_its_suite(built):
    folder, build = built
    compile_headers(folder, "sim")
    report = run("ctest", "--test-dir", build, "--output-on-failure")
    assert "Skipped" not in report
    for name, kind in KINDS.items():
        assert f"sim_my_{name}/device" in report
        assert (f"sim_my_{name}/algorithms/device" in report) == bool(kind.algorithms)
        assert f"## other_{name}: " in (folder / "README.md").read_text()


def test_nothing_else_needs_the_two_folders_of_the_grid(tmp_path):
    templates, cuvette = copy_package(tmp_path)
    others = {f"my_{name}": sample_of(name) for name in KINDS if name != "grid"}
    spec = write_spec(tmp_path, others, extras=["files", "python", "mpi"])

    def generated(folder):
        result = cuvette("generate", spec, "-o", folder)
        assert result.returncode == 0, result.stderr
        # It holds the release's fingerprint and names, which come from all the templates.
        (folder / "include/sim/rt/symbols.h").unlink()
        return snapshot(folder)

    with_grids = generated(tmp_path / "with")
    shutil.rmtree(templates / "kinds/grid")
    shutil.rmtree(templates / "parts/grid")
    assert '"grid"' not in cuvette("schema").stdout
    assert generated(tmp_path / "without") == with_grids


def test_the_files_of_the_suite_form_no_circle(built):
    objects = [path for path in (built[1] / "tests").rglob("*.o") if path.parent.name == "rt"]
    assert objects

    def symbols(path, which):
        return run("nm", "-g", "-j", which, path).split()

    home = {name: path for path in objects for name in symbols(path, "--defined-only")}
    uses = {path: {home[n] for n in symbols(path, "-u") if n in home} for path in objects}
    graphlib.TopologicalSorter(uses).prepare()


def test_a_spec_key_can_shape_the_functions(built):
    header = (built[0] / "include/sim/wall.h").read_text()
    assert "sim_wall_size_y(" in header and "sim_wall_size_z(" not in header


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"kind": "brick"}, "the key 'axes' is missing"),
        ({"kind": "brick", "axes": 5}, "axes is a number from 1 to 4, not 5"),
        ({"kind": "list", "axes": 2}, "a list has no axes; a brick does"),
    ],
)
def test_a_new_spec_key_is_checked(cuvette, tmp_path, entry, message):
    result = cuvette("describe", write_spec(tmp_path, {"c": entry | {"of": "int"}}))
    assert result.returncode == 2 and message in result.stderr


def test_a_new_kind_is_in_the_json_schema(cuvette):
    keys = json.loads(cuvette("schema").stdout)["$defs"]["ContainerSpec"]["properties"]
    assert "brick" in keys["kind"]["enum"] and keys["axes"]["description"] == "How many axes."
