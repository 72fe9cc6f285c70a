# Rows that are packed one after another: making their offsets, checking them, and printing.
needs: [threads]
kernels: [cuda/offsets_kernels.cuh]
