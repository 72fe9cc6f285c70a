"""Regenerating touches as little as it can, and never loses a file."""

import errno
import itertools
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from spec_helpers import ROOT, generate, run, snapshot, spec

from cuvette.errors import CuvetteError
from cuvette.load import load, load_text
from cuvette.output.render import banner, render
from cuvette.output.write import plan, write

A = "a: {kind: vector, of: int}"
B = "b: {kind: list, of: p}"
P = "p: {fields: {x: int}}"


@pytest.mark.parametrize("name", ["quickstart", "examples"])
def test_the_committed_output_is_not_stale(name):
    stale = plan(ROOT / "generated" / name, render(load(ROOT / f"specs/{name}.yaml"))).stale
    assert not stale, "run scripts/generate"


def test_the_bytes_depend_on_the_spec_alone(tmp_path):
    for seed, place in (("1", "here"), ("2", "over there")):
        folder = tmp_path / place
        folder.mkdir()
        shutil.copy(ROOT / "specs/quickstart.yaml", folder / f"{seed}.yaml")
        settings = {"PYTHONHASHSEED": seed, "LC_ALL": "C" if seed == "1" else "C.UTF-8"}
        command = [
            sys.executable,
            "-m",
            "cuvette",
            "generate",
            folder / f"{seed}.yaml",
            "-o",
            "out",
        ]
        run(*command, cwd=folder, env=os.environ | settings)
    files = snapshot(tmp_path / "here/out")
    assert files == snapshot(tmp_path / "over there/out")
    text = b"".join(filter(None, files.values())).decode()
    assert str(ROOT) not in text
    assert not re.search(r"\b20\d\d-\d\d-\d\d\b|\r", text)


def identities(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        p.relative_to(folder).as_posix(): (p.stat().st_ino, p.stat().st_mtime_ns) for p in files
    }


def test_only_changed_files_are_rewritten(tmp_path):
    generate(spec("", A), tmp_path)
    before = identities(tmp_path)
    generate(spec("", A), tmp_path)
    assert identities(tmp_path) == before
    generate(spec(P, f"{B}, {A}"), tmp_path)
    touched = {path for path, identity in before.items() if identities(tmp_path)[path] != identity}
    assert "include/sim.h" in touched
    # The second container brings kernels of its own.
    assert [path for path in touched if "/rt/" in path] == ["src/rt/cuda/kernels.cu"]
    assert not [path for path in touched if re.search(r"[/_]a[._]", path)]


@pytest.mark.parametrize("first", [spec(P, f"{A}, {B}"), spec("", A, "old"), spec("", "A" + A[1:])])
def test_what_is_no_longer_generated_is_deleted(first, tmp_path):
    generate(first, tmp_path / "reused")
    generate(spec("", A), tmp_path / "reused")
    generate(spec("", A), tmp_path / "fresh")
    assert snapshot(tmp_path / "reused") == snapshot(tmp_path / "fresh")


def test_the_users_files_are_never_deleted(tmp_path):
    generate(spec(P, B), tmp_path)
    generate(spec(P, B), tmp_path / "src/nested")
    shutil.copy(tmp_path / "src/b.c", tmp_path / "src/my_copy.c")
    (tmp_path / "include/sim/types/notes.txt").write_text("mine")
    (tmp_path / "src/b.c").write_text("/* Taken over by hand. */")
    (tmp_path / "src/link.c").symlink_to("nowhere")
    mine = re.compile(r"src/(nested|my_copy|b\.c|link)|.*notes")
    before = {path: data for path, data in snapshot(tmp_path).items() if mine.match(path)}
    generate(spec(), tmp_path)
    assert before.items() <= snapshot(tmp_path).items()
    assert not (tmp_path / "include/sim/b.h").exists()


OBSTACLES = {
    "a file": lambda out: (out / "CMakeLists.txt").write_text("project(mine)"),
    "an empty file": lambda out: (out / "README.md").touch(),
    "a folder for a file": lambda out: (out / "README.md").mkdir(),
    "a file for a folder": lambda out: (out / "src").write_text("mine"),
    "a link to a generated file": lambda out: (out / "README.md").symlink_to("../other/README.md"),
    "a link to a folder": lambda out: (out / "include").symlink_to("../other/include"),
    "a broken link": lambda out: (out / "README.md").symlink_to("nowhere"),
}


@pytest.mark.parametrize("place", OBSTACLES.values(), ids=OBSTACLES)
def test_the_users_files_are_never_overwritten(place, tmp_path):
    generate(spec(), tmp_path / "other")
    (tmp_path / "out").mkdir()
    place(tmp_path / "out")
    before = snapshot(tmp_path)
    with pytest.raises(CuvetteError, match="did not write"):
        generate(spec("", A), tmp_path / "out")
    assert snapshot(tmp_path) == before


def test_every_file_carries_its_banner_with_the_longest_names(tmp_path):
    name = "n" * 63
    text = spec(f"t{name}: {{fields: {{}}}}", f"c{name}: {{kind: list, of: t{name}}}", f"l{name}")
    generate(text, tmp_path)
    assert plan(tmp_path, render(load_text(text))).stale == []


def library_of(**texts):
    paths = {name.replace("_", "/"): text for name, text in texts.items()}
    return {path: f"{banner(path)}\n{text}" for path, text in paths.items()}


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
@pytest.mark.parametrize("exists", [True, False])
def test_a_failure_at_any_step_leaves_the_old_output_whole(failure, exists, tmp_path, monkeypatch):
    out = tmp_path / "deep/out"
    if exists:
        write(out, library_of(same="1", changed="1", src_gone_a="1", src_b="1"))
    new = library_of(same="1", changed="2", src_b="2", include_new_c="2")
    before = snapshot(tmp_path)

    def failing(real, calls, nth):
        def call(*arguments, **options):
            if next(calls) == nth:
                raise failure
            return real(*arguments, **options)

        return call

    for nth in itertools.count():
        with monkeypatch.context() as patch:
            calls = itertools.count()
            for name in ("rename", "write_bytes", "mkdir"):
                patch.setattr(Path, name, failing(getattr(Path, name), calls, nth))
            try:
                write(out, new)
                break
            except type(failure):
                assert snapshot(tmp_path) == before, f"after failing step {nth}"
    assert nth >= 10
    assert {path: data.decode() for path, data in snapshot(out).items() if data} == new
