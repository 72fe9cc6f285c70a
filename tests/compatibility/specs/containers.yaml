# Containers named like what a later release might add to every library.
library: sim
containers:
  grid: {kind: var, of: int}
  grid_box: {kind: scratch, of: float}
  grid_boundary: {kind: var, of: int}
  file: {kind: scratch, of: float}
  file_open: {kind: var, of: int}
  file_commit: {kind: scratch, of: float}
  kernels: {kind: var, of: int}
  halo_send: {kind: scratch, of: float}
  route: {kind: var, of: int}
  csr: {kind: scratch, of: float}
  cell_list: {kind: var, of: int}
  atomic_add: {kind: scratch, of: float}
  atomic_min: {kind: var, of: int}
  atomic_max: {kind: scratch, of: float}
  atomic_exchange: {kind: var, of: int}
  function: {kind: scratch, of: float}
  periodic: {kind: var, of: int}
  error_file: {kind: scratch, of: float}
  bitwise: {kind: var, of: int}
  device_vector: {kind: scratch, of: float}
  context: {kind: var, of: int}
  version: {kind: scratch, of: float}
  fingerprint: {kind: var, of: int}
  backend: {kind: scratch, of: float}
  tests: {kind: var, of: int}
  python: {kind: scratch, of: float}
  mpi: {kind: var, of: int}
