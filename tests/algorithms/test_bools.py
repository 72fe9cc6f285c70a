"""Keys and algorithms take any byte but 0 for true."""

import re
import subprocess
from pathlib import Path

from cuvette.load import load
from cuvette.output.render import render
from cuvette.output.write import write

HERE = Path(__file__).resolve().parent


def test_all_true_bytes_are_equal(tmp_path):
    files = render(load(HERE / "bools.yaml"))
    write(tmp_path, files)
    sources = [p for p in files if re.fullmatch(r"src/(?!rt/cuda/).*\.c", p)]
    flags = ["-DYES_NO_BACKEND_CPU", "-Iinclude", "-Isrc", "-pthread", "-o", "bools"]
    subprocess.run(["cc", *flags, HERE / "bools.c", *sources], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "bools"], check=True)
