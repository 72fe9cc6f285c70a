# The containers of the CUDA programs in examples/.
library: demo
types:
  box:
    doc: The bounding box of one triangle.
    fields: {lower: float3, upper: float3, triangle: uint32_t}
  cell:
    doc: The conserved quantities of one cell of gas.
    fields: {density: double, momentum: double3, energy: double}
  particle:
    fields:
      position: float3
      velocity: float3
      recent_heights: float[4]
      mass: float
      bounces: uint32_t
containers:
  # graph.cu
  offsets: {kind: vector, of: size_t}
  indices: {kind: vector, of: uint32_t}
  depths: {kind: vector, of: int32_t}
  frontier: {kind: list, of: uint32_t}
  ranks: {kind: mirror, of: double}
  residual: {kind: var, of: double}

  # collision.cu and adjacency.cu
  positions: {kind: vector, of: float3}
  triangles: {kind: vector, of: uint3}
  boxes: {kind: vector, of: box}
  keys: {kind: scratch, of: float}
  workspace: {kind: scratch, of: uint8_t}
  pairs: {kind: list, of: uint2, algorithms: [sort]}
  adjacency: {kind: ragged, of: uint32_t}

  # time_step.cu
  cells: {kind: vector, of: cell, layout: soa}
  speed: {kind: var, of: double}

  # particles.cu
  particles_aos: {kind: vector, of: particle}
  particles_soa: {kind: vector, of: particle, layout: soa}
