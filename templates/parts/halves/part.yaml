# The 16-bit floats, for a library with a type that holds one.
