"""The slot layout of a map or a set."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from ..model import Container, Form, Type, round_up
from .accessors import atomic_suffix

# As in rt/table_slots.h.
_PACKED_BYTES = 32
_TAG_BYTES = 16
# What a GPU fetches from its memory at once, and the least that it reads from its cache.
_LINE_BYTES = 64
_SECTOR_BYTES = 32


@dataclass(frozen=True)
class Run:
    """Bytes of a key with no padding among them, and where they go once it is squeezed out."""

    offset: int
    packed: int
    size: int


@dataclass(frozen=True)
class Layout:
    summary: str
    # The members of the runtime's cvt_rt_shape.
    shape: Mapping[str, int]
    runs: tuple[Run, ...]
    # The bytes among them that are bools.
    bools: tuple[Run, ...]
    key_words: int
    has_padding: bool
    # Whether the key ends before its last word does.
    has_spare_bytes: bool
    # The C that adds `value` to what `sum` points to, if the values are numbers.
    add: str | None


def _stretches(key: Type, start: int = 0) -> Iterator[tuple[int, int, Form]]:
    """The offset, size and form of each scalar, or array of scalars."""
    if key.form is not Form.STRUCT:
        yield start, key.size, key.form
    for field in key.fields:
        if field.type.form is not Form.STRUCT:
            yield start + field.offset, field.size, field.type.form
            continue
        for offset in range(field.offset, field.offset + field.size, field.type.size):
            yield from _stretches(field.type, start + offset)


def _runs(key: Type, only: Form | None = None) -> tuple[Run, ...]:
    runs: list[Run] = []
    packed = 0
    for offset, size, form in _stretches(key):
        if only in (None, form):
            if runs and runs[-1].offset + runs[-1].size == offset:
                runs[-1] = Run(runs[-1].offset, runs[-1].packed, runs[-1].size + size)
            else:
                runs.append(Run(offset, packed, size))
        packed += size
    return tuple(runs)


def _packed_shape(key_bytes: int, value_bytes: int) -> dict[str, int]:
    word_bytes = 4 if key_bytes + value_bytes <= 4 else 8
    return {
        "word_bytes": word_bytes,
        "bucket_slots": _PACKED_BYTES // word_bytes,
        "bucket_bytes": _PACKED_BYTES,
        "entry_bytes": 0,
        "value_offset": word_bytes - value_bytes if value_bytes else 0,
    }


def _tagged_shape(key_bytes: int, value_bytes: int) -> dict[str, int]:
    # A value of 8 bytes is read, and added to, in one piece.
    value_offset = round_up(key_bytes, 8 if value_bytes == 8 else 4)
    entry_bytes = round_up(value_offset + value_bytes, 4)
    slots = 3 if _TAG_BYTES + 3 * entry_bytes == _LINE_BYTES else 4
    return {
        "word_bytes": 4,
        "bucket_slots": slots,
        "bucket_bytes": round_up(_TAG_BYTES + slots * entry_bytes, _SECTOR_BYTES),
        "entry_bytes": entry_bytes,
        "value_offset": value_offset,
    }


def _add(value: Type | None) -> str | None:
    if value is None:
        return None
    if suffix := atomic_suffix(value):
        return f"{value.library}_rt_atomic_add_{suffix}(sum, value)"
    if value.form in (Form.SIGNED, Form.UNSIGNED):
        return f"{value.library}_rt_atomic_add_narrow(sum, {value.size}, (uint32_t)value)"
    return None


@lru_cache(maxsize=4)
def layout_of(table: Container) -> Layout:
    runs = _runs(table.element)
    used_bytes = sum(run.size for run in runs)
    key_bytes = max(used_bytes, 1)
    value_bytes = table.value.size if table.value else 0
    packed = key_bytes + value_bytes <= 8
    shape = (_packed_shape if packed else _tagged_shape)(key_bytes, value_bytes)
    return Layout(
        summary="each in one word, set by one compare-and-swap."
        if packed
        else "each behind a tag, which is published once the entry is whole.",
        shape={"key_bytes": key_bytes, "value_bytes": value_bytes, **shape},
        runs=runs,
        bools=_runs(table.element, only=Form.BOOL),
        key_words=round_up(key_bytes, 4) // 4,
        has_padding=used_bytes < table.element.size,
        has_spare_bytes=used_bytes % 4 != 0 or used_bytes == 0,
        add=_add(table.value),
    )
