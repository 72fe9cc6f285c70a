# Types and enum values named like what a later release might add to every library.
library: sim
types:
  grid: {fields: {x: int}}
  grid_box: {fields: {x: int}}
  grid_boundary: {fields: {x: int}}
  file: {fields: {x: int}}
  file_open: {fields: {x: int}}
  file_commit: {fields: {x: int}}
  kernels: {fields: {x: int}}
  halo_send: {fields: {x: int}}
  route: {fields: {x: int}}
  csr: {fields: {x: int}}
  cell_list: {fields: {x: int}}
  atomic_add: {fields: {x: int}}
  atomic_min: {fields: {x: int}}
  atomic_max: {fields: {x: int}}
  atomic_exchange: {fields: {x: int}}
  function: {fields: {x: int}}
  periodic: {fields: {x: int}}
  error_file: {fields: {x: int}}
  bitwise: {fields: {x: int}}
  device_vector: {fields: {x: int}}
  context: {fields: {x: int}}
  version: {fields: {x: int}}
  fingerprint: {fields: {x: int}}
  backend: {fields: {x: int}}
  tests: {fields: {x: int}}
  python: {fields: {x: int}}
  mpi: {fields: {x: int}}
  route_create: {fields: {x: int}}
  route_destroy: {fields: {x: int}}
  file_create: {fields: {x: int}}
  file_close: {fields: {x: int}}
  real: {fields: {x: int}}
  constants: {fields: {x: int}}
  error: {enum: [file, mpi, context, io]}
  memory: {enum: [managed, shared]}
  debug: {enum: [memory]}
  compile: {enum: [definitions]}
  boundary: {enum: [periodic, clamp, reflect, keep]}
  For: {enum: [near]}
containers:
  cells: {kind: vector, of: grid, layout: soa}
  routes: {kind: map, key: route, value: file}
  failures: {kind: list, of: error}
