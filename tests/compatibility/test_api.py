"""A program written against release 0.1 still compiles, with no warning."""

import re
import shutil

import pytest
from prototypes import CONTAINERS, by_container, checks
from release import HERE, LANGUAGES, compiles, cuvette, run

CPU = "-DAPI_BACKEND_CPU"
# As <windows.h> and many older programs have them. The C++ library's first header drops both.
MIN_AND_MAX = """
#ifdef __cplusplus
#include <algorithm>
#include <memory>
#include <string>
#include <vector>
#endif
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    cuvette("generate", HERE / "api.yaml", "-o", folder)
    return folder


def program(compiler, *, macros=False):
    cpp = "+" in compiler
    listed = by_container()
    headers = ["api.h", "api.hpp"] if cpp else ["api.h"]
    if macros and cpp:  # An owner with a method called `min` has never compiled under the macro.
        listed = {
            name: prototypes
            for name, prototypes in listed.items()
            if not any("::min(" in prototype for prototype in prototypes)
        }
        headers = ["api.h", *(f"api/{name}.hpp" for name in listed)]
    headers += [HERE / "shared_api.h", *([HERE / "shared_api.hpp"] if cpp else [])]
    return "\n".join(
        [
            MIN_AND_MAX if macros else "",
            *(f'#include "{header}"' for header in headers),
            *(checks(name, prototypes, cpp=cpp) for name, prototypes in listed.items()),
        ]
    )


@pytest.mark.parametrize("compiler", LANGUAGES)
def test_every_prototype_holds(folder, compiler):
    compiles(compiler, folder, program(compiler), CPU)


@pytest.mark.parametrize("compiler", ["gcc", "g++"])
def test_every_prototype_holds_under_min_and_max_macros(folder, compiler):
    compiles(compiler, folder, program(compiler, macros=True), CPU, "-DAPI_CHECK_BOUNDS")


@pytest.mark.skipif(not shutil.which("nvcc"), reason="there is no nvcc")
@pytest.mark.parametrize("compiler", ["gcc", "g++"])
def test_every_prototype_holds_under_cuda(folder, compiler):
    steps = run("sh", "-c", "nvcc --dryrun -c absent.cu 2>&1")
    toolkit = re.search(r'INCLUDES="-I([^"]+)"', steps)[1]
    compiles(compiler, folder, program(compiler), "-isystem", toolkit)


@pytest.mark.parametrize(
    ("compiler", "prototype"),
    [
        ("gcc", "api_status X_resize(X *self, int n, api_stream stream)"),
        ("gcc", "size_t X_absent(const X *self)"),
        ("g++", "int Owner::size() const"),
        ("g++", "void Owner::zero(api_stream stream = nullptr) const"),
        ("g++", "void Owner::resize(size_t n = 0)"),
    ],
)
def test_a_prototype_that_does_not_hold_is_noticed(folder, compiler, prototype):
    cpp = "+" in compiler
    start = (
        f'#include <api.hpp>\n#include "{HERE}/shared_api.hpp"\n' if cpp else "#include <api.h>\n"
    )
    with pytest.raises(AssertionError, match=r"<stdin>:\d+:\d+: error"):
        compiles(compiler, folder, start + checks("vector", [prototype], cpp=cpp), CPU)


def test_every_include_path_holds(folder):
    runtime = {
        "common": "api_status",
        "vector_types": "api_float3",
        "halves": "api_half",
        "algorithms": "api_order",
    }
    declared = {
        **{f"api/{name}.h": f"api_{name}" for name in CONTAINERS},
        **{f"api/types/{name}.h": f"api_{name}" for name in ("phase", "item", "mixed")},
        **{f"api/rt/{name}.h": symbol for name, symbol in runtime.items()},
    }
    for header, symbol in declared.items():
        compiles("gcc", folder, f"#include <{header}>\n{symbol} object;\n", CPU)
