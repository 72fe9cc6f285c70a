library: sim
types:
  particle:
    doc: One tracer.
    fields:
      position: float3
      mass: float
      id: uint32_t
containers:
  particles: {kind: vector, of: particle}
  dt: {kind: var, of: double}
