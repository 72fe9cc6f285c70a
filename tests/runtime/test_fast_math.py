"""The atomics' rule for NaN holds in a program that is built with -ffast-math."""

import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent


@pytest.mark.parametrize("level", ["-O0", "-O3"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_nan_loses_to_any_number(compiler, level, library_of, tmp_path):
    headers = library_of("awkward") / "include"
    flags = [level, "-ffast-math", "-Wall", "-Werror", "-DODD_BACKEND_CPU", "-I", headers]
    subprocess.run([compiler, *flags, HERE / "fast_math.c", "-o", tmp_path / "run"], check=True)
    subprocess.run([tmp_path / "run"], check=True)
