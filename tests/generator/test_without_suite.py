"""`tests: false`."""

import subprocess

import jsonschema
import pytest
from spec_helpers import errors, generate, run, spec

from cuvette.describe import describe
from cuvette.load import load_text
from cuvette.spec.schema import json_schema

WITH = spec(containers="v: {kind: vector, of: int, algorithms: [sort]}")
WITHOUT = f"{WITH}tests: false\n"


def test_the_suite_goes_and_the_library_builds(tmp_path):
    folder, build = tmp_path / "sim", tmp_path / "build"
    generate(WITH, folder)
    assert (folder / "tests").is_dir()
    generate(WITHOUT, folder)
    assert not (folder / "tests").exists()
    assert "BUILD_TESTS" not in (folder / "README.md").read_text()
    run("cmake", "-S", folder, "-B", build, "-DSIM_BACKEND=cpu", "-DCMAKE_BUILD_TYPE=None")
    run("cmake", "--build", build, "-j2")


def test_asking_for_the_suite_names_the_key(tmp_path):
    generate(WITHOUT, tmp_path)
    command = ["cmake", "-S", tmp_path, "-B", tmp_path / "build", "-DSIM_BUILD_TESTS=ON"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode != 0
    message = " ".join(result.stderr.split())
    assert "SIM_BUILD_TESTS is on, but the spec of sim says `tests: false`" in message


@pytest.mark.parametrize("value", ["no", "0", "flase", "[]", "{}", "''"])
def test_only_true_and_false_are_accepted(value):
    [(place, message)] = errors(f"{WITH}tests: {value}\n")
    assert place == value and message.startswith("expected true or false")


def test_describe_says_so():
    assert "suite" in describe(load_text(WITHOUT))
    assert describe(load_text(f"{WITH}tests: true\n")) == describe(load_text(WITH))


def test_the_json_schema_takes_a_boolean():
    jsonschema.validate({"library": "sim", "tests": False}, json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"library": "sim", "tests": "no"}, json_schema())
