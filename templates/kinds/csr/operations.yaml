create:
  doc: Makes a csr with no rows. The container must be empty. NULL is the default place.
  takes: {place: place}
  traits: []
destroy:
copy:
move:
swap:
print:
rows:
  doc: The number of rows.
  const: true
  returns: size_t
  body: return self->rt.rows;
size:
  doc: The number of elements in all rows.
offsets:
  doc: Where each row starts and the last one ends, in the container's own memory. NULL while the container is CVT_INIT.
  const: true
  returns: {pointer: const size_t}
  body: return (const size_t *)(const void *)self->rt.offsets.data;
data:
  doc: The elements, row after row, in the container's own memory. New contents invalidate the pointer.
  body: return (<T> *)(void *)self->rt.values.data;
build:
  doc: >-
    Replaces the contents with that many rows, and puts values[i] in row row_of[i], in the order of i.
    A row that does not exist gives CVT_ERROR_RANGE. There are fewer than 2^32 pairs.
  takes: {rows: count, row_of: {array_in: uint32_t}, values: {array_in: T}, n: count}
  effect: waits_and_allocates
  calls: <untyped>_build
reset:
  doc: Replaces the contents with that many rows, of counts[r] elements each, which are not initialized.
  takes: {counts: {array_in: size_t}, rows: count}
  effect: waits_and_allocates
  traits: [uninitialized]
assign_csr:
  doc: >-
    Replaces the contents with that many rows: row r becomes values[offsets[r]] up to
    values[offsets[r + 1]]. Offsets that do not start at 0, or that fall, give CVT_ERROR_ARGUMENT.
  takes: {offsets: {array_in: size_t}, rows: count, values: {array_in: T}}
  effect: waits_and_allocates
  calls: <untyped>_assign_csr
download_csr:
  doc: Writes rows + 1 offsets, and all elements to `values`, which has room for `capacity`.
  takes: {offsets: {array_out: size_t}, values: {array_out: T}, capacity: room}
  const: true
  effect: waits
  calls: <untyped>_download_csr
as_view:
  doc: A view for kernels. New contents invalidate it.
as_cview:
  doc: A read-only view for kernels. New contents invalidate it.
