"""A spec that release 0.1 accepts stays accepted, and gives the same names."""

import pytest
import yaml
from release import HERE, LANGUAGES, WARNINGS, compiles, cuvette, run

# A later release might want a header, a namespace or a prefix of one of these names.
LIBRARIES = ["grid", "file", "kernels", "mpi", "omp", "zlib"]


def uses_of_names(spec, *, cpp):
    library = spec["library"]
    lines = []
    for name, entry in spec.get("types", {}).items():
        lines.append(f"{{ {library}_{name} x; (void)sizeof x;")
        lines += [f"(void)sizeof x.{field};" for field in entry.get("fields", [])]
        for number, value in enumerate(entry.get("enum", [])):
            constant = f"{library}_{name}_{value}".upper()
            lines.append(f'x = {constant}; static_assert({constant} == {number}, "{constant}");')
        lines.append("}")
    for name in spec["containers"]:
        c = f"{library}_{name}"
        lines.append(f"{{ {c} c = {library.upper()}_INIT; {c}_destroy(&c, NULL); }}")
        lines.append(f"{{ {c}_view v; {c}_cview c; (void)sizeof v, (void)sizeof c; }}")
        if cpp:
            lines.append(f"{{ ::{library}::{name} c; {c}_destroy(c.handle(), NULL); }}")
    header = f"#include <assert.h>\n#include <{library}.{'hpp' if cpp else 'h'}>"
    return "\n".join([header, "void use_names(void)", "{", *lines, "}\n"])


def check(text, folder):
    spec = yaml.load(text, yaml.BaseLoader)
    (folder / "spec.yaml").write_text(text)
    cuvette("generate", folder / "spec.yaml", "-o", folder)
    backend = f"-D{spec['library'].upper()}_BACKEND_CPU"
    for compiler in ("gcc", "g++"):
        compiles(compiler, folder, uses_of_names(spec, cpp="+" in compiler), backend)
    sources = [path for path in folder.glob("src/**/*.c") if "cuda" not in path.parts]
    flags = [*LANGUAGES["gcc"], *WARNINGS, backend, f"-I{folder}/include", f"-I{folder}/src"]
    run("gcc", "-fsyntax-only", *flags, *sources)


@pytest.mark.parametrize("name", ["containers", "types", "fields", "neighbours"])
def test_names_stay_free(name, tmp_path):
    check((HERE / f"specs/{name}.yaml").read_text(), tmp_path)


@pytest.mark.parametrize("library", LIBRARIES)
def test_library_names_stay_free(library, tmp_path):
    check(f"library: {library}\n" + (HERE / "specs/any_library.yaml").read_text(), tmp_path)
