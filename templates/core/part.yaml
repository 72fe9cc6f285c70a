# What every library holds. gen/output/parts.py explains the keys.
kernels: [cuda/kernels.cuh]
files:
  CMakeLists.txt: /project/CMakeLists.txt.j2
  README.md: /project/README.md.j2
  cmake/cvtConfig.cmake: /project/config.cmake.j2
  include/cvt.h: /project/library.h.j2
  include/cvt.hpp: /project/library.hpp.j2
  include/cvt/api/vector_types.h: /project/vector_types.h.j2
  include/cvt/rt/symbols.h: /project/symbols.h.j2
  src/rt/builtin_types.h: /project/builtin_types.h.j2
  src/types/rt_builtin.c: /project/builtin_types.c.j2
  tests/CMakeLists.txt: suite/CMakeLists.txt.j2
  tests/containers.c: suite/containers.c.j2
