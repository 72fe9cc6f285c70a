create:
  doc: Makes a list of no elements. The container must be empty. NULL is the default place.
  takes: size_t capacity, const cvt_place *place
  calls: <untyped>_create(capacity, place)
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
  returns: size_t *@
  body: return (size_t *)(void *)self->rt.counters.data;
clear:
  doc: Sets the size to zero. A refusal that `count` has not reported is still remembered.
  effect: queues
  calls: <untyped>_clear()
reserve:
  doc: Raises the capacity to exactly n, if it is less, and keeps the contents.
  takes: size_t n
  effect: resizes
  calls: <untyped>_reserve(n)
resize:
count:
assign:
  effect: refills
upload: {effect: waits_and_borrows}
download: {effect: waits_and_borrows}
upload_FIELD: {effect: waits_and_borrows}
download_FIELD: {effect: waits_and_borrows}
fill_FIELD:
