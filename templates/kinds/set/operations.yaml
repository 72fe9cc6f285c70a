# Each entry starts from the map's.
create:
destroy:
copy:
move:
swap:
print:
capacity:
clear:
reserve:
rehash:
count:
insert:
  doc: Inserts n keys from host or device memory, and grows if the new ones do not fit.
  takes: {keys: {array_in: T}, n: count}
  calls: <untyped>_insert
  arguments: ["&<untyped>_of_<X>", keys, "NULL", n]
  overloads: from_vector.hpp.j2
contains:
erase:
download:
  doc: Copies every key, in no set order, to a host or device array of `capacity` elements. Returns CVT_ERROR_RANGE if they do not fit.
  takes: {keys: {array_out: T}, capacity: room}
  calls: <untyped>_download
  arguments: ["&<untyped>_of_<X>", keys, "NULL", capacity]
as_view:
as_cview:
