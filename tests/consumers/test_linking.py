"""Code that was compiled for other types, another back end or another release does not link to a
library, nor take its place in a process."""

import re

import pytest
from toolchain import backend_flags, exported_symbols, generate_library, needs_nvcc, run, unmarked

from cuvette.load import load_text
from cuvette.names import symbols
from cuvette.output.render import render

CPU = "-DSIM_BACKEND_CPU"
SPEC = """
library: sim
types:
  pair: {{fields: {{first: {0}, second: {0}}}}}
containers:
  values: {{kind: vector, of: {0}}}
  pairs: {{kind: vector, of: pair, layout: soa, algorithms: [reduce]}}
  cells: {{kind: map, key: int, value: {0}}}
  ids: {{kind: list, of: int}}
"""
ROUND_TRIPS = """
#include <sim.hpp>

extern "C" __attribute__((visibility("default"))) void ENTRY()
{
    sim::values values(2);
    values.fill(2.5);
    values.view()[1] += 1;
    sim::pairs pairs(2);
    pairs.fill({1, 4.5});
    pairs.view()[0] = sim_pair{2, 2};
    sim::cells cells(4);
    cells.view().insert(7, 8.5);
    sim_cells_value found = 0;
    cells.cview().find(7, &found);
    printf("%g %g %g %g\\n", values.get(0), values.cview().load(1), pairs.sum_second(), found);
    pairs.print(stdout);
}
"""
MIRRORS = """
#include <sim.h>
void mirrors(void)
{
    sim_ids ids = SIM_INIT;
    const short numbers[] = {7, -3};
    sim_ids_assign(&ids, numbers, 2, NULL);
    sim_ids_print(&ids, stdout, NULL);
    sim_ids_destroy(&ids, NULL);
}
"""
USES_VALUES = """
#include <sim.h>
int main(void) { sim_values v = SIM_INIT; return sim_values_resize(&v, 1, NULL); }
"""
LAUNCHES = """
#include <sim.h>
static __global__ void twice(sim_values_view v) { v[0] *= 2; }
extern "C" void launch(sim_values_view v) { twice<<<1, 1>>>(v); }
"""
CALLS_LAUNCH = """
#include <sim.h>
void launch(sim_values_view v);
int main(void) { launch(sim_values_view_wrap(NULL, 0)); }
"""


def generate(folder, number):
    (folder / "sim.yaml").write_text(SPEC.format(number))
    generate_library(folder / "sim.yaml", folder / "sim")
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """For each number type, a folder with sim/ and its cpu build, libsim.a."""
    folders = {}
    for number in ("float", "double"):
        folder = folders[number] = generate(tmp_path_factory.mktemp(number), number)
        sources = [p for p in folder.glob("sim/src/**/*.c") if "rt/cuda/" not in p.as_posix()]
        for index, source in enumerate(sources):
            flags = [CPU, "-fPIC", "-Isim/include", "-Isim/src"]
            run("gcc", *flags, "-c", source, "-o", f"{index}.o", cwd=folder)
        run("ar", "rcs", "libsim.a", *folder.glob("*.o"), cwd=folder)
    return folders


@pytest.fixture
def compile_text(tmp_path):
    def compile_text(compiler, name, text, folder, *flags, fails=False):
        (tmp_path / name).write_text(text)
        command = [compiler, f"-I{folder}/sim/include", name, *flags]
        return run(*command, cwd=tmp_path, fails=fails)

    return compile_text


@pytest.mark.parametrize("visibility", ["hidden", "default"])
def test_two_shared_objects_each_run_their_own_library(built, compile_text, tmp_path, visibility):
    for number, folder in built.items():
        flags = [CPU, f"-DENTRY=with_{number}", f"-fvisibility={visibility}", "-fPIC", "-shared"]
        output = [folder / "libsim.a", "-o", f"lib{number}.so"]
        compile_text("g++", "plugin.cpp", ROUND_TRIPS, folder, *flags, *output)
    main = "void with_float(void), with_double(void); int main() { with_float(); with_double(); }"
    compile_text("gcc", "main.c", main, built["float"], "./libfloat.so", "./libdouble.so")
    assert run("./a.out", cwd=tmp_path) == 2 * (
        "2.5 3.5 6.5 8.5\n"
        "sim_pairs: 2 elements\n"
        "  [0] {first: 2, second: 2}\n"
        "  [1] {first: 1, second: 4.5}\n"
    )


def test_a_library_with_other_parts_runs_on_a_shared_core(built, compile_text, tmp_path):
    """The first has no mirror and no `short`, and its symbols come first in the process."""
    (tmp_path / "sim.yaml").write_text("library: sim\ncontainers: {ids: {kind: mirror, of: short}}")
    generate_library(tmp_path / "sim.yaml", tmp_path / "sim")
    sources = [p for p in tmp_path.glob("sim/src/**/*.c") if "rt/cuda/" not in p.as_posix()]
    shared = [CPU, "-fPIC", "-shared"]
    compile_text("gcc", "two.c", MIRRORS, tmp_path, *shared, "-Isim/src", *sources, "-olibtwo.so")
    first = ["-DENTRY=with_float", built["float"] / "libsim.a", "-olibone.so"]
    compile_text("g++", "one.cpp", ROUND_TRIPS, built["float"], *shared, *first)
    main = "void with_float(void), mirrors(void); int main() { with_float(); mirrors(); }"
    compile_text("gcc", "main.c", main, tmp_path, "./libone.so", "./libtwo.so")
    printed = run("./a.out", cwd=tmp_path)
    assert printed.startswith("2.5 3.5 6.5 8.5\n")
    assert printed.endswith("sim_ids: 2 elements\n  [0] 7\n  [1] -3\n")


def test_headers_of_another_type_do_not_link(built, compile_text):
    compile_text("gcc", "main.c", USES_VALUES, built["float"], CPU, built["float"] / "libsim.a")
    other = built["double"] / "libsim.a"
    printed = compile_text("gcc", "main.c", USES_VALUES, built["float"], CPU, other, fails=True)
    assert "undefined reference to `sim_rt_schema_of_values_" in printed


def test_a_container_that_did_not_change_still_links(built, compile_text, tmp_path):
    text = USES_VALUES.replace("values", "ids")
    compile_text("gcc", "main.c", text, built["float"], CPU, built["double"] / "libsim.a")
    run(tmp_path / "a.out")


@needs_nvcc
def test_headers_of_the_other_back_end_do_not_link(built, compile_text):
    text = "#include <sim/values.h>\nint main(void) { return sim_trim(); }"
    flags = [*backend_flags("cuda", "sim"), built["float"] / "libsim.a"]
    printed = compile_text("gcc", "main.c", text, built["float"], *flags, fails=True)
    assert re.search(r"undefined reference to `sim_trim_\w+_cuda", printed)


@needs_nvcc
@pytest.mark.parametrize("linker", ["bfd", "gold"])
def test_views_need_no_library_but_one_back_end(built, compile_text, tmp_path, linker):
    launch = "#include <sim/values.h>\nvoid launch(sim_values_view v) { (void)v; }"
    main = CALLS_LAUNCH.replace("sim.h", "sim/values.h")
    for name in ("cpu", "cuda"):
        flags = backend_flags(name, "sim")
        compile_text("gcc", "launch.c", launch, built["float"], *flags, "-c", f"-olaunch_{name}.o")
        compile_text("gcc", "main.c", main, built["float"], *flags, "-c", f"-omain_{name}.o")
    for first in ("cpu", "cuda"):
        for second in ("cpu", "cuda"):
            objects = [f"main_{first}.o", f"launch_{second}.o"]
            printed = run(
                "gcc", f"-fuse-ld={linker}", *objects, cwd=tmp_path, fails=first != second
            )
            assert ("cpu_and_cuda_are_mixed" in printed) == (first != second)


@needs_nvcc
def test_a_kernel_cannot_use_a_view_of_the_cpu_back_end(built, compile_text):
    folder = built["float"]
    compile_text("gcc", "main.c", CALLS_LAUNCH, folder, CPU, "-c")
    printed = compile_text("nvcc", "launch.cu", LAUNCHES, folder, "main.o", fails=True)
    assert "cpu_and_cuda_are_mixed" in printed
    # As CMake builds it, since the definition comes with the library's target.
    printed = compile_text("nvcc", "launch.cu", LAUNCHES, folder, CPU, "main.o", fails=True)
    assert "kernels_need_the_cuda_back_end" in printed

    on_host = LAUNCHES.replace("static __global__", "__host__ __device__").replace("<<<1, 1>>>", "")
    assert compile_text("nvcc", "launch.cu", on_host, folder, CPU, "main.o") == ""


def test_using_views_and_owners_leaves_no_symbol_without_a_fingerprint(
    built, compile_text, tmp_path
):
    compile_text("g++", "use.cpp", ROUND_TRIPS, built["float"], CPU, "-O0", "-c")
    ours = {symbol for symbol in exported_symbols(tmp_path / "use.o") if "sim_" in symbol}
    assert any("owner_of_pairs" in symbol for symbol in ours)
    assert unmarked(ours, "cpu") == set()


def test_no_inline_function_has_a_symbol_without_a_fingerprint(library, tmp_path):
    flags = [CPU, "-fkeep-inline-functions", "-c", "-xc++", library / "include/sim.hpp"]
    run("g++", *flags, "-o", tmp_path / "all.o")
    ours = {symbol for symbol in exported_symbols(tmp_path / "all.o") if "sim_" in symbol}
    assert any("owner_of_particles" in symbol for symbol in ours)
    # A view's members are always inlined, so only this flag gives them symbols.
    assert {s for s in unmarked(ours, "cpu") if not re.match(r"\w+_c?(view|ref)::", s)} == set()


def test_a_program_never_sees_the_fingerprints(built, compile_text, tmp_path):
    text = """
        struct sim_values;
        struct sim_values_view;
        struct sim_pair;
        #include <sim.h>
        int main(void)
        {
            sim_status (*const create)(sim_stream *) = &sim_stream_create;
            return create(NULL) == SIM_OK || puts(sim_error_message()) < 0;
        }
    """
    for compiler, name in (("gcc", "main.c"), ("g++", "main.cpp")):
        compile_text(compiler, name, text, built["float"], CPU, built["float"] / "libsim.a")
        assert run(tmp_path / "a.out").startswith("sim_stream_create: ")


def linked_names(spec):
    text = "".join(render(load_text(spec)).values())
    return dict(re.findall(r"#define (\w+) SIM_RT_LINKED\((\w+)\)", text))


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("pair: {", "pair: {doc: Two., ", ""),
        ("second:", "other:", "type_of_pair schema_of_pairs owner_of_pairs"),
        (
            "second: float",
            "second: int",
            "type_of_pair schema_of_pairs owner_of_pairs device_steps",
        ),
        ("soa", "aos", "schema_of_pairs owner_of_pairs"),
        ("[reduce]", "[reduce, scan]", "schema_of_pairs owner_of_pairs device_steps"),
        ("list, of", "vector, of", "schema_of_ids owner_of_ids"),
        (
            "value: float",
            "value: int",
            "schema_of_cells owner_of_cells table_of_sim_cells "
            "loops_of_sim_cells traits_of_sim_cells",
        ),
        (
            "key: int,",
            "key: int, max_load: 60,",
            "schema_of_cells owner_of_cells table_of_sim_cells",
        ),
        (
            "key: int,",
            "key: int2,",
            "schema_of_cells owner_of_cells table_of_sim_cells "
            "loops_of_sim_cells traits_of_sim_cells",
        ),
    ],
)
def test_a_fingerprint_covers_just_what_its_symbol_depends_on(old, new, changed):
    spec = SPEC.format("float")
    before, after = linked_names(spec), linked_names(spec.replace(old, new))
    differing = {name.removeprefix("sim_rt_") for name in before if before[name] != after[name]}
    assert differing == set(changed.split())


def test_any_change_to_the_runtime_is_another_release(monkeypatch):
    templates = symbols.library_templates()
    assert {"array.c", "table_probes.h", "reduce.cuh", "view.h.j2"} <= {p.name for p in templates}
    edited = {path: text + " " * (path.name == "array.c") for path, text in templates.items()}
    before = symbols.release()
    monkeypatch.setattr(symbols, "library_templates", lambda: edited)
    assert symbols.release.__wrapped__() != before
