create:
  doc: Makes a list of no points. The container must be empty. NULL is the default place.
  takes: {place: place}
  traits: []
destroy:
copy:
move:
swap:
print:
size:
  doc: The number of points, finite or not.
  body: return self->rt.cells.size;
order:
  doc: >-
    Every point's index, cell by cell, in the container's own memory. Points that are not finite come
    last. Build again after gathering by it.
  const: true
  returns: {pointer: const size_t}
  body: return self->rt.cells.order;
build:
  doc: >-
    Replaces the contents with a copy of n points from host or device memory, `stride` bytes apart, or
    packed if that is 0. `period` is NULL or in host memory, with 0 for an open axis. Only if n, the radius
    and the period do not change do views stay valid, and can it be captured.
  takes:
    points: {array_in: T}
    stride: option
    n: count
    radius: {option: C}
    period: {host_input: T}
  effect: {waits: for_host_memory, allocates: if_needed, captured: with_memory_nodes}
  calls: <untyped>_build
  traits: [algorithm]
find:
  doc: >-
    Writes how many points are near each query to counts[n], and the first `limit` of them to
    indices[n][limit], padded with UINT32_MAX. Returns CVT_ERROR_FULL if a count passes `limit`.
  takes:
    queries: {array_in: T}
    n: count
    limit: option
    indices: {array_out: uint32_t}
    counts: {array_out: uint32_t}
  const: true
  effect: waits_and_borrows
  calls: <untyped>_find
  traits: [algorithm]
as_view:
  doc: A view for kernels. It changes nothing, and a search takes its cview.
as_cview:
  doc: A read-only view, for CVT_FOR_NEAR. A build with another n, radius or period invalidates it.
