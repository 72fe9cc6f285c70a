"""Which files a generated folder has, and the template that each comes from."""

from ..builtin_types import builtin_types
from ..kinds import KINDS
from ..model import Container, Form, Library, Type
from ..names import symbols
from . import algorithm_files, suite, table_files
from .sources import File, copied

# Each adds files for the library and for a container.
_PARTS = (table_files, algorithm_files, suite)


def header_of(element: Type) -> str:
    """Relative to include/LIBRARY."""
    if not element.builtin:
        return f"types/{element.name}.h"
    return "rt/halves.h" if element.form in (Form.HALF, Form.BFLOAT16) else "rt/vector_types.h"


def of_library(library: Library) -> list[File]:
    """The files that belong to no one type or container."""
    name = library.name
    builtins = {"builtins": list(builtin_types(name).values())}
    linked = File(
        f"include/{name}/rt/symbols.h",
        "project/symbols.h.j2",
        {"release": symbols.release(), "names": symbols.runtime_names()},
    )
    parts = ("array", "indexed", "list", "mirror", "pushes", "ragged")
    runtime = copied(name, "core") + [f for part in parts for f in copied(name, f"parts/{part}")]
    return [
        *(linked if file.path == linked.path else file for file in runtime),
        File(f"include/{name}/rt/vector_types.h", "project/vector_types.h.j2", builtins),
        File(f"include/{name}/rt/halves.h", "project/halves.h"),
        File("src/rt/builtin_types.h", "project/builtin_types.h.j2", builtins),
        File("src/rt/builtin_types.c", "project/builtin_types.c.j2", builtins),
        *(file for part in _PARTS for file in part.shared_files(library)),
        File(f"include/{name}.h", "project/library.h.j2"),
        File(f"include/{name}.hpp", "project/library.hpp.j2"),
        File("CMakeLists.txt", "project/CMakeLists.txt.j2"),
        File(f"cmake/{name}Config.cmake", "project/config.cmake.j2"),
        File("README.md", "project/README.md.j2"),
    ]


def of_type(library: Library, element: Type) -> list[File]:
    suffix = "cpp" if element.extern and element.extern.cpp else "c"
    return [
        File(f"include/{library.name}/{header_of(element)}", "project/type.h.j2"),
        File(f"src/types/{element.name}.{suffix}", "project/type.c.j2"),
    ]


def of_container(library: Library, container: Container) -> list[File]:
    header = f"include/{library.name}/{container.name}"
    kind = KINDS[container.kind]
    return [
        File(f"{header}.h", kind.template("header.h.j2", "kinds/shared")),
        File(f"{header}.hpp", kind.template("owner.hpp.j2", "kinds/shared")),
        File(f"src/{container.name}.c", "kinds/shared/source.c.j2"),
        *(file for part in _PARTS for file in part.container_files(library, container)),
    ]


def source_lists(library: Library) -> dict[str, list[str]]:
    """What the library compiles: always, as C++, and under each back end."""
    files = [
        *of_library(library),
        *(file for container in library.containers for file in of_container(library, container)),
        *(file for element in library.types for file in of_type(library, element)),
    ]
    lists: dict[str, list[str]] = {f"{part}sources": [] for part in ("", "cpp_", "cuda_", "cpu_")}
    for path, _, _ in files:
        if not path.startswith("src/") or not path.endswith((".c", ".cpp", ".cu")):
            continue
        if path.startswith("src/rt/cuda/"):
            lists["cuda_sources"].append(path)
        elif path.startswith("src/rt/cpu/"):
            lists["cpu_sources"].append(path)
        else:
            lists["cpp_sources" if path.endswith(".cpp") else "sources"].append(path)
    return lists
