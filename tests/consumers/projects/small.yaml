# For tests of a build that are not about the kinds. The set brings a second CUDA file.
library: sim
types:
  particle:
    fields: {position: float3, mass: float, charge: int}
containers:
  particles: {kind: vector, of: particle, layout: soa}
  dt: {kind: var, of: double}
  seen: {kind: set, key: uint32_t}
