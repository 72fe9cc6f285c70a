"""An unknown type gets the right hint, or none: never a valid type that means something else."""

import re

import pytest
from spec_helpers import errors, spec

from cuvette.builtin_types import builtin_types
from cuvette.load import load_text

MEANT = {
    "float": "float32 f32 np.float32 torch.float32 single f4 <f4 cl_float Float32 flaot FLOAT",
    "double": "float64 f64 numpy.float64 f8 cl_double doubel",
    "half": "float16 f16 np.float16 cl_half",
    "bfloat16": "bf16 torch.bfloat16",
    "int8_t": "int8 i8 cl_char",
    "uint8_t": "uint8 u8 u1 cl_uchar",
    "int16_t": "int16 i16 i2",
    "int32_t": "int32 i32 i4 cl_int",
    "uint32_t": "uint32 u32 cl_uint unit32_t",
    "int64_t": "int64 i64 cl_long",
    "uint64_t": "uint64 u64 np.uint64 cl_ulong",
    "unsigned char": "uchar ubyte",
    "unsigned short": "ushort",
    "unsigned int": "uint uintc unsigned_int",
    "unsigned long": "ulong",
    "long long": "longlong",
    "unsigned long long": "ulonglong",
    "size_t": "usize size",
    "ptrdiff_t": "isize ssize_t",
    "intptr_t": "intp",
    "bool": "bool_ boolean",
    "float4": "cl_float4 cl_float3 flaot4",
    "int2": "cl_int2",
}
NO_EQUAL = """float5 float8 float128 int24 int128_t i128 u128 uint5 double8 char16 half2 half4
    cl_half3 cl_int8 cl_bool complex64 cfloat cdouble wchar ufloat string vec3 index_t byte
    np.int np.float"""


def message(name, types=""):
    ((_, text),) = errors(spec(types, f"c: {{kind: var, of: '{name}'}}"))
    return text


def hints(name, types=""):
    return re.findall(
        "'([^']+)'", "".join(re.findall(r"did you mean (.*)\?", message(name, types)))
    )


@pytest.mark.parametrize("meant", MEANT)
def test_other_names_and_slips_get_the_type_that_they_mean(meant):
    assert meant in builtin_types("sim")
    names = MEANT[meant].split()
    assert {name: hints(name) for name in names} == {name: [meant] for name in names}


def test_a_name_with_no_equal_gets_no_look_alike():
    assert {name: hints(name) for name in NO_EQUAL.split() if hints(name)} == {}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("float16", "OpenCL's float16 is a field of float[16]"),
        ("u8", "NumPy's code u8 is uint64_t"),
        ("double8", "a field of double[8]"),
        ("complex64", "float2 holds"),
    ],
)
def test_what_else_a_name_may_mean_is_said(name, words):
    assert words in message(name)


def test_declared_types_are_suggested_only_with_the_same_numbers():
    types = "particle: {fields: {}}, vec2: {fields: {}}"
    assert hints("partical", types) == ["particle"]
    assert hints("vec3", types) == []


def test_another_languages_name_can_be_declared():
    library = load_text(spec("f32: {fields: {x: int}}", "c: {kind: var, of: f32}"))
    assert library.containers[0].element.c_name == "sim_f32"
