# Every algorithm, on each kind and layout. CUB compiles slowly, so the number types are few.
library: alg

types:
  particle:
    doc: 32 bytes, for the example and the benchmark.
    fields:
      position: float3
      velocity: float3
      mass: float
      cell: uint32_t
  phase:
    enum: [solid, liquid, gas]
  record:
    doc: Keys of every width, with padding between them.
    fields:
      alive: bool
      time: double
      level: int8_t
      weight: half
      phase: phase
      corners: short2[2]
      serial: int64_t

containers:
  particles: {kind: vector, of: particle, algorithms: [sort, reduce, scan, select, gather]}
  columns:   {kind: vector, of: particle, layout: soa, algorithms: [sort, reduce, scan]}
  counts:    {kind: vector, of: uint32_t, algorithms: [sort, reduce, scan, select, gather]}
  ranks:     {kind: mirror, of: float, algorithms: [sort, reduce, scan, select, gather]}
  records:   {kind: list, of: record, layout: soa, algorithms: [sort, reduce, select, gather]}
  archive:   {kind: mirror, of: record, algorithms: [sort, select]}
  hits:      {kind: list, of: int2, algorithms: [sort, scan, select]}
  total:     {kind: var, of: uint64_t}
