create:
  doc: Makes a list of no elements. The container must be empty. NULL is the default place.
  takes: {capacity: count, place: place}
  calls: <untyped>_create
destroy:
copy:
  effect: refills
move:
swap:
print:
capacity: {doc: How many elements fit before a push is refused.}
data:
data_FIELD:
size_data:
  doc: The size, in the container's own memory, for a kernel or for CUB to read or write.
  const: true
  returns: {pointer: size_t}
  body: return (size_t *)(void *)self->rt.counters.data;
clear:
  doc: Sets the size to zero. A refusal that `count` has not reported is still remembered.
  effect: queues
  calls: <untyped>_clear
reserve:
  doc: Raises the capacity to exactly n, if it is less, and keeps the contents.
  takes: {n: count}
  effect: resizes
  calls: <untyped>_reserve
  traits: [grows]
resize:
count:
assign:
  effect: refills
upload: {effect: waits_and_borrows}
download: {effect: waits_and_borrows}
upload_FIELD: {effect: waits_and_borrows}
download_FIELD: {effect: waits_and_borrows}
fill_FIELD:
as_view:
as_cview:
