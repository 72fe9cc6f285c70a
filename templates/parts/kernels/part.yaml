# The spec's kernels: launching a user's body on a GPU or on host threads, and reducing its results.
needs: [threads]
headers: [api/kernels.h]
cmake: CMakeLists.txt.j2
readme: README.md.j2
kernel_files:
  include/cvt/{name}.h: header.h.j2
  include/cvt/{name}.hpp: header.hpp.j2
  src/rt/bodies/{name}.h: body.h.j2
  src/rt/bodies/{name}.kernel.{language}: host.c.j2
  src/rt/cuda/bodies/{name}.kernel.cu: cuda/kernel.cu.j2
