from functools import cache
from pathlib import Path

import pytest

from cuvette.cli import main as cuvette

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def library_of(tmp_path_factory):
    """Gives the folder generated from specs/NAME.yaml. Tests leave it unchanged."""

    @cache
    def generate(name):
        folder = tmp_path_factory.mktemp(name)
        assert cuvette(["generate", str(ROOT / f"specs/{name}.yaml"), "-o", str(folder)]) == 0
        return folder

    return generate
