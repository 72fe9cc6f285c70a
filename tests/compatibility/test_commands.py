"""The commands, CMake options and folders of release 0.1 still work."""

import json
import sys
from pathlib import Path

import yaml
from release import HERE, cuvette, run

SPEC = "library: sim\ncontainers: {values: {kind: vector, of: float}}\n"


def test_commands_and_flags(tmp_path):
    def command(line, status=0):
        return cuvette(*line.split(), cwd=tmp_path, status=status)

    assert command("--version").startswith("cuvette ")
    command("init")
    command("init other.yaml --library geo")
    command("generate sim.yaml -o sim --check", status=1)
    command("generate sim.yaml -o sim")
    command("generate sim.yaml --output sim --check")
    command("generate other.yaml --output geo")
    assert (tmp_path / "sim/include/sim.h").is_file()
    assert (tmp_path / "geo/include/geo.h").is_file()
    command("generate absent.yaml -o sim", status=2)
    assert "api_item: size 20, align 4" in cuvette("describe", HERE / "api.yaml")
    assert "containers" in json.loads(command("schema"))["properties"]


def test_cmake_options_and_targets(tmp_path):
    for name in ("plain", "tuned", "built"):
        (tmp_path / f"{name}.yaml").write_text(SPEC.replace("sim", name))
    for name in ("plain", "tuned"):
        cuvette("generate", f"{name}.yaml", "-o", name, cwd=tmp_path)
    options = {
        "FOLDERS": tmp_path,
        "Cuvette_DIR": cuvette("cmake-dir").strip(),
        "CUVETTE_EXECUTABLE": Path(sys.executable).with_name("cuvette"),
    }
    definitions = [f"-D{name}={value}" for name, value in options.items()]
    run("cmake", "-S", HERE / "project", "-B", tmp_path / "build", "-G", "Ninja", *definitions)
    assert "tunedConfig.cmake" in (tmp_path / "build/tuned/cmake_install.cmake").read_text()
    assert "plainConfig.cmake" not in (tmp_path / "build/plain/cmake_install.cmake").read_text()


def test_an_old_folder_regenerates(tmp_path):
    old = yaml.safe_load((HERE / "folder.yaml").read_text())
    users = {
        "notes.txt": "Mine.\n",
        "src/rt/mine.c": "int mine;\n",
        "include/sim/copy.h": old["include/sim/values.h"],
    }
    for path, text in (old | users).items():
        (tmp_path / "old" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "old" / path).write_text(text)
    (tmp_path / "sim.yaml").write_text(f"version: 1\n{SPEC}")

    def generated(name):
        cuvette("generate", "sim.yaml", "-o", name, cwd=tmp_path)
        files = filter(Path.is_file, (tmp_path / name).rglob("*"))
        return {str(file.relative_to(tmp_path / name)): file.read_text() for file in files}

    fresh = generated("fresh")
    assert "include/sim/gone.h" in old.keys() - fresh.keys()
    assert generated("old") == fresh | users
