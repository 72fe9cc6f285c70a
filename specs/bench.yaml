# The containers that bench/ measures.
library: bench
types:
  rgb:
    fields: {r: uint8_t, g: uint8_t, b: uint8_t}
  particle:
    doc: 32 bytes, with no padding.
    fields:
      position: float3
      velocity: float3
      mass: float
      id: uint32_t
containers:
  words: {kind: vector, of: uint32_t}
  colours: {kind: vector, of: rgb}
  points: {kind: vector, of: float3}
  aos_particles: {kind: vector, of: particle}
  soa_particles: {kind: vector, of: particle, layout: soa}
  scalar: {kind: var, of: uint32_t}
  mirrored: {kind: mirror, of: uint32_t}
  neighbours: {kind: ragged, of: uint32_t}
  kept: {kind: list, of: uint32_t}
