create:
  doc: Makes the value. The container must be empty. NULL is the default place.
  takes: <T> value, const cvt_place *place
  calls: cvt_rt_var_create(&value, place)
destroy:
copy:
move:
swap:
print: {calls: cvt_rt_var_print(file)}
data: {doc: "The value, in the container's own memory; NULL while there is none."}
set:
  doc: Sets the value.
  takes: <T> value
  effect: first_allocates
  calls: cvt_rt_var_set(&value)
get:
  doc: Copies the value to host or device memory. Returns CVT_ERROR_RANGE while there is none.
  takes: <T> *out
  calls: <untyped>_get(0, out)
