# Fields named like members that a later release might add, or macros that it might include.
library: sim
types:
  item:
    fields:
      begin: int
      end: int
      swap: int
      data: int
      pitch: int
      slots: int
      grid: int
      file: int
      kernels: int
      function: int
      periodic: int
      route: int
      halo: int
      put: int
      save: int
      load: int
      copy_async: int
      argsort: int
      partition: int
      exchange: int
      context: int
      fingerprint: int
      major: int
      minor: int
      RLIMIT_AS: int
      Z_OK: int
      MPI_COMM_WORLD: int
containers:
  whole: {kind: vector, of: item}
  split: {kind: vector, of: item, layout: soa, algorithms: [sort, select]}
  both: {kind: mirror, of: item, layout: soa}
  hits: {kind: list, of: item, layout: soa}
  rows: {kind: ragged, of: item}
  cells: {kind: map, key: item, value: item}
