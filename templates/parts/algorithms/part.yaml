# Sorting, reducing, scanning, selecting and gathering. CUB is slow to compile, so the kernels have
# a file of their own, with only the number types in use.
needs: [cub, threads]
readme: README.md.j2
suite_is_program: true
only_for:
  sort.c: [sort]
  reduce.c: [reduce]
  scan.c: [scan]
  select.c: [select]
  gather.c: [gather]
  cuda/sort.cuh: [sort]
  cuda/reduce.cuh: [reduce]
  cuda/scan.cuh: [scan]
  cuda/select.cuh: [select]
  cuda/gather.cuh: [gather]
  cuda/move.cuh: [sort, select, gather]
files:
  tests/algorithms/CMakeLists.txt: suite/CMakeLists.txt.j2
  tests/algorithms/containers.c: suite/containers.c.j2
