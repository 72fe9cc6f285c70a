doc: Pass it to kernels by value. It follows the size, so it stays good until the list grows.
indexed: true
accessors:
  size:
    doc: Reads the size where the list lives. It must not overlap pushes.
    returns: size_t
    body: return cvt_rt_list_size(view.counters, view.slot_count);
  capacity:
    returns: size_t
    body: return view.slot_count;
  data:
  data_FIELD:
  at:
  at_FIELD:
  load:
  store:
  as_cview:
  push:
    doc: Appends atomically. Returns false if the list is full, which `count` then reports.
    writes: true
    takes: {value: {value: T}}
    returns: bool
    macro: push
  push_block:
    doc: >-
      Appends this thread's n values, in no fixed order, with one atomic for the whole block. Every
      thread of the block must call it, with n = 0 if it has nothing. Returns whether all n fitted.
    writes: true
    takes: {values: {array_in: T}, n: {count: unsigned}}
    returns: bool
    macro: push_block
