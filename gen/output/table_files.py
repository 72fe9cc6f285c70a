"""The files that a map or a set adds to a library."""

from dataclasses import replace

from ..api.table_layout import layout_of
from ..kinds import KINDS
from ..model import Container, Library
from ..names import symbols
from .sources import File, copied


def _has_tables(library: Library) -> bool:
    return any("table" in KINDS[container.kind].parts for container in library.containers)


def shared_files(library: Library) -> list[File]:
    return copied(library.name, "parts/table") if _has_tables(library) else []


def suite_files(library: Library) -> list[File]:
    return copied(library.name, "parts/table/suite") if _has_tables(library) else []


def container_files(library: Library, container: Container) -> list[File]:
    if "table" not in KINDS[container.kind].parts:
        return []
    # The kernels work on bytes, so renaming a field does not recompile them.
    held = [(t.size, t.align) for t in (container.element, container.value) if t]
    loops = {"loops_fingerprint": symbols.digest(replace(layout_of(container), add=None), held)}
    name = container.name
    return [
        File(f"include/{library.name}/rt/tables/{name}.h", "kinds/map/layout.h.j2", loops),
        File(f"src/rt/cuda/tables/{name}.table.cu", "kinds/map/loops.cu.j2"),
    ]
