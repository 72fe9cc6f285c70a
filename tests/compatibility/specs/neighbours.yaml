# Names that a function added to another container of the spec would take.
library: sim
types:
  total_view_reduce_add: {fields: {x: int}}
  total_view_reduce_min: {fields: {x: int}}
  total_view_reduce_max: {fields: {x: int}}
  total_load: {fields: {x: int}}
  work_view_begin: {fields: {x: int}}
  work_view_end: {fields: {x: int}}
  atoms_load: {fields: {x: int}}
  atoms_argsort_by_x: {fields: {x: int}}
  atoms_partition: {fields: {x: int}}
  atoms_migrate: {fields: {x: int}}
  atoms_exchange: {fields: {x: int}}
  atoms_exchange_x: {fields: {x: int}}
  rows_view_push_owned: {fields: {x: int}}
  rows_view_data: {fields: {x: int}}
  rows_cview_data: {fields: {x: int}}
  rows_view_pitch: {fields: {x: int}}
  rows_cview_pitch: {fields: {x: int}}
  cells_add: {fields: {x: int}}
  cells_enumerate: {fields: {x: int}}
  cells_view_put: {fields: {x: int}}
  cells_view_put_min: {fields: {x: int}}
  cells_view_put_max: {fields: {x: int}}
  cells_view_find_or_insert: {fields: {x: int}}
  cells_view_slot_count: {fields: {x: int}}
  cells_cview_slot_count: {fields: {x: int}}
  cells_view_entry: {fields: {x: int}}
  cells_cview_entry: {fields: {x: int}}
  ids_view_slot_count: {fields: {x: int}}
  ids_view_entry: {fields: {x: int}}
containers:
  total: {kind: var, of: float}
  work: {kind: scratch, of: float}
  atoms: {kind: vector, of: float2, layout: soa, algorithms: [sort, reduce, scan, select, gather]}
  rows: {kind: ragged, of: int}
  cells: {kind: map, key: int, value: int}
  ids: {kind: set, key: int}
  total_copy_async: {kind: var, of: int}
  total_save: {kind: scratch, of: float}
  work_copy_async: {kind: var, of: int}
  atoms_copy_async: {kind: scratch, of: float}
  atoms_save: {kind: var, of: int}
  atoms_argsort: {kind: scratch, of: float}
  cells_put: {kind: var, of: int}
