create:
destroy:
copy: {effect: mirror_replaces}
move:
swap:
print:
size:
resize:
assign: {effect: mirror_replaces}
read:
  doc: Brings one side up to date, and gives a view of it. Views of the other side expire.
  takes: cvt_side side, <X>_cview *view
  effect: syncs
  calls: <untyped>_access_all(CVT_RT_READ, side, view)
  result: true
modify:
  doc: As read, and the other side becomes stale.
  takes: cvt_side side, <X>_view *view
  effect: syncs
  calls: <untyped>_access_all(CVT_RT_MODIFY, side, view)
  result: true
overwrite:
  doc: As modify, but nothing is moved, so write every element of the view.
  takes: cvt_side side, <X>_view *view
  effect: syncs
  calls: <untyped>_access_all(CVT_RT_OVERWRITE, side, view)
  result: true
read_range:
  doc: As read, for n elements from index `first` on. The view indexes from zero.
  takes: cvt_side side, size_t first, size_t n, <X>_cview *view
  effect: syncs
  calls: <untyped>_access(CVT_RT_READ, side, first, n, view)
  result: true
modify_range:
  doc: As modify, for n elements from index `first` on. The view indexes from zero.
  takes: cvt_side side, size_t first, size_t n, <X>_view *view
  effect: syncs
  calls: <untyped>_access(CVT_RT_MODIFY, side, first, n, view)
  result: true
overwrite_range:
  doc: As overwrite, for n elements from index `first` on. The view indexes from zero.
  takes: cvt_side side, size_t first, size_t n, <X>_view *view
  effect: syncs
  calls: <untyped>_access(CVT_RT_OVERWRITE, side, first, n, view)
  result: true
upload: {effect: mirror_transfers}
download: {effect: mirror_transfers}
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
  calls: <untyped>_download(CVT_RT_ALL_FIELDS, i, out, 1)
  effect: mirror_transfers
upload_FIELD: {effect: mirror_transfers}
download_FIELD: {effect: mirror_transfers}
fill_FIELD:
  doc: Sets `<field>` in every element. It is an access from the device side.
  effect: queues_only
