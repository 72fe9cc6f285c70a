import os
import shutil
from functools import cache
from pathlib import Path

import pytest

from cuvette.cli import main as cuvette

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session", autouse=True)
def compiler_cache(tmp_path_factory):
    """Lets the CMake builds of one run share their objects, where ccache is installed.

    A build finds another's if its sources lie at the same path relative to its build folder.
    """
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent
    with pytest.MonkeyPatch.context() as patch:
        if shutil.which("ccache"):
            patch.setenv("CCACHE_DIR", str(folder / "ccache"))
            patch.setenv("CCACHE_BASEDIR", str(folder))
            patch.setenv("CCACHE_NOHASHDIR", "1")
            # ccache cannot make a path in quotes relative, and the plain nvcc command has some.
            patch.setenv("CCACHE_IGNOREOPTIONS", '-I"*')
            for language in ("C", "CXX", "CUDA"):
                patch.setenv(f"CMAKE_{language}_COMPILER_LAUNCHER", "ccache")
        yield


@pytest.fixture(scope="session")
def library_of(tmp_path_factory):
    """Gives the folder generated from specs/NAME.yaml. Tests leave it unchanged."""

    @cache
    def generate(name):
        folder = tmp_path_factory.mktemp(name)
        assert cuvette(["generate", str(ROOT / f"specs/{name}.yaml"), "-o", str(folder)]) == 0
        return folder

    return generate
