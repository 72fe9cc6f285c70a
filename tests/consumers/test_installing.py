"""An installed Cuvette works with no checkout in sight. These tests need a package index."""

import shutil
import sys

import pytest
from toolchain import ROOT, build, configure, readme_commands, run


@pytest.fixture
def checkout(tmp_path):
    """A repository of this working tree, less what git ignores."""
    folder = tmp_path / "checkout"
    listing = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for path in listing.splitlines():
        if (ROOT / path).is_file() and not path.startswith("generated/"):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / path, folder / path)
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", "--all", cwd=folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run("git", *identity, "commit", "--quiet", "--no-gpg-sign", "-m", "Snapshot", cwd=folder)
    return folder


def install(requirement, environment):
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin/python"]
    run(*pip, "install", "--no-compile", requirement)
    return environment / "bin/cuvette"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_wheel_generates_at_build_time(checkout, projects, library, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path / "dist", checkout)
    shutil.rmtree(checkout)
    (wheel,) = (tmp_path / "dist").glob("cuvette-*.whl")
    cuvette = install(wheel, tmp_path / "venv")

    binary = tmp_path / "build"
    cmake_dir = run(cuvette, "cmake-dir").strip()
    configure(projects / "regenerating", binary, SIM_BACKEND="cpu", Cuvette_DIR=cmake_dir)
    build(binary)
    assert run(binary / "app") == "cpu 1.5\n"
    assert contents(binary / "cuvette/containers") == contents(library)


def test_an_install_from_git_goes_from_nothing_to_a_passing_suite(checkout, tmp_path):
    cuvette = install(f"git+{checkout.as_uri()}", tmp_path / "venv")
    shutil.rmtree(checkout)

    empty = tmp_path / "empty"
    empty.mkdir()
    run(cuvette, "init", cwd=empty)
    run(cuvette, "generate", "sim.yaml", "-o", "sim", cwd=empty)
    folder = empty / "sim"
    configure(folder, folder / "build", SIM_BACKEND="cpu", CMAKE_BUILD_TYPE="Debug")
    printed = run("sh", "-ec", readme_commands(folder, "ctest"), cwd=folder)
    assert "100% tests passed" in printed
    assert "Skipped" not in printed
