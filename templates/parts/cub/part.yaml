# Calling CUB from a .cu of another part, and loading the kernels of such a file ahead.
