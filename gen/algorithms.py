from collections.abc import Mapping

from .model import Container, Library


def shared_files(library: Library) -> list[tuple[str, str, Mapping[str, object]]]:
    return []


def container_files(library: Library, container: Container) -> list[tuple[str, str, Mapping[str, object]]]:
    return []
