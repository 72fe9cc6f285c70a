create:
destroy:
copy:
  effect: &replaces {waits: for_host_memory_or_copy, allocates: if_needed, captured: "no"}
move:
swap:
print:
size:
resize:
assign: {effect: *replaces}
read:
  doc: Brings one side up to date, and gives a view of it. Views of the other side expire.
  takes: {side: {option: cvt_side}, view: {host_result: cview}}
  effect: &syncs {waits: for_host_side, allocates: "no", captured: "no"}
  calls: <untyped>_access_all
  arguments: [CVT_RT_READ, side, view]
modify:
  doc: As read, and the other side becomes stale.
  takes: {side: {option: cvt_side}, view: {host_result: view}}
  effect: *syncs
  calls: <untyped>_access_all
  arguments: [CVT_RT_MODIFY, side, view]
overwrite:
  doc: As modify, but nothing is moved, so write every element of the view.
  takes: {side: {option: cvt_side}, view: {host_result: view}}
  effect: *syncs
  calls: <untyped>_access_all
  arguments: [CVT_RT_OVERWRITE, side, view]
  traits: [uninitialized]
read_range:
  doc: As read, for n elements from index `first` on. The view indexes from zero.
  takes: {side: {option: cvt_side}, first: index, n: count, view: {host_result: cview}}
  effect: *syncs
  calls: <untyped>_access
  arguments: [CVT_RT_READ, side, first, n, view]
modify_range:
  doc: As modify, for n elements from index `first` on. The view indexes from zero.
  takes: {side: {option: cvt_side}, first: index, n: count, view: {host_result: view}}
  effect: *syncs
  calls: <untyped>_access
  arguments: [CVT_RT_MODIFY, side, first, n, view]
overwrite_range:
  doc: As overwrite, for n elements from index `first` on. The view indexes from zero.
  takes: {side: {option: cvt_side}, first: index, n: count, view: {host_result: view}}
  effect: *syncs
  calls: <untyped>_access
  arguments: [CVT_RT_OVERWRITE, side, first, n, view]
  traits: [uninitialized]
upload:
  effect: &transfers {waits: for_host_memory_or_copy, allocates: temporarily, captured: "no"}
download: {effect: *transfers}
fill:
  doc: Sets every element to `value`. It is an access from the device side.
  effect: queues_only
zero:
  doc: Sets every byte of every element to zero. It is an access from the device side.
  effect: queues_only
set:
  doc: Sets element i. It is an access from the device side.
  effect: queues_only
get:
  doc: Copies element i from the side where it is newest. No view expires.
  calls: <untyped>_download
  arguments: [CVT_RT_ALL_FIELDS, i, out, "1"]
  effect: *transfers
upload_FIELD: {effect: *transfers}
download_FIELD: {effect: *transfers}
fill_FIELD:
  doc: Sets `<field>` in every element. It is an access from the device side.
  effect: queues_only
