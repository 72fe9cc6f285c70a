doc: Pass it to kernels by value. It follows the contents, so it stays good until the table grows.
accessors:
  size:
    doc: Reads the number of keys where the table lives. It must not overlap changes.
    returns: size_t
    body: return cvt_rt_tickets_kept(view.table.counters);
  capacity:
    returns: size_t
    body: return view.table.capacity;
  contains:
    takes: {key: {value: T}}
    returns: bool
    macro: contains
  find:
    doc: Returns false, and leaves *value alone, if the key is missing.
    takes: {key: {value: T}, value: {result: V}}
    returns: bool
    macro: find
  insert:
    doc: A key that is present keeps its value. CVT_FULL is remembered for `count` to report.
    writes: true
    takes: {key: {value: T}, value: {value: V}}
    returns: cvt_insertion
    macro: insert
  add:
    doc: Adds atomically to the key's value. A missing key is inserted with `value`.
    value_needs: addable
    writes: true
    takes: {key: {value: T}, value: {value: V}}
    returns: cvt_insertion
    macro: add
  erase:
    doc: Returns whether this call removed the key.
    writes: true
    takes: {key: {value: T}}
    returns: bool
    macro: erase
  as_cview:
    writes: true
    returns: cview
    body: |
      <cview> cview = {view.table};
      return cview;
