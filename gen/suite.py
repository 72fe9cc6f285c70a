"""Which files make up a library's Criterion suite."""

from .model import Container, Library

# The output's path, the template's path, and what the template needs beyond the usual.
Source = tuple[str, str, dict[str, object]]


def shared_files(library: Library) -> list[Source]:
    return []


def container_files(library: Library, container: Container) -> list[Source]:
    return []
