create:
  doc: Makes empty rows. The container must be empty. NULL is the default place.
  takes: {rows: count, row_capacity: count, place: place}
  calls: <untyped>_create
destroy:
copy:
move:
swap:
print:
rows:
  doc: The number of rows.
  const: true
  returns: size_t
  body: return self->rt.rows.rows;
row_capacity:
  doc: How many elements fit in each row.
  const: true
  returns: size_t
  body: return self->rt.rows.row_capacity;
data:
  doc: The elements, in the container's own memory. Element j of row r is at j * pitch + r.
  body: return (<T> *)self->rt.rows.elements;
pitch:
  doc: The distance, in elements, from one element of a row to the next.
  const: true
  returns: size_t
  body: return self->rt.rows.pitch;
counts:
  doc: Each row's size, in the container's own memory.
  const: true
  returns: {pointer: size_t}
  body: return self->rt.rows.counts;
clear:
  doc: Empties every row. A refusal that `count` has not reported is still remembered.
  effect: queues
  calls: <untyped>_clear
resize:
  doc: Sets the number of rows and keeps the contents. New rows are empty.
  takes: {rows: count}
  calls: <untyped>_resize
reserve:
  doc: Raises the row capacity to exactly this, if it is less, and keeps the contents.
  takes: {row_capacity: count}
  effect: resizes
  calls: <untyped>_reserve
  traits: [grows]
count:
  doc: >-
    Fills `usage`. Returns CVT_ERROR_FULL, once, if pushes have been refused since the last count,
    and CVT_ERROR_RANGE if one named a row that does not exist.
upload_csr:
  doc: >-
    Replaces every row: row r becomes values[offsets[r]] up to values[offsets[r + 1]]. A row longer
    than the row capacity gives CVT_ERROR_RANGE.
  takes: {offsets: {array_in: size_t}, values: {array_in: T}}
  effect: waits_and_borrows
  calls: <untyped>_upload_csr
download_csr:
  doc: Writes rows + 1 offsets, and all elements to `values`, which has room for `capacity`.
  takes: {offsets: {array_out: size_t}, values: {array_out: T}, capacity: room}
  const: true
  effect: waits_and_borrows
  calls: <untyped>_download_csr
as_view:
as_cview:
