# One of each kind.
library: sim
types:
  phase:
    enum: [solid, liquid]
  particle:
    fields: {position: float3, mass: float, level: half, phase: phase}
containers:
  particles: {kind: vector, of: particle, layout: soa}
  dt: {kind: var, of: double}
  work: {kind: scratch, of: uint8_t}
  ranks: {kind: mirror, of: float}
  rows: {kind: ragged, of: double4}
  hits: {kind: list, of: int2}
  field: {kind: grid, of: particle, rank: 3, layout: soa}
  links: {kind: csr, of: particle}
  near: {kind: cell_list, of: float3}
  cells: {kind: map, key: int3, value: float}
  seen: {kind: set, key: uint32_t}
