"""The docs' code compiles and runs, and the names and links in their prose exist."""

import re
import shutil

import pytest
import yaml
from doc_builds import Builder
from doc_pages import CODE_LANGUAGES, OTHER_LANGUAGES, ROOT, Page, read_page, read_pages

from cuvette.kinds import KINDS
from cuvette.load import load_text

PAGES = read_pages()
BLOCKS = [block for page in PAGES for block in page.blocks]


@pytest.fixture(scope="session")
def builder(tmp_path_factory):
    return Builder(tmp_path_factory.mktemp("docs"))


def blocks_in(*languages):
    return [block for block in BLOCKS if block.language in languages]


def skip_if_exempt(block):
    if block.exemption:
        pytest.skip(f"{block}: {block.exemption}")


def test_every_block_has_a_known_language():
    known = CODE_LANGUAGES | OTHER_LANGUAGES
    assert [f"{block} ({block.language})" for block in BLOCKS if block.language not in known] == []


@pytest.mark.parametrize("block", blocks_in("yaml"), ids=str)
def test_yaml_parses_and_specs_generate(builder, block):
    skip_if_exempt(block)
    assert yaml.compose(block.text) is not None
    if block.is_spec:
        library = builder.library(block.text)
        assert (library.folder / "include" / f"{library.name}.h").is_file()


@pytest.mark.parametrize("block", blocks_in(*CODE_LANGUAGES), ids=str)
def test_code_compiles_and_runs(builder, block):
    skip_if_exempt(block)
    if block.language == "cuda" and not shutil.which("nvcc"):
        pytest.skip("there is no nvcc")
    output = builder.build(block)
    if block.output is not None:
        assert output == block.output


def missing_names(builder, page):
    libraries = [builder.library(spec) for spec in page.specs]
    identifiers = "\n".join(set().union(*(library.identifiers() for library in libraries)))
    prefixes = "|".join(f"{library.name}|{library.name.upper()}" for library in libraries)

    def exists(name):
        pattern = re.sub(r"^X_", f"(?:{prefixes})_NAME_", name)
        pattern = re.sub(r"(?<=_)(NAME|FIELD|TYPE)(?=_|$)|(?<=_)$", r"\\w+", pattern)
        return re.search(f"^{pattern}$", identifiers, re.MULTILINE)

    names = set(re.findall(rf"\b(?:{prefixes}|X)_\w*", page.prose))
    # In the prose, `c` is a C++ owner and `v` is a view.
    names |= set(re.findall(r"\b[cv]\.([a-z_]+(?:FIELD)?)\(", page.prose))
    return sorted(name for name in names - page.ungenerated_names if not exists(name))


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_names_exist(builder, page):
    assert missing_names(builder, page) == []


def functions_of(library, container):
    """The container's functions as the docs name them. A cview's accessors count as a view's."""
    header = (library.folder / "include" / library.name / f"{container.name}.h").read_text("utf-8")
    functions = set(re.findall(rf"^\w.*?\b{container.c_name}_(\w+)\(", header, re.MULTILINE))
    for field in container.element.fields:
        functions = {re.sub(rf"_{field.name}$", "_FIELD", name) for name in functions}
    return {name.replace("cview_", "view_") for name in functions}


@pytest.mark.parametrize("kind", KINDS)
def test_a_kinds_page_names_every_function(builder, kind):
    own_page = f"docs/kinds/{kind}.md"
    pages = own_page if (ROOT / own_page).exists() else "docs/kinds/"
    declared = [
        (block, container)
        for block in BLOCKS
        if block.is_spec and block.page.name.startswith(pages)
        for container in load_text(block.text).containers
        if container.kind == kind
    ]
    assert declared, f"no page in docs/kinds/ declares a {kind}"

    # The rules list what all kinds share.
    shared = read_page(ROOT / "docs/rules.md").prose
    for block, container in declared:
        functions = functions_of(builder.library(block.text), container)
        assert "destroy" in functions
        assert functions - set(re.findall(r"\bX_(\w+)", block.page.prose + shared)) == set()


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\(([^):\s]+)\)", re.sub(r"`[^`]*`", "", page.prose)):
        file, _, anchor = link.partition("#")
        target = ((ROOT / page.name).parent / file).resolve() if file else ROOT / page.name
        if not target.exists() or (anchor and anchor not in read_page(target).anchors):
            broken.append(link)
    assert broken == []


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("#include <sim.h>\nsim_partikles p;", r"page\.md:3"),
        ("int main(void) { return 3; }", "gave 3"),
    ],
)
def test_broken_code_is_noticed(builder, code, complaint):
    (block,) = Page("page.md", f"```c\n{code}\n```\n").blocks
    with pytest.raises(AssertionError, match=complaint):
        builder.build(block)


def test_wrong_names_are_noticed(builder):
    page = Page("page.md", "`sim_dt_get`, `sim_dt_pop`, `X_fill_FIELD`, `X_pop`, `c.pop()`")
    assert missing_names(builder, page) == ["X_pop", "pop", "sim_dt_pop"]
