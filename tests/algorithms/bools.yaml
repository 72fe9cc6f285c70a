# A bool in every position that a key or an algorithm compares.
library: yes_no
types:
  inner: {fields: {level: uint8_t, flag: bool}}
  nested: {fields: {flags: "bool[3]", parts: "inner[2]"}}
containers:
  mask: {kind: vector, of: bool, algorithms: [sort, select]}
  pairs: {kind: vector, of: inner, algorithms: [sort, select]}
  structs: {kind: vector, of: nested, layout: soa, algorithms: [select]}
  truths: {kind: set, key: bool}
  table: {kind: map, key: nested, value: uint64_t}
