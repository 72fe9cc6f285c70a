# Every kind, layout and algorithm of release 0.1. prototypes.txt lists what it must give.
library: api
types:
  phase:
    enum: [solid, liquid, gas]
  item:
    fields: {mass: float, history: "float[4]"}
  mixed:
    fields: {phase: phase, weight: half, gradient: bfloat16}
containers:
  var: {kind: var, of: item}
  number_var: {kind: var, of: float}
  scratch: {kind: scratch, of: item}
  vector: {kind: vector, of: item, algorithms: &all [sort, reduce, scan, select, gather]}
  soa_vector: {kind: vector, of: item, layout: soa, algorithms: *all}
  number_vector: {kind: vector, of: float, algorithms: *all}
  mirror: {kind: mirror, of: item, algorithms: *all}
  soa_mirror: {kind: mirror, of: item, layout: soa, algorithms: *all}
  number_mirror: {kind: mirror, of: float, algorithms: *all}
  list: {kind: list, of: item, algorithms: *all}
  soa_list: {kind: list, of: item, layout: soa, algorithms: *all}
  number_list: {kind: list, of: float, algorithms: *all}
  ragged: {kind: ragged, of: item}
  map: {kind: map, key: int3, value: item}
  number_map: {kind: map, key: int3, value: float, max_load: 80}
  set: {kind: set, key: int3}
