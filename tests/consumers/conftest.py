import shutil

import pytest
from toolchain import CUVETTE, PROJECTS, run


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """The folder generated from projects/sim.yaml. Tests leave it unchanged."""
    folder = tmp_path_factory.mktemp("library") / "sim"
    run(CUVETTE, "generate", PROJECTS / "sim.yaml", "-o", folder)
    return folder


@pytest.fixture
def projects(tmp_path, library):
    """A copy of projects/ outside the checkout, with the library vendored into it."""
    folder = shutil.copytree(PROJECTS, tmp_path / "projects")
    shutil.copytree(library, folder / "third party/sim")
    return folder


@pytest.fixture(scope="session")
def find_cuvette():
    """The CMake options with which find_package(Cuvette) finds this checkout."""
    return {"Cuvette_DIR": run(CUVETTE, "cmake-dir").strip(), "CUVETTE_EXECUTABLE": CUVETTE}
