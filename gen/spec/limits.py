"""Every limit on a spec. docs/spec.md states them."""

FILE_BYTES = 1 << 20
YAML_DEPTH = 16
# Keys and values, and the characters in them, with every alias expanded.
YAML_NODES = 100_000
YAML_CHARACTERS = 4 << 20
NAME_LENGTH = 64
STRUCT_DEPTH = 32

# The runtime sets these.
ALIGN = 256
ELEMENT_BYTES = 64 << 10
ARRAY_DIMENSIONS = 4
SOA_FIELDS = 128
KERNEL_RESULTS = 16
# CUDA allows 4096, and a reduction takes the rest.
KERNEL_ARGUMENT_BYTES = 3584
