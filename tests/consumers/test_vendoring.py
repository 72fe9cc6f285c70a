"""The generated folder works wherever it is copied, and leaves its parent alone."""

import json
import re
import shlex
import shutil

import pytest
from toolchain import (
    BACKENDS,
    ONE_ARCHITECTURE,
    PROJECTS,
    build,
    cache,
    configure,
    edit,
    exported_symbols,
    generate_library,
    needs_nvcc,
    readme_commands,
    run,
    unmarked,
    use_the_small_library,
)

LINKAGES = pytest.mark.parametrize("shared", [False, True], ids=["static", "shared"])


def assert_only_prefixed_exports(folder, shared, backend):
    (library,) = folder.rglob("libsim.so" if shared else "libsim.a")
    strong = exported_symbols(library, weak=shared)
    assert any(symbol.startswith("sim_error_message_") for symbol in strong)
    assert {symbol for symbol in strong if not symbol.startswith("sim_")} == set()
    # CUB brings the inline constants of cuda::std, which the linker merges.
    ours = {s for s in exported_symbols(library) if not s.startswith("cuda::std::")}
    assert unmarked(ours, backend) == set()


def flags_of(binary, source):
    commands = json.loads((binary / "compile_commands.json").read_text())
    (command,) = [entry["command"] for entry in commands if entry["file"].endswith(f"/{source}")]
    return shlex.split(command)


@LINKAGES
@pytest.mark.parametrize("backend", BACKENDS)
def test_a_c_project_adds_the_folder(projects, tmp_path, backend, shared):
    binary = tmp_path / "build"
    options = {"SIM_BACKEND": backend, "BUILD_SHARED_LIBS": shared, **ONE_ARCHITECTURE}
    configure(projects / "vendored", binary, **options)
    assert "warning" not in build(binary)
    assert run(binary / "app") == f"{backend} 1.5\n"
    assert_only_prefixed_exports(binary, shared, backend)
    assert "no work to do" in build(binary)


@LINKAGES
@pytest.mark.parametrize("backend", BACKENDS)
def test_a_c_project_finds_the_installed_library(projects, tmp_path, backend, shared):
    if backend == "cuda":
        use_the_small_library(projects)
    source, binary = projects / "third party/sim", tmp_path / "library"
    options = {"SIM_BACKEND": backend, "BUILD_SHARED_LIBS": shared, **ONE_ARCHITECTURE}
    configure(source, binary, **options)
    assert "warning" not in build(binary)
    run("cmake", "--install", binary, "--prefix", tmp_path / "staged")
    shutil.rmtree(source)
    shutil.rmtree(binary)
    prefix = (tmp_path / "staged").rename(tmp_path / "moved")

    configure(projects / "installed", tmp_path / "build", CMAKE_PREFIX_PATH=prefix)
    build(tmp_path / "build")
    assert run(tmp_path / "build/app") == f"{backend} 1.5\n"
    assert_only_prefixed_exports(prefix, shared, backend)


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_readmes_compiler_line(library, tmp_path, backend):
    shutil.copy(PROJECTS / "main.c", tmp_path)
    line = readme_commands(library, "nvcc " if backend == "cuda" else "-DSIM_BACKEND_CPU")
    assert run("sh", "-ec", line, cwd=tmp_path, env={"DIR": str(library)}) == ""
    assert run(tmp_path / "app") == f"{backend} 1.5\n"


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_c_project_links_the_optional_parts(projects, tmp_path, backend):
    """They bring kernels of their own, which must not need the C++ library either."""
    optional = "of: int2, algorithms: [sort, argsort, reduce, scan, select, partition, gather]}"
    edit(projects / "sim.yaml", "of: int2}", optional)
    generate_library(projects / "sim.yaml", projects / "third party/sim")
    whole_library = "$<LINK_LIBRARY:WHOLE_ARCHIVE,sim::sim>"
    edit(projects / "vendored/CMakeLists.txt", "sim::sim", whole_library)
    binary = tmp_path / "build"
    configure(projects / "vendored", binary, SIM_BACKEND=backend, **ONE_ARCHITECTURE)
    assert "warning" not in build(binary)
    assert run(binary / "app") == f"{backend} 1.5\n"
    # CUB brings the inline constants of cuda::std, which the linker merges.
    symbols = exported_symbols(binary / "sim/libsim.a", weak=False)
    assert {symbol for symbol in symbols if not symbol.startswith("sim_")} == set()
    ours = {symbol for symbol in exported_symbols(binary / "sim/libsim.a") if "sim_" in symbol}
    assert unmarked(ours, backend) == set()


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_parent_is_left_alone(projects, tmp_path, backend):
    source, alone, joined = projects / "vendored", tmp_path / "alone", tmp_path / "joined"
    options = {"SIM_BACKEND": backend, "CMAKE_EXPORT_COMPILE_COMMANDS": True}
    configure(source, joined, **options)
    assert "Total Tests: 0" in run("ctest", "--test-dir", joined, "--show-only")
    assert "file(INSTALL" not in (joined / "sim/cmake_install.cmake").read_text()
    edit(source / "CMakeLists.txt", 'add_subdirectory("../third party/sim" sim)', "")
    edit(source / "CMakeLists.txt", "target_link_libraries(app PRIVATE sim::sim)", "")
    configure(source, alone, **options)

    def settings(binary):
        names = re.compile(r"CMAKE_.*(FLAGS|TYPE|ARCHITECTURES|COMPILER|STANDARD)|BUILD_")
        return {name: value for name, value in cache(binary).items() if names.match(name)}

    assert settings(joined) == settings(alone)
    added = set(flags_of(joined, "main.c")) - set(flags_of(alone, "main.c"))
    options = {flag for flag in added if re.match(r"-(?!I|isystem)", flag)}
    assert options == ({"-DSIM_BACKEND_CPU"} if backend == "cpu" else set())


@needs_nvcc
def test_a_cuda_project_gives_the_library_its_architectures(projects, tmp_path):
    """The newest, since the other tests build every kind for the oldest."""
    binary = tmp_path / "build"
    newest = max(map(int, re.findall(r"\d+", run("nvcc", "--list-gpu-arch"))))
    options = {"CMAKE_CUDA_ARCHITECTURES": f"{newest}-real", "CMAKE_EXPORT_COMPILE_COMMANDS": True}
    assert "using the cuda back end" in configure(projects / "cuda_first", binary, **options)
    build(binary)
    # Another architecture's GPU could not run it.
    assert run(binary / "app", env={"CUDA_VISIBLE_DEVICES": "-1"}) == "cuda 1.5\n"
    targets = re.findall(r"(?:compute|sm)_\d+", str(flags_of(binary, "kernels.cu")))
    assert set(targets) == {f"compute_{newest}", f"sm_{newest}"}


@needs_nvcc
def test_a_project_enables_cuda_after_the_library(projects, tmp_path):
    """This one also builds the library for its default architectures."""
    use_the_small_library(projects)
    binary = tmp_path / "build"
    for _ in range(2):
        configure(projects / "cuda_later", binary, CMAKE_EXPORT_COMPILE_COMMANDS=True)
        assert set(re.findall(r"sm_\d+", str(flags_of(binary, "main.cu")))) == {"sm_80"}
    assert "warning" not in build(binary)
    assert run(binary / "app") == "cuda 1.5\n"


def test_without_a_toolkit_auto_is_cpu_and_cuda_is_refused(library, tmp_path):
    no_toolkit = {"CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit": True}
    assert "using the cpu back end" in configure(library, tmp_path, **no_toolkit)
    assert "no CUDA toolkit" in configure(library, tmp_path, SIM_BACKEND="cuda", fails=True)


def test_an_unknown_back_end_is_refused(library, tmp_path):
    assert "auto, cuda or cpu" in configure(library, tmp_path, SIM_BACKEND="gpu", fails=True)
