"""A write that fails says where, and runs on one folder do not make each other fail."""

import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest
from spec_helpers import snapshot, spec

from cuvette.output.render import banner
from cuvette.output.write import plan, write


def with_little_room(folder, line, stdout=subprocess.PIPE):
    """Runs a command that can write no file of more than 100 bytes, and gives its errors."""
    result = subprocess.run(
        [sys.executable, "-B", "-m", "cuvette", *line.split()],
        cwd=folder,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert result.returncode == 2
    return result.stderr


def test_generate_names_the_file_that_it_could_not_write(tmp_path):
    (tmp_path / "s.yaml").write_text(spec())
    errors = with_little_room(tmp_path, "generate s.yaml -o out")
    assert errors == "cuvette: error: out/CMakeLists.txt: File too large\n"
    assert list(snapshot(tmp_path)) == ["s.yaml"]


def test_init_names_its_file_and_leaves_no_part_of_it(tmp_path):
    assert with_little_room(tmp_path, "init") == "cuvette: error: sim.yaml: File too large\n"
    assert snapshot(tmp_path) == {}


@pytest.mark.parametrize("command", ["schema", "cmake-dir"])
def test_a_full_standard_output_is_named(command, tmp_path):
    with Path("/dev/full").open("w") as full:
        errors = with_little_room(tmp_path, command, stdout=full)
    assert errors == "cuvette: error: standard output: No space left on device\n"


def library(name):
    paths = [f"src/{stem}/{i}.c" for stem in ("shared", name) for i in range(40)]
    return {path: f"{banner(path)}\n{name}" for path in paths}


@pytest.mark.parametrize("names", ["aaaa", "abcd"])
def test_runs_on_one_folder_take_turns(names, tmp_path):
    for attempt in range(5):
        folder = tmp_path / str(attempt) / "out"
        start = Barrier(len(names))

        def run(name, folder=folder, start=start):
            start.wait()
            write(folder, library(name))
            return plan(folder, library(name))

        with ThreadPoolExecutor(len(names)) as pool:
            for seen in pool.map(run, names):
                # All of its own library, or all of another's.
                assert (len(seen.missing), len(seen.changed)) in ((0, 0), (40, 40))
        assert any(not plan(folder, library(name)).stale for name in names)
        assert [path.name for path in folder.iterdir()] == ["src"]
