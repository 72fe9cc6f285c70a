"""Uses Cuvette only as its users do, so that these tests outlast any change of its insides."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wno-psabi", "-Werror"]
LANGUAGES = {
    "gcc": ["-xc", "-std=c11"],
    "clang": ["-xc", "-std=c11"],
    "g++": ["-xc++", "-std=c++11"],
    "clang++": ["-xc++", "-std=c++11"],
}


def run(*command, status=0, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == status, f"{command}\n{result.stdout}\n{result.stderr[:6000]}"
    return result.stdout


def cuvette(*arguments, **options):
    return run(sys.executable, "-m", "cuvette", *arguments, **options)


def compiles(compiler, folder, source, *flags):
    flags = [*LANGUAGES[compiler], *WARNINGS, *flags, f"-I{folder}/include"]
    run(compiler, "-fsyntax-only", *flags, "-", input=source)
