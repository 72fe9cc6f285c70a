"""Which files make up a library's Criterion suite.

The scenarios are plain C, on bytes. Each container adds a switch that calls its typed functions,
and one kernel that uses its accessors.
"""

from . import hashing
from .model import Container, Library
from .sources import files_in

# The output's path, the template's path, and what the template needs beyond the usual.
Source = tuple[str, str, dict[str, object]]

# Starting nvcc takes as long as compiling several kernels.
_KERNELS_PER_FILE = 12

# The CMakeLists.txt adds the one for its back end.
_BACKEND_SOURCES = ("cpu.c", "cuda.c")


def _kernel_files(library: Library) -> list[Source]:
    starts = range(0, len(library.containers), _KERNELS_PER_FILE)
    return [
        (
            f"tests/kernels/batch{number}.cu",
            "suite/batch.cu.j2",
            {"batch": library.containers[start : start + _KERNELS_PER_FILE]},
        )
        for number, start in enumerate(starts, 1)
    ]


def shared_files(library: Library) -> list[Source]:
    """The files that belong to no one container."""
    support = files_in("suite", (".h", ".c", ".cuh"))
    sources = [name for name in support if name.endswith(".c") and name not in _BACKEND_SOURCES]
    kernels = _kernel_files(library)
    lists: dict[str, object] = {
        "support_sources": [
            *(f"rt/{name}" for name in sources),
            *hashing.test_sources(library),
        ],
        "kernel_sources": [path.removeprefix("tests/") for path, _, _ in kernels],
    }
    return [
        ("tests/CMakeLists.txt", "suite/CMakeLists.txt.j2", lists),
        ("tests/containers.c", "suite/containers.c.j2", {}),
        *((f"tests/rt/{name}", f"suite/{name}", {}) for name in support),
        *kernels,
    ]


def container_files(library: Library, container: Container) -> list[Source]:
    folder = f"kinds/{container.kind}"
    return [
        (f"tests/containers/{container.name}.c", f"{folder}/tests.c.j2", {}),
        (f"tests/kernels/{container.name}.h", f"{folder}/kernels.h.j2", {}),
    ]
