"""Which files make up a library's Criterion suite.

The scenarios are plain C, on bytes. Each container adds a switch that calls its typed functions,
and one kernel that uses its accessors.
"""

from ..kinds import KINDS
from ..model import Container, Library
from . import table_files
from .sources import File, copied

# Starting nvcc takes as long as compiling several kernels.
_KERNELS_PER_FILE = 12

# The CMakeLists.txt adds the one for its back end.
_BACKEND_SOURCES = ("tests/rt/cpu.c", "tests/rt/cuda.c")


def _kernel_files(library: Library) -> list[File]:
    starts = range(0, len(library.containers), _KERNELS_PER_FILE)
    return [
        File(
            f"tests/kernels/batch{number}.cu",
            "core/suite/batch.cu.j2",
            {"batch": library.containers[start : start + _KERNELS_PER_FILE]},
        )
        for number, start in enumerate(starts, 1)
    ]


def shared_files(library: Library) -> list[File]:
    """The files that belong to no one container."""
    parts = ("array", "indexed", "list", "mirror", "pushes", "ragged")
    folders = ["core", *(f"parts/{part}" for part in parts)]
    support = [file for folder in folders for file in copied(library.name, f"{folder}/suite")]
    support += table_files.suite_files(library)
    kernels = _kernel_files(library)
    lists = {
        "support_sources": [
            file.path.removeprefix("tests/")
            for file in support
            if file.path.endswith(".c") and file.path not in _BACKEND_SOURCES
        ],
        "kernel_sources": [file.path.removeprefix("tests/") for file in kernels],
    }
    return [
        File("tests/CMakeLists.txt", "core/suite/CMakeLists.txt.j2", lists),
        File("tests/containers.c", "core/suite/containers.c.j2"),
        *kernels,
    ]


def container_files(library: Library, container: Container) -> list[File]:
    kind = KINDS[container.kind]
    return [
        File(f"tests/containers/{container.name}.c", kind.template("tests.c.j2", "kinds/shared")),
        File(f"tests/kernels/{container.name}.h", kind.template("kernels.h.j2", "kinds/shared")),
    ]
