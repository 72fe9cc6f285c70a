"""Reads YAML into a tree of raw text with positions, so `no` and `010` are never reinterpreted."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import yaml

from ..errors import Report, Span, SpecError, quote
from . import limits

Plain: TypeAlias = str | list["Plain"] | dict[str, "Plain"]

_STANDARD_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "seq", "map", "merge")}
_ARRAY_TYPE = re.compile(r"(?P<base>\w[\w ]{0,80})(\[[^\[\]\n]{0,20}\]){1,8}")
_ALIAS = re.compile(r"\*\w*")
_C_COMMENT = re.compile(r"(?<!\S)/[/*]")
_TABS = re.compile(r"[\t ]+")
_TOO_DEEP = f"the spec nests more than {limits.YAML_DEPTH} levels deep"
_TOO_MANY = f"the spec holds more than {limits.YAML_NODES} keys and values"


@dataclass(frozen=True)
class Node:
    span: Span
    value: Plain
    # By key for a mapping, by index for a list.
    children: dict[str | int, "Node"] = field(default_factory=dict)
    keys: dict[str, Span] = field(default_factory=dict)

    def at(self, *path: str | int) -> "Node":
        """The node at `path`, or the last one on the way that exists."""
        node = self
        for step in path:
            if step not in node.children:
                break
            node = node.children[step]
        return node

    def items(self, key: str) -> list["Node"]:
        """The items of the list under `key`."""
        child = self.children.get(key)
        return list(child.children.values()) if child and isinstance(child.value, list) else []

    def entries(self, key: str) -> list[tuple[str, Span, "Node"]]:
        """The name, its place and the value of each entry of the mapping under `key`."""
        if key not in self.children:
            return []
        mapping = self.children[key]
        return [(name, span, mapping.children[name]) for name, span in mapping.keys.items()]


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        message = f"the spec is larger than {limits.FILE_BYTES} bytes"
        raise Report(str(path), "").fatal(Span(0, 0), message)
    try:
        return _unix_lines(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        before = _unix_lines(error.object[: error.start].decode())
        message = f"byte 0x{error.object[error.start]:02x} is not UTF-8; save the spec as UTF-8"
        raise Report(str(path), before).fatal(Span(len(before), len(before)), message) from None


def _unix_lines(text: str) -> str:
    return re.sub("\r\n?", "\n", text)


def parse(report: Report) -> Node:
    try:
        root = _Composer(report).only_document()
    except yaml.reader.ReaderError as error:
        span = Span(error.position, error.position + 1)
        message = f"the character U+{ord(report.text[error.position]):04X} is not allowed in YAML"
        raise report.fatal(span, message) from None
    except yaml.MarkedYAMLError as error:
        _explain(report, error)
        raise SpecError(report) from None
    if root is None:
        raise report.fatal(Span(0, 0), "the spec is empty; `cuvette init` writes one to start from")
    return _Expander(report).expand(root, 1)


def _explain(report: Report, error: yaml.MarkedYAMLError) -> None:
    text = report.text
    index = error.problem_mark.index if error.problem_mark else 0
    if text[index : index + 1] == "[" and "flow" in (error.context or ""):
        for array in _ARRAY_TYPE.finditer(text, max(0, index - 80), index + 200):
            if array.end("base") == index:
                message = "YAML does not allow [ in plain text inside { }; "
                message += f'put the type in quotes, "{array[0]}", or each field on its own line'
                report.error(Span(*array.span()), message)
                return
    message = f"invalid YAML: {error.problem}"
    if "\t" in text[max(0, index - 1) : index + 1]:
        message = "invalid YAML: a tab cannot stand here; use spaces"
    elif text.startswith("```", index):
        message = "invalid YAML: this is a Markdown fence; remove it, and the one that matches it"
    elif comment := _C_COMMENT.search(text, max(0, index - 200), index + 2):
        message += "; this comment may be the cause, since YAML's start with #"
        index = comment.start()
    elif (odd := text.rfind("\xa0", max(0, index - 80), index + 1)) >= 0:
        message += "; this no-break space may be the cause, so use an ordinary one"
        index = odd
    elif "alias" in str(error.problem) and (alias := _ALIAS.match(text, index)):
        message += "; a * in front names an anchor, and a pointer's comes last, as in float*"
        report.error(Span(*alias.span()), message)
        return
    elif error.problem == "mapping values are not allowed here":
        message += "; check the indentation, and put quotes around text that holds ': '"
    related = None
    if error.context and error.context_mark and error.context_mark.index != index:
        related = (Span(error.context_mark.index, error.context_mark.index), error.context)
    report.error(Span(index, index), message, related)


def _span(node: yaml.Node) -> Span:
    return Span(node.start_mark.index, node.end_mark.index)


class _Composer(yaml.BaseLoader):
    """Stops as soon as the text passes a limit."""

    def __init__(self, report: Report) -> None:
        super().__init__(report.text)
        self.report = report
        self.depth = 0
        self.nodes = 0

    def only_document(self) -> yaml.Node | None:
        """Empty documents, such as a last `---` starts, do not count."""
        root = None
        while self.check_node():
            start = self.peek_event().start_mark.index  # type: ignore[no-untyped-call]
            node = self.get_node()
            if node is None or node.start_mark.index == node.end_mark.index:
                continue
            if root is not None:
                message = "another document starts here, but a spec is one; remove this ---, "
                raise self.report.fatal(Span(start, start), message + "or split the file")
            root = node
        return root

    def scan_to_next_token(self) -> None:
        """PyYAML refuses every tab here. YAML refuses only those that indent a block."""
        super().scan_to_next_token()
        while self.peek() == "\t" and (tabs := _TABS.match(self.report.text, self.index)):
            following = self.report.text[tabs.end() : tabs.end() + 1]
            if not self.flow_level and self.allow_simple_key and following not in "#\n{":
                return
            self.forward(len(tabs[0]))
            super().scan_to_next_token()

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        self.depth += 1
        self.nodes += 1
        if self.depth > limits.YAML_DEPTH or self.nodes > limits.YAML_NODES:
            start = self.tokens[0].start_mark.index if self.tokens else self.index
            message = _TOO_DEEP if self.depth > limits.YAML_DEPTH else _TOO_MANY
            raise self.report.fatal(Span(start, start), message)
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def fetch_more_tokens(self) -> None:
        try:
            super().fetch_more_tokens()
        except (ValueError, OverflowError):  # PyYAML lets these out for "\UFFFFFFFF".
            span = Span(self.index, self.index)
            raise self.report.fatal(span, "invalid YAML: this number is out of range") from None


class _Expander:
    """Expands aliases and merge keys, and finds keys given twice."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.nodes = 0
        self.characters = 0

    def expand(self, node: yaml.Node, depth: int) -> Node:
        span = _span(node)
        self.nodes += 1
        if depth > limits.YAML_DEPTH:
            raise self.report.fatal(span, f"{_TOO_DEEP} once its aliases are expanded")
        if self.nodes > limits.YAML_NODES:
            raise self.report.fatal(span, f"{_TOO_MANY} once its aliases are expanded")
        if node.tag not in _STANDARD_TAGS:
            self.report.error(span, f"the YAML tag {quote(node.tag)} has no meaning in a spec")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, depth)
        if isinstance(node, yaml.SequenceNode):
            items = [self.expand(item, depth + 1) for item in node.value]
            return Node(span, [item.value for item in items], dict(enumerate(items)))
        self.characters += len(node.value)
        if self.characters > limits.YAML_CHARACTERS:
            message = f"the spec's aliases expand to more than {limits.YAML_CHARACTERS} characters"
            raise self.report.fatal(span, message)
        return Node(span, node.value)

    def _mapping(self, node: yaml.MappingNode, depth: int) -> Node:
        written: dict[str, Span] = {}
        entries: dict[str, tuple[Span, Node]] = {}
        for key_node, value_node in node.value:
            key, value = self.expand(key_node, depth + 1), self.expand(value_node, depth + 1)
            if not isinstance(key.value, str):
                self.report.error(key.span, "a key must be a name, not a list or a mapping")
            elif key.value in written:
                first = (written[key.value], "it is first given here")
                self.report.error(key.span, f"the key {quote(key.value)} is given twice", first)
            else:
                written[key.value] = key.span
                if key.value == "<<":
                    self._merge(entries, value)
                else:
                    entries[key.value] = (key.span, value)
        return Node(
            _span(node),
            {name: child.value for name, (_, child) in entries.items()},
            {name: child for name, (_, child) in entries.items()},
            {name: span for name, (span, _) in entries.items()},
        )

    def _merge(self, entries: dict[str, tuple[Span, Node]], merged: Node) -> None:
        for source in merged.children.values() if isinstance(merged.value, list) else [merged]:
            if not isinstance(source.value, dict):
                self.report.error(source.span, "only a mapping can be merged with <<")
            for name, span in source.keys.items():
                entries.setdefault(name, (span, source.children[name]))
